"""Whether reminders asked for in everyday words are set as they were meant. The cases are model-written."""
