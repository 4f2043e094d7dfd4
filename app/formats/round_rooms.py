"""The curved walls of a dungeon made of whole cells: round rooms and columns."""

from importlib import import_module
from itertools import compress, pairwise
from math import cos, sin, tau
from typing import TYPE_CHECKING

import numpy as np

from app.grid.cells import SIDES, UNIT, Cells, Point
from app.grid.late_import import LateImport
from app.grid.walls import Segment, edge

if TYPE_CHECKING:
    import shapely
    import shapely.affinity
else:
    shapely = LateImport("shapely", lambda _: import_module("shapely.affinity"))

_SIDES_OF_COLUMN = 8
_COLUMN_RADIUS = 1 / 6
"""In cells."""


def column_walls(x: float, y: float) -> list[Segment]:
    angles = ((side + 0.5) * tau / _SIDES_OF_COLUMN for side in range(_SIDES_OF_COLUMN))
    ring = [Point.from_cells(x + _COLUMN_RADIUS * cos(a), y + _COLUMN_RADIUS * sin(a)) for a in angles]
    return [Segment.between(*ends) for ends in pairwise([*ring, ring[0]])]


def rounded(room: Cells, other_floor: Cells) -> tuple[Cells, list[Segment]]:
    """What stays floor of a rectangular room once it is round, and the walls that cut its corners off."""
    (left, top), (right, bottom) = min(room), max(room).shifted(1, 1)
    centre = shapely.Point((left + right) / 2, (top + bottom) / 2)
    across, down = (right - left) / 2, (bottom - top) / 2
    # Half a cell wider than its rectangle allows, so that the circle meets the jambs of a door in mid-side.
    radii = (across**2 + 0.25) ** 0.5, (down**2 + 0.25) ** 0.5
    circle = shapely.affinity.scale(centre.buffer(1, quad_segs=max(8, min(16, round(2 * across)))), *radii)
    box = shapely.box(left, top, right, bottom)
    ways_in = [
        shapely.MultiPoint([*((x / UNIT, y / UNIT) for x, y in edge(cell, side).ends), centre]).convex_hull
        for cell in sorted(room)
        for side in SIDES
        if cell.shifted(*side) not in room and cell.shifted(*side) in other_floor
    ]
    shared = [shapely.box(*cell, *cell.shifted(1, 1)) for cell in sorted(room & other_floor)]
    inside = shapely.union_all([circle.intersection(box), *ways_in, *shared])
    shapely.prepare(inside)
    columns, rows = np.array(cells := sorted(room)).T
    is_floor = shapely.intersects(inside, shapely.box(columns + 0.01, rows + 0.01, columns + 0.99, rows + 0.99))
    floor = frozenset(compress(cells, is_floor))
    lines = shapely.get_parts(inside.boundary.difference(box.boundary))
    corners = ([Point.from_cells(x, y) for x, y in line.coords] for line in lines)
    return floor, [Segment.between(*ends) for line in corners for ends in pairwise(line) if ends[0] != ends[1]]
