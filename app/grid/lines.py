"""Exact line tests on integer arrays. Points are (…, 2), segments (…, 4), and both broadcast."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def as_array(rows: Iterable[Sequence[int]], width: int) -> Ints:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width)


def side(start: Ints, end: Ints, point: Ints) -> Ints:
    """Positive on one side of the line, negative on the other, zero on it."""
    x, y = start[..., 0], start[..., 1]
    return (end[..., 0] - x) * (point[..., 1] - y) - (end[..., 1] - y) * (point[..., 0] - x)


def nudged_hits(start: Ints, end: Ints, walls: Ints) -> tuple[Flags, Flags]:
    """Whether each line crosses each wall when nudged a hair to one side, and to the other."""
    first, second = walls[..., :2], walls[..., 2:]
    between = np.sign(side(first, second, start)) * np.sign(side(first, second, end)) < 0
    one, other = side(start, end, first), side(start, end, second)
    return between & ((one > 0) != (other > 0)), between & ((one >= 0) != (other >= 0))


def blocked(start: Ints, end: Ints, walls: Ints) -> Flags:
    """Blocked under both nudges: a line passes a wall's free end, but never a joint."""
    left, right = nudged_hits(start[..., None, :], end[..., None, :], walls)
    return np.asarray(left.any(axis=-1) & right.any(axis=-1))


def lies_on(point: Ints, walls: Ints) -> Flags:
    first, second = walls[..., :2], walls[..., 2:]
    within = ((first - point) * (second - point)).sum(axis=-1) <= 0
    return np.asarray((side(first, second, point) == 0) & within)


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """For counts (2, 1): the owners (0, 0, 1) and the places within each (0, 1, 0)."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
