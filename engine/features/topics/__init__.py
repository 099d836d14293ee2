"""The map of what has been talked about."""
