"""The map and what is on it, as one seat knows them."""
