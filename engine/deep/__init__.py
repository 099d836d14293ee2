"""Deep recall: a model reads the map and says what to load, on top of ordinary recall."""
