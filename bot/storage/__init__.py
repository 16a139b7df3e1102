"""SQLite: the connection, its migrations and every query."""
