"""Turns, attacks, harm and hiding."""
