"""An evening: who is here, who sits where, and the race for the night."""
