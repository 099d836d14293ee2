"""Reading a person's message by rule: what it states, about whom, and for how long."""
