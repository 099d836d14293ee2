"""Who may reach what, and what keeps other sites out."""
