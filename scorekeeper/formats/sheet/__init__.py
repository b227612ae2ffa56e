"""CSV score sheets. One is read in steps: `cells`, then `rows`, then `games` and `rulings`."""
