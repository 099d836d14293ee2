"""Bringing in conversations that were had elsewhere."""
