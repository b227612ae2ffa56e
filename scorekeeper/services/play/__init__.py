"""One game: `dealing` starts it, and every move reaches it through `changes`."""
