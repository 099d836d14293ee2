"""Reminders and cues, and speaking first when one is due."""
