"""Finding the earlier messages that bear on a new one."""
