"""SQLite through sqlite-utils: the connection, the migrations and all SQL."""
