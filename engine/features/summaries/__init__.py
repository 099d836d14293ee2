"""The story so far, for broad questions."""
