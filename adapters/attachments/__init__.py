"""Reading attached files."""
