"""Live sources that the entity reads."""
