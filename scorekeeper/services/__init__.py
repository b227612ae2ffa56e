"""What a request does, by subject. Each call loads, decides and stores in one transaction."""
