"""Many people on PostgreSQL, served by two processes, one of which is killed."""
