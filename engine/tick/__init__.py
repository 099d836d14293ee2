"""The steps of the tick. Each is a pure function from state and time to changes with reasons."""
