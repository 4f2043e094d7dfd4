"""Where two masks differ, as closed lines between samples. They hold exactly the bits, and nothing of any wall."""

from collections.abc import Sequence

import numpy as np

from app.grid.lines import Ints
from app.grid.masks import CHUNK_CELLS, CHUNK_SAMPLES, NOTHING, Mask

_SHIFT = 16
_LOW = (1 << _SHIFT) - 1
# A chunk has corners along its right and bottom edges too.
_ROWS, _ROW_BYTES = CHUNK_SAMPLES + 1, CHUNK_CELLS + 1


def corners_between(pairs: Sequence[tuple[Mask, Mask]]) -> Ints:
    """The points with an odd number of changed samples around them, sorted. Each is its pair's index, y and x."""
    origins, olds, news = [], [], []
    for index, (before, after) in enumerate(pairs):
        for chunk in before.keys() | after.keys() if before is not after else ():
            if (old := before.get(chunk, NOTHING)) != (new := after.get(chunk, NOTHING)):
                origins.append((index << _SHIFT | chunk[1] * CHUNK_SAMPLES) << _SHIFT | chunk[0] * CHUNK_SAMPLES)
                olds.append(old)
                news.append(new)
    if not origins:
        return np.zeros(0, np.int64)
    changed = np.frombuffer(b"".join(olds), np.uint8) ^ np.frombuffer(b"".join(news), np.uint8)
    padded = np.zeros((len(origins), _ROWS, _ROW_BYTES), np.uint8)
    padded[:, :-1, :-1] = changed.reshape(-1, CHUNK_SAMPLES, CHUNK_CELLS)
    samples = padded.ravel()
    edges = samples.copy()
    edges[_ROW_BYTES:] ^= samples[:-_ROW_BYTES]
    corners = edges ^ edges >> 1
    corners[1:] ^= edges[:-1] * np.uint8(128)
    filled = (corners != 0).nonzero()[0]
    bits = np.unpackbits(corners[filled]).view(np.bool_).nonzero()[0]
    owners, places = np.divmod(filled[bits >> 3] << 3 | bits & 7, _ROWS * _ROW_BYTES * 8)
    ys, xs = np.divmod(places, _ROW_BYTES * 8)
    # Where chunks meet, their corners cancel.
    found, counts = np.unique(np.array(origins)[owners] + (ys << _SHIFT) + xs, return_counts=True)
    return found.compress(counts & 1 == 1)


def outlines(corners: Ints) -> tuple[Ints, Ints, Ints]:
    """Every second corner of each outline as x and y, where each outline starts, and its pair's index.

    An outline goes across and then down or up from one point to the next, and from its last to its first.
    """
    # Along a row, corners are joined two by two, and so they are down a column.
    by_column = np.argsort((corners & _LOW).astype(np.uint16), kind="stable")
    partners = np.empty_like(by_column)
    partners[by_column[::2]], partners[by_column[1::2]] = by_column[1::2], by_column[::2]
    following = partners.tolist()
    is_done = bytearray(len(corners) // 2)
    order: list[int] = []
    starts = []
    edge = is_done.find(0)
    while edge >= 0:
        starts.append(len(order))
        corner = 2 * edge
        while not is_done[corner >> 1]:
            is_done[corner >> 1] = 1
            order.append(corner)
            corner = following[corner ^ 1]
        edge = is_done.find(0, edge)
    points, firsts = corners[np.array(order, np.intp)], np.array(starts, np.intp)
    return np.array([points & _LOW, points >> _SHIFT & _LOW]).T, firsts, points[firsts] >> 2 * _SHIFT
