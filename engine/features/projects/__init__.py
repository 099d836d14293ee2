"""Projects: what the person is making, and what has been settled in each."""
