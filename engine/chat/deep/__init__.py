"""Deep recall: a model reads the map and chooses what else a reply needs."""
