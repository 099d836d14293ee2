"""The readers of sentences."""
