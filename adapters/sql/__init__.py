"""The store, in SQL that both SQLite and PostgreSQL run. `database.py` says what each must supply."""
