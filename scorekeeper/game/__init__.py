"""The rules of the game. Standard library only: no clock, randomness or I/O."""
