"""Games as files and links: score sheets, workbooks, the JSON archive and the BG Stats link."""
