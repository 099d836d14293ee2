"""The people, pets, places and projects in a person's life."""
