"""Looking back: nights, games, standings and records."""
