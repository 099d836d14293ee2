"""Senses: what the entity knows of the present, and what it keeps of it."""
