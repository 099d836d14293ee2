"""Text, dates and the reading of a message. Strings in, values out."""
