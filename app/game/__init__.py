"""The commands of the game, and what they store. It does no I/O."""
