"""Fights without a map."""
