"""Fights with no map: everyone stands on one line, and a cell of it is a metre."""
