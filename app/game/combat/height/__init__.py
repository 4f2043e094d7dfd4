"""Cliffs, flight and falls."""
