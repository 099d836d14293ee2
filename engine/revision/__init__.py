"""Whether a later statement revises an earlier one: a file for each kind of evidence, and `judge`."""
