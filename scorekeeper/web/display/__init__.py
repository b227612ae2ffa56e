"""How cards, dates, chances, charts and refusals are put before a player."""
