"""Monstrous abilities in play: what their hits carry, what they do each turn, and the Fear that they cause."""
