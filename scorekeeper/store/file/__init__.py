"""The database as a file: opening, migrating, checking and backing it up."""
