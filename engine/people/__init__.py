"""Accounts, and moving a person's history in and out."""
