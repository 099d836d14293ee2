"""Killing the server at random moments, and looking at what is left."""
