"""Whether a later statement revises an earlier one."""
