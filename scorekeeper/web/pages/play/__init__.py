"""One game: its screen, its plain forms, its seats, and the pages kept for no signal."""
