"""One module per job. Each call loads, decides and stores in one transaction."""
