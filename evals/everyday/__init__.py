"""Recall over some months of everyday chat. The two chats and their questions are model-written."""
