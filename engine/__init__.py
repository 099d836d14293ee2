"""The domain and its ports. Nothing here does I/O or reads the wall clock."""
