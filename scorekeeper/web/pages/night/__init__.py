"""An evening: the seating, several tables, the TV and the night's own page."""
