"""Marks a test as showing the effect of catalogue entries. test_catalogue.py wants one for each entry."""

COVERED = set()


def covers(*ids):
    """`@covers("block", "improved_block")`, or `@covers(*TABLE)` over a parametrised test."""
    COVERED.update(ids)
    return lambda test: test
