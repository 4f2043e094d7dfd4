"""Wedges of sight as ground: each is filled in row by row, so the cost follows what is seen and not the map."""

import numpy as np

from app.grid import masks
from app.grid.cells import Box, Point
from app.grid.lines import Ints, spread
from app.grid.masks import PITCH, Mask
from app.grid.sweep import Floats, Horizon

_HALF = PITCH // 2
_ROWS_AT_ONCE = 4096
"""So that the arrays stay in the processor's cache."""


def visible_ground(horizons: list[Horizon], board: Box) -> Mask:
    """The samples that some eye has a line to which grazes nothing. `board` may be a band of the board's rows."""
    width, top, bottom = board.right // PITCH, board.top // PITCH, board.bottom // PITCH
    return masks.from_runs(*np.concatenate([_lit_runs(found, width, bottom, top) for found in horizons], axis=1))


def ground_within(found: Horizon, board: Box, centre: Point, radius: int) -> Mask:
    """As `visible_ground`, inside a circle."""
    rows, starts, stops = _lit_runs(found, board.right // PITCH, board.bottom // PITCH)
    room = radius**2 - (rows * PITCH + _HALF - centre.y) ** 2
    across = np.sqrt(np.maximum(room, 0)).astype(np.int64)
    starts = np.maximum(starts, -((across + _HALF - centre.x) // PITCH))
    stops = np.minimum(stops, (centre.x + across - _HALF) // PITCH + 1)
    return masks.from_runs(*np.array([rows, starts, stops]).compress((room >= 0) & (starts < stops), axis=1))


def _lit_runs(found: Horizon, width: int, height: int, top: int = 0) -> Ints:
    """Rows of samples, with the columns at which a run starts and stops."""
    count, following = len(found.owners), found.following
    eye_x, eye_y = found.eyes[:, found.owners]
    nearness = found.nearness[:, :count].copy()
    for edge in (0, 1):
        np.maximum.at(nearness[edge], found.wedges[count:], found.nearness[edge, count:])
    seams = _seams(found, nearness)
    tips = found.tips(slice(count))[1]
    # Where both its rays are seams, a wedge's neighbours say all that there is to say of it.
    apex = eye_y + np.maximum(seams.min(axis=0), 0) + np.minimum(seams.max(axis=0), 0)
    tops = np.ceil((np.minimum(tips.min(axis=0), apex) - _HALF - 0.5) / PITCH).clip(top, height)
    bottoms = np.ceil((np.maximum(tips.max(axis=0), apex) - _HALF + 0.5) / PITCH).clip(top, height)
    heights = (bottoms - tops).astype(np.int64)
    firsts = heights.cumsum() - heights
    rows = np.arange(heights.sum()) + (tops - firsts).repeat(heights)
    owners = np.arange(count).repeat(heights)

    # A ray between two wedges belongs to the one that ends sooner on it.
    lacks_first = np.empty(count)
    lacks_first[following] = nearness[0, following] < nearness[1]
    lacks_last = nearness[1] < nearness[0, following]
    (x1, y1), (x2, y2), (a, b, c) = found.rays, found.rays[:, following], found.lines
    planes = np.array([(-y1, y2, -a[:count]), (x1, -x2, -b[:count]), (-lacks_first, -1.0 * lacks_last, c[:count])])
    starts, stops = _columns(_on_samples(planes, eye_x, eye_y), owners, rows, width)

    if len(crossed := found.wedges[count:]):
        end, place = spread(heights[crossed])
        slots = firsts[crossed][end] + place
        planes = _on_samples(np.array([[-a[count:]], [-b[count:]], [c[count:]]]), eye_x[crossed], eye_y[crossed])
        lows, highs = _columns(planes, end, rows[slots], width)
        np.maximum.at(starts, slots, lows)
        np.minimum.at(stops, slots, highs)
    runs = _joined(rows, starts, stops, rows * PITCH + (_HALF - eye_y).take(owners), seams.take(owners, axis=1), width)
    # An eye may stand on a sample, which perhaps none of its wedges has both rays to hold.
    on_samples = [(y // PITCH, x // PITCH) for x, y in found.eyes.T.tolist() if x % PITCH == y % PITCH == _HALF]
    own = [(row, column, column + 1) for row, column in on_samples if top <= row < height and 0 <= column < width]
    return np.concatenate([runs, np.array(own, np.int64).T], axis=1) if own else runs


def _seams(found: Horizon, nearness: Floats) -> Floats:
    """How far down from the eye, or up, each wedge's first ray and its last are lit on both sides.

    In whole units, rounded towards the eye. Along such a seam one wedge's run stops just where the next one's starts.
    """
    following = found.following
    depths = found.rays[1, following] / np.maximum(nearness[1], nearness[0, following])
    seams = np.empty((2, len(following)))
    seams[0, following] = seams[1] = np.trunc(depths * (1 - 1e-9))
    return seams


def _joined(rows: Floats, starts: Floats, stops: Floats, depths: Floats, seams: Floats, width: int) -> Ints:
    """The runs without their ends that lie on a seam. Within a row, any start may be paired with any stop."""
    first, last = (depths * seams > 0) & (np.abs(depths) <= np.abs(seams))
    is_kept = (starts < stops) | first | last
    # Wedges go clockwise, so below the eye a run starts at the last ray.
    is_below = depths > 0
    ends = (
        np.sort((rows * (width + 1) + columns.clip(0, width))[is_kept & ~on_seam].astype(np.int64))
        for columns, on_seam in ((starts, np.where(is_below, last, first)), (stops, np.where(is_below, first, last)))
    )
    (row, start), (_, stop) = (np.divmod(places, width + 1) for places in ends)
    return np.array([row, start, stop]).compress(start < stop, axis=1)


def _on_samples(planes: Floats, eye_x: Floats, eye_y: Floats) -> Floats:
    """Half planes a·x + b·y + c ≥ 0 around an eye, in columns and rows of samples."""
    a, b, c = planes
    # A level edge passes all of a row or none, as a nearly level one does.
    return np.array([np.where(a == 0, 1e-9, a * PITCH), b * PITCH, c + a * (_HALF - eye_x) + b * (_HALF - eye_y)])


def _columns(planes: Floats, owners: Ints, rows: Floats, width: int) -> Floats:
    """Where each row enters all the half planes of its owner, and where it leaves one."""
    found = np.empty((2, len(rows)))
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        a, crossing, c = planes.take(owners[part], axis=-1)
        crossing *= rows[part]
        crossing += c
        crossing /= a
        enters = a > 0
        found[0, part] = -np.floor((crossing * enters).min(axis=0, initial=0))
        found[1, part] = np.floor(-np.where(enters, -width, crossing).max(axis=0, initial=1 - width)) + 1
    return found
