"""The fitted reader: a small network that ships with Perdure. `evals/reader` makes it."""
