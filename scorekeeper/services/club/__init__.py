"""A club, its players and its phones: getting in, saying who you are, and the owner's tools."""
