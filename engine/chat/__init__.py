"""The conversation: messages, replies, and reading them back."""
