"""Home, getting into a club, and looking after its players and phones."""
