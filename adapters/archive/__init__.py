"""Perdure's own export: JSON Lines, written and read, and Markdown."""
