"""Patterns in a person's life, inferred from several days."""
