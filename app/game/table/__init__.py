"""Seats, chat, handouts and undo."""
