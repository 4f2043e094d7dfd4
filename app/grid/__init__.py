"""Exact square-grid geometry: distance, paths, sight, cover and templates. Pure."""
