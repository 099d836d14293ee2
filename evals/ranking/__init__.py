"""Fitting the ranker to public data, and measuring it on conversations that it never saw."""
