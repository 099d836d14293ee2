"""Workflows: how a person likes something done, in its latest form."""
