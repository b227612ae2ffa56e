"""Who is let in: the guard before every route, access to a club, and rate limits."""
