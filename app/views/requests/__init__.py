"""Requests for rolls, as each seat knows them."""
