"""Games from files: `importing` takes them from `incoming` through the matching to `storing`."""
