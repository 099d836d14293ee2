"""Picking up again: what a sitting of work leaves for the next."""
