"""Pure functions over language: tokens, words, sentences and dates."""
