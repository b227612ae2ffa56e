"""Files and links that carry games in and out: CSV sheets, the archive, BG Stats."""
