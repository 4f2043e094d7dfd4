"""What Size means to an attack."""

_SCALES = ((12, 6), (8, 4), (4, 2), (-1, 0), (-2, -2), (-3, -4))


def scale_of(size: int) -> int:
    """Adventure Edition's.

    >>> [scale_of(size) for size in (-4, -3, -2, -1, 3, 4, 7, 8, 11, 12)]
    [-6, -4, -2, 0, 0, 2, 2, 4, 4, 6]
    """
    return next((scale for least, scale in _SCALES if size >= least), -6)


def size_to_be_hit(scale: int) -> int:
    """Deluxe's Small, Large and Huge."""
    return max(-2, min(4, scale))


def least_size_at(scale: int) -> int:
    """The Size nearest to a human's that has that Scale.

    >>> [least_size_at(scale) for scale in (-6, -2, 0, 2, 6)]
    [-4, -2, 0, 4, 12]
    """
    return min(range(-4, 13), key=lambda size: (abs(scale_of(size) - scale), abs(size)))
