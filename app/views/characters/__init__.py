"""Sheets as one seat may read them."""
