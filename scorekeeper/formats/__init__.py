"""Games as files and links: CSV score sheets, the JSON archive and the BG Stats link."""
