"""The JSON archive: a whole club, with every game's log."""
