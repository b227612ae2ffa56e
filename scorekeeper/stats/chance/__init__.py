"""Luck and odds, from exact counts of deals."""
