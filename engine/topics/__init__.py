"""Topics, and the map that indexes them."""
