"""Sheets, Advances and house rules."""
