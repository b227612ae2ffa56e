"""A scorekeeper for The Shark Attack. docs/architecture.md is the map."""
