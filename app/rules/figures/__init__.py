"""What a bonus can be to, besides a trait, and the circumstances that it can wait for.

Rules ask a sheet for a figure, never for a feature's name, so a GM's own entry can do all that a built-in one does.
"""
