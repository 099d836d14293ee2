"""Taking one person's history out, and bringing it back whole."""
