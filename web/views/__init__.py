"""The engine's values, arranged and worded for a page."""
