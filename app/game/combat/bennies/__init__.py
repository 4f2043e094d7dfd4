"""Bennies for a game night: where they come from, and what they buy besides a reroll or a Soak."""
