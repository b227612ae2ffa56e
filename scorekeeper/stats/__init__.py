"""What finished games add up to. Like the rules, it has no clock, randomness or I/O."""
