"""Seeing in the dark, and sensing the unseen."""

ANY_DISTANCE = 999
