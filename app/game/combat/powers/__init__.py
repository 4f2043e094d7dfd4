"""Casting powers, keeping them up, and Power Points."""
