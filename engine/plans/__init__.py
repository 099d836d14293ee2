"""Intentions with a time or a cue."""
