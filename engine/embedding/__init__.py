"""Which embedder is in use, and moving a history from one to another."""
