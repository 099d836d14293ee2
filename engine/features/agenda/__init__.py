"""The day: calendars and plans together."""
