"""Perdure from Python. The names in `__all__` are public, and this package's modules are not."""

from .facade import Error, Perdure
from .records import Erasure, Memories, Memory, Message, Plan, Quote, Recall, Reply

__all__ = ["Erasure", "Error", "Memories", "Memory", "Message", "Perdure", "Plan", "Quote", "Recall", "Reply"]
