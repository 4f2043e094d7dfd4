"""Scenes, walls, tokens, regions and whatever else lies on a map."""
