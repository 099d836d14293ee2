"""Memories: what is learnt from a person's own words, and the upkeep that keeps it true."""
