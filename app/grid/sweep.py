"""What one point sees: an angular sweep picks the walls that matter, and their shadows are cast row by row.

The sweep uses floats but only ever keeps too many walls. The shadows are exact.
"""

from typing import NamedTuple

import numpy as np

from app.grid import masks
from app.grid.cells import UNIT, Box, Point
from app.grid.layout import Layout
from app.grid.lines import Ints, spread
from app.grid.masks import CHUNK_SAMPLES, CHUNK_UNITS, PITCH, Mask

_FIRST_REACH = 14 * UNIT
_FEW_WALLS = 64
"""Up to this many, one sweep of the whole board is quicker than several that widen."""


class Horizon(NamedTuple):
    eye: Point
    walls: Ints
    """Every wall that is the nearest in some direction."""
    box: Box
    """Nothing outside it is seen."""


def horizon(layout: Layout, eye: Point, within: int | None = None) -> Horizon:
    """Looks nearby first, so that a closed room costs the same on any size of map."""
    around = Box(*eye, *eye)
    bounds = layout.box.grown(PITCH)
    if within is not None:
        bounds = bounds.clipped(around.grown(within))
    if len(layout.opaque.segments) <= _FEW_WALLS:
        return _sweep(eye, layout.opaque.near(bounds), bounds)
    reach = _FIRST_REACH
    while True:
        window = around.grown(reach).clipped(bounds)
        found = _sweep(eye, layout.opaque.near(window), window)
        if all(seen != edge or edge == last for seen, edge, last in zip(found.box, window, bounds, strict=True)):
            return found
        reach *= 3


def _sweep(eye: Point, walls: Ints, window: Box) -> Horizon:
    if not len(walls):
        return Horizon(eye, walls, window)
    left, top, right, bottom = window
    frame = [
        (left, top, right, top),
        (right, top, right, bottom),
        (right, bottom, left, bottom),
        (left, bottom, left, top),
    ]
    facing = _facing(np.concatenate([walls, frame]) - (*eye, *eye))
    ax, ay, bx, by = facing.T.astype(np.float64)
    xs, ys = np.concatenate([ax, bx]), np.concatenate([ay, by])
    # Unlike atan2, one division gives equal directions equal values.
    rise = ys / (np.abs(xs) + np.abs(ys))
    _, firsts, ranks = np.unique(np.where(xs < 0, 2 - rise, rise), return_index=True, return_inverse=True)
    rays = len(firsts)
    firsts = np.append(firsts, firsts[0])
    ray_x, ray_y = xs[firsts], ys[firsts]

    begin, end = ranks[: len(ax)], ranks[len(ax) :]
    wall, place = spread((end - begin) % rays)
    wedge = (begin[wall] + place) % rays
    area = ax * by - ay * bx
    across, down = ((by - ay) / area)[wall], ((bx - ax) / area)[wall]
    # One over the distance, at each edge of each wedge that a wall spans; it is linear in between.
    opening = ray_x[wedge] * across - ray_y[wedge] * down
    closing = ray_x[wedge + 1] * across - ray_y[wedge + 1] * down
    overall = opening + closing
    best = np.zeros(rays)
    np.maximum.at(best, wedge, overall)
    winner = np.empty(rays, np.int64)
    winners = np.flatnonzero(overall == best[wedge])
    winner[wedge[winners]] = winners
    opens, closes = opening[winner], closing[winner]
    # Walls that cross take turns at being nearest within one wedge.
    matters = (opening >= opens[wedge] * (1 - 1e-7)) | (closing >= closes[wedge] * (1 - 1e-7))
    kept = np.zeros(len(ax), np.bool_)
    kept[wall[matters]] = True

    reach_x = np.concatenate([ray_x[:-1] / opens, ray_x[1:] / closes]) + eye.x
    reach_y = np.concatenate([ray_y[:-1] / opens, ray_y[1:] / closes]) + eye.y
    box = Box(int(reach_x.min()), int(reach_y.min()), int(reach_x.max()), int(reach_y.max()))
    return Horizon(eye, facing[:-4][kept[:-4]] + (*eye, *eye), box.grown(2).clipped(window))


def _facing(walls: Ints) -> Ints:
    """Walls around an eye at the origin, all turned one way, without those seen edge on."""
    area = walls[:, 0] * walls[:, 3] - walls[:, 1] * walls[:, 2]
    return np.compress(area != 0, np.where((area < 0)[:, None], walls[:, [2, 3, 0, 1]], walls), axis=0)


def visible_ground(horizons: list[Horizon], board: Box) -> Mask:
    """The samples that some eye has a line to which grazes nothing."""
    boxes = [found.box.clipped(board) for found in horizons]
    if any(box == board and not len(found.walls) for found, box in zip(horizons, boxes, strict=True)):
        return masks.from_box(board)
    first_x, first_y = (min(box[axis] for box in boxes) // CHUNK_UNITS for axis in (0, 1))
    width = (max(box.right for box in boxes) // CHUNK_UNITS + 1 - first_x) * CHUNK_SAMPLES
    height = (max(box.bottom for box in boxes) // CHUNK_UNITS + 1 - first_y) * CHUNK_SAMPLES
    origin = first_y * CHUNK_SAMPLES * width + first_x * CHUNK_SAMPLES
    runs = np.concatenate([_lit_runs(found, box, width) for found, box in zip(horizons, boxes, strict=True)], axis=1)
    starts, stops = np.sort(runs - origin, axis=1)
    # With starts and stops sorted apart, overlapping runs become back-to-back ones.
    edges = np.zeros(2 * len(starts) + 2, np.int64)
    edges[1:-1:2], edges[2:-1:2], edges[-1] = starts, stops, width * height
    flags = np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(np.maximum.accumulate(edges)))
    return masks.from_flags(flags.reshape(height, width), (first_x, first_y))


def _lit_runs(found: Horizon, box: Box, width: int) -> Ints:
    """The starts and stops of unshadowed runs of samples, each as row × width + column."""
    left, top = (-((PITCH // 2 - edge) // PITCH) for edge in box[:2])
    right, bottom = ((edge - PITCH // 2) // PITCH + 1 for edge in box[2:])
    rows = np.arange(top, bottom)
    ax, ay, bx, by = (found.walls - (*found.eye, *found.eye)).T.astype(np.float64)
    # A shadow is where three half planes, a·x + b·y + c ≥ 0, meet: two rays and the far side of the wall.
    a, b = np.array([-ay, by, by - ay]), np.array([ax, -bx, ax - bx])
    c = a * (PITCH // 2 - found.eye.x)
    c[2] += ay * bx - ax * by - 1
    a = np.where(a == 0, 1e-9, a * PITCH)[:, None, :]
    ys = (rows * PITCH + (PITCH // 2 - found.eye.y))[:, None]
    crossing = (b[:, None, :] * ys + c[:, None, :]) / -a
    starts = np.full((len(rows), len(ax) + 1), float(right))
    stops = np.full((len(rows), len(ax) + 1), float(left))
    starts[:, :-1] = np.ceil(np.where(a > 0, crossing, left).max(axis=0)).clip(left, right)
    stops[:, 1:] = np.maximum(
        starts[:, :-1], np.floor(np.where(a < 0, crossing, right).min(axis=0) + 1).clip(left, right)
    )
    starts.sort(axis=1)
    stops.sort(axis=1)
    row, gap = np.nonzero(starts > stops)
    return np.array([stops[row, gap], starts[row, gap]], np.int64) + (row + top) * width
