"""Reading what other chat programs export."""
