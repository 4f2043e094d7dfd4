"""Cover, counted in the target's corners that the viewer can't see."""

from typing import NamedTuple

import numpy as np

from app.grid.cells import UNIT, Box, Point, Square, distance
from app.grid.layout import Layout
from app.grid.lines import Ints, as_array, blocked
from app.grid.sight import eyes
from app.grid.walls import Segment, WallKind

MODIFIERS = (0, -1, -2, -4, None)
MEDIUM, HEAVY, OUT_OF_SIGHT = 2, 3, 4
_FEW_WALLS = 30


class CornerLine(NamedTuple):
    corner: Point
    clear: bool


class Cover(NamedTuple):
    hidden_corners: int
    eye: Point
    lines: tuple[CornerLine, ...]

    @property
    def modifier(self) -> int | None:
        """To hit, by the default rules: a table has `House.cover_value`. None when the target is out of sight."""
        return MODIFIERS[self.hidden_corners]


def cover(layout: Layout, viewer: Square, target: Square, *, from_centre: bool = False, ducking: bool = False) -> Cover:
    """As seen from the viewer's best corner. A target that is crouched or prone is `ducking`.

    >>> from app.grid.cells import Cell
    >>> from app.grid.walls import Barrier
    >>> layout = Layout(8, 8, [Barrier(Segment(4 * UNIT, 0, 4 * UNIT, 4 * UNIT))])
    >>> cover(layout, Square(Cell(0, 7)), Square(Cell(4, 3))).modifier
    -1
    """
    last = target.size - 1
    outer_cells = [target.cell.shifted(*offset) for offset in ((0, 0), (last, 0), (last, last), (0, last))]
    outer = [layout.corners(cell)[place] for place, cell in enumerate(outer_cells)]
    body = layout.body(target)
    starts = eyes(layout, viewer, from_centre)
    origins = as_array(starts, 2)[:, None]
    walls = _walls_between(layout, viewer, target)

    walled = blocked(origins, as_array(outer, 2), walls) | np.array([cell not in body for cell in outer_cells])
    shows_at_all = ~blocked(origins, as_array(layout.all_corners(target), 2), walls).all(axis=1)
    low_walls = _low_walls_beside(layout, target)
    if layout.heights or viewer.height != target.height:
        low_walls = [wall for wall in low_walls if _shelters(layout, wall, viewer, target)]
    screened = walled | blocked(origins, as_array(outer, 2), as_array(low_walls, 4))
    if low_walls and viewer.height < target.height:
        # From below, a parapet that hides any of the target hides all that a low wall can.
        screened |= (screened & ~walled).any(axis=1)[:, None]
    counts = np.maximum(walled.sum(axis=1), np.minimum(screened.sum(axis=1), HEAVY if ducking else MEDIUM))
    counts = np.where(shows_at_all, np.minimum(counts, HEAVY), OUT_OF_SIGHT)

    best = int(counts.argmin())
    hidden = int(counts[best])
    # A low wall hides no more corners than it counts for: the nearest ones, which stand right behind it.
    worst_first = sorted(
        range(4),
        key=lambda place: (
            not walled[best, place],
            not screened[best, place],
            Segment(*starts[best], *outer[place]).length,
        ),
    )
    blocked_places = worst_first[: max(hidden, int(walled[best].sum()))]
    lines = tuple(CornerLine(corner, place not in blocked_places) for place, corner in enumerate(outer))
    return Cover(hidden, starts[best], lines)


def _walls_between(layout: Layout, one: Square, other: Square) -> Ints:
    """At least those that a line from one square to the other could meet."""
    lefts, tops, rights, bottoms = zip(one.box, other.box, strict=True)
    walls = layout.opaque.near(Box(min(lefts), min(tops), max(rights), max(bottoms)))
    if len(walls) <= _FEW_WALLS:
        return walls
    (x, y), (across, down) = one.centre, (other.centre.x - one.centre.x, other.centre.y - one.centre.y)
    first, second = (across * (walls[:, end + 1] - y) - down * (walls[:, end] - x) for end in (0, 2))
    margin = (abs(across) + abs(down)) * max(one.size, other.size) * UNIT // 2
    return walls.compress((np.minimum(first, second) <= margin) & (np.maximum(first, second) >= -margin), axis=0)


def _low_walls_beside(layout: Layout, target: Square) -> list[Segment]:
    beside = target.box.grown(UNIT // 2)
    nearest = (
        (wall.segment, wall.segment.nearest(target.centre))
        for wall in layout.walls.barriers_near(beside)
        if wall.kind is WallKind.LOW
    )
    return [segment for segment, point in nearest if beside.holds(point)]


def _shelters(layout: Layout, wall: Segment, viewer: Square, target: Square) -> bool:
    """A low wall stands on the higher ground beside it. It shelters only there, and not from steeply above."""
    x, y = wall.nearest(target.centre)
    along = (wall.middle.x > x) - (wall.middle.x < x), (wall.middle.y > y) - (wall.middle.y < y)
    # Drawn in from the wall's end, where other ground may touch it.
    around = (Point(x + 2 * along[0] + dx, y + 2 * along[1] + dy).cell for dx in (-1, 1) for dy in (-1, 1))
    foot = max(layout.heights.at(cell, target.height) for cell in around)
    across = distance(viewer.at_height(0), target.at_height(0)) + 1
    return foot == target.height and viewer.height - target.height <= across
