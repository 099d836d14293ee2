"""Replay scripts and what is measured with them."""
