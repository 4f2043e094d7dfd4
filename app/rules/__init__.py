"""Savage Worlds Deluxe with two sets of house rules over it. Pure: dice are passed in."""
