"""Tables, queries and jobs, the same on SQLite and PostgreSQL."""
