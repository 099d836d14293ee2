"""How long things take, and how that changes with the size of the history."""
