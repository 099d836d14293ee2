"""That nobody can stall the server: how time grows with a text, and what a paste costs other people."""
