"""Live updates: `snapshots` is what a screen is told, and `streams` is how it gets there."""
