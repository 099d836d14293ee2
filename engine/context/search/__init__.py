"""Finding and ranking the earlier messages that bear on a new one."""
