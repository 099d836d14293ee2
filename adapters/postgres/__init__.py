"""The store on PostgreSQL with pgvector, for any number of server processes."""
