"""The values that the engine works on, and the errors that it raises."""
