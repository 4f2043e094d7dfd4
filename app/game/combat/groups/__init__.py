"""Extras that act together: one card, one roll, and one order to attack."""
