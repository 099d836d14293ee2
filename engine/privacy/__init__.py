"""What may leave the machine, and what is never kept."""
