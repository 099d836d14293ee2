"""Public benchmarks of recall, run on Perdure and its peers."""
