"""How a very large import goes: its time, its memory, and chat meanwhile."""
