"""Stores, providers and embedders behind the engine's ports."""
