"""Bringing history in from other programs."""
