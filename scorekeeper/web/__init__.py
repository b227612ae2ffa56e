"""Pages, the JSON API and live streams. No rules and no SQL."""
