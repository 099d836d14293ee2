"""Recall over some months of everyday chat. The chat and its questions are model-written."""
