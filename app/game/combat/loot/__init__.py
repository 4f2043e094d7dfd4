"""Belongings that nobody carries: on a cell, on the fallen, and in the party's stash."""
