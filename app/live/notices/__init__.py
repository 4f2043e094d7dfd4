"""Telling people, away from the page, that they are awaited, and groups what has happened."""
