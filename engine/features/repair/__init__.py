"""Repairing memory: the healer, the questions that it leaves to the person, and rebuilding."""
