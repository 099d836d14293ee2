"""Composing a bounded prompt from lanes, with a receipt."""
