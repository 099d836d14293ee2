"""A simulated life of up to ten years, with known truth. Its templates are model-written."""
