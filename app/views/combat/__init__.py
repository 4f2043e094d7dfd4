"""A fight as one seat knows it."""
