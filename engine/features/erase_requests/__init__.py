"""Forgetting by asking: what a request names is withheld at once, and erased only after a preview."""
