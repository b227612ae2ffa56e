"""An evening: the lobby, the TV and the night's own page."""
