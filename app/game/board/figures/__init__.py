"""The figure drawn on a token that has no picture."""
