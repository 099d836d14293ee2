"""Background use of a language model: asked for in one way, counted, and capped."""
