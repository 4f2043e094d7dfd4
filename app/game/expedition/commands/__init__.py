"""The commands of an expedition."""
