"""Speaking first: reminders, check-ins, and carrying them to a phone."""
