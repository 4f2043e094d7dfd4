"""A board's walls and rough ground, and the points that tokens look from."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain, compress, count

import numpy as np

from app.grid.cells import SIDES, UNIT, Box, Cell, Cells, Point, Square
from app.grid.heights import FLAT, Climber, Heights
from app.grid.lazy import cached_property
from app.grid.lines import Flags, Ints, as_array, blocked, lies_on
from app.grid.walls import Barrier, WallKind

CORNER_REACH = UNIT // 2 - UNIT // 64
DIAGONALS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_REMEMBERED = 4096
Corners = tuple[Point, ...]


def _everywhere(point: Point) -> bool:
    return True


class WallArray:
    """Barriers as an array that can be searched by area."""

    def __init__(self, barriers: Iterable[Barrier], segments: Ints | None = None) -> None:
        self.barriers = list(barriers)
        self.segments = as_array((barrier.segment for barrier in self.barriers), 4) if segments is None else segments
        x1, y1, x2, y2 = self.segments.T.astype(np.int32)
        self._bounds = np.minimum(x1, x2), np.minimum(y1, y2), np.maximum(x1, x2), np.maximum(y1, y2)

    def meeting(self, box: Box) -> Flags:
        left, top, right, bottom = self._bounds
        return np.asarray((left <= box.right) & (right >= box.left) & (top <= box.bottom) & (bottom >= box.top))

    def meets(self, box: Box) -> bool:
        return self._box is not None and self._box.meets(box) and bool(self.meeting(box).any())

    @cached_property
    def _box(self) -> Box | None:
        left, top, right, bottom = self._bounds
        return Box(int(left.min()), int(top.min()), int(right.max()), int(bottom.max())) if len(left) else None

    def near(self, box: Box) -> Ints:
        return self.segments.compress(self.meeting(box), axis=0)

    def barriers_near(self, box: Box) -> list[Barrier]:
        return [self.barriers[index] for index in self.meeting(box).nonzero()[0].tolist()]


class Layout:
    """Immutable. Derived values are cached on it, so they go when it goes."""

    heights = FLAT
    climber = Climber()
    """Whose steps are costed."""

    def __init__(
        self,
        columns: int,
        rows: int,
        barriers: Iterable[Barrier] = (),
        difficult: Cells = frozenset(),
        is_floor: Callable[[Point], bool] = _everywhere,
    ) -> None:
        self.columns, self.rows = columns, rows
        self.barriers = tuple(barriers)
        self.difficult = difficult
        self.is_floor = is_floor
        """Walls alone don't say which side of them is rock."""
        self.box = Box(0, 0, columns * UNIT, rows * UNIT)
        self._corners: dict[Cell, Corners] = {}

    @classmethod
    def pieced(
        cls,
        columns: int,
        rows: int,
        parts: Sequence[tuple[Barrier, ...]],
        difficult: Cells,
        is_floor: Callable[[Point], bool] = _everywhere,
        segments: Sequence[Ints] | None = None,
    ) -> "Layout":
        """Quick if the parts' `segments` are at hand."""
        layout = cls(columns, rows, chain.from_iterable(parts), difficult, is_floor)
        if segments:
            layout.walls = WallArray(layout.barriers, np.concatenate(segments))
        return layout

    def take_corners_from(self, other: "Layout", changed: WallArray) -> None:
        """`changed` holds every barrier that only one of the two layouts has."""
        known = other._corners.copy().items()
        self._corners = {cell: corners for cell, corners in known if not changed.meets(Square(cell).box)}

    @cached_property
    def walls(self) -> WallArray:
        return WallArray(self.barriers)

    @cached_property
    def opaque(self) -> WallArray:
        stopping = [barrier.stops_sight for barrier in self.barriers]
        if all(stopping):
            return self.walls
        return WallArray(compress(self.barriers, stopping), self.walls.segments[np.array(stopping)])

    @cached_property
    def smoothed(self) -> "Layout":
        """With no difficult ground."""
        if not self.difficult:
            return self
        smoothed = Layout(self.columns, self.rows, self.barriers, is_floor=self.is_floor)
        smoothed.walls = self.walls
        return smoothed.with_heights(self.heights)

    @cached_property
    def unwalled(self) -> "Layout":
        """With no walls either."""
        return Layout(self.columns, self.rows, is_floor=self.is_floor)

    def with_heights(self, heights: Heights) -> "Layout":
        return self._changed(heights, self.climber) if heights else self

    def climbed_by(self, climber: Climber) -> "Layout":
        if climber not in self._by_climber:
            self._by_climber[climber] = self._changed(self.heights, climber)
        return self._by_climber[climber]

    @cached_property
    def _by_climber(self) -> dict[Climber, "Layout"]:
        return {}

    def _changed(self, heights: Heights, climber: Climber) -> "Layout":
        changed = copy(self)
        for derived in ("smoothed", "_by_climber"):
            vars(changed).pop(derived, None)
        changed.heights, changed.climber, changed.walls = heights, climber, self.walls
        return changed

    def on_ground(self, square: Square) -> Square:
        """At the height of its top-left cell."""
        return square.at_height(self.heights.at(square.cell)) if self.heights else square

    def holds(self, square: Square) -> bool:
        column, row = square.cell
        return 0 <= column <= self.columns - square.size and 0 <= row <= self.rows - square.size

    def off_walls(self, point: Point, towards: Point | None = None) -> Point:
        """The point itself or, if it lies on a wall, one just beside it: on a fixed side unless told."""
        walls = self.walls.near(Box(*point, *point).grown(UNIT // 8))
        if not len(walls) or not lies_on(np.array(point), walls).any():
            return point
        offsets = [(2, 1), (1, 2), (3, 1), (1, 3)]
        if towards is not None and towards != point:
            dx, dy = towards.x - point.x, towards.y - point.y
            offsets.insert(0, ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)))
            offsets.insert(0, (round(6 * dx / max(abs(dx), abs(dy))), round(6 * dy / max(abs(dx), abs(dy)))))
        for further in count():
            for dx, dy in offsets:
                beside = Point(point.x + dx + further, point.y + dy)
                if not lies_on(np.array(beside), walls).any():
                    return beside
        raise AssertionError

    def anchor(self, cell: Cell) -> Point:
        """The centre, which steps start from and which decides the side of a wall that a cell is on."""
        return self.off_walls(cell.centre)

    def corners(self, cell: Cell) -> Corners:
        """Clockwise from top left, each stopping short of a wall that cuts the cell."""
        if (known := self._corners.get(cell)) is None:
            if len(self._corners) > _REMEMBERED:
                self._corners = {}
            known = self._corners[cell] = self._find_corners(cell)
        return known

    def _find_corners(self, cell: Cell) -> Corners:
        walls = self.opaque.near(Square(cell).box.grown(-1)).tolist()
        x, y = self.anchor(cell) if walls else cell.centre
        limit = CORNER_REACH - max(abs(x - cell.centre.x), abs(y - cell.centre.y))
        reaches = (min([limit, *(_clear_run(x, y, dx, dy, wall) for wall in walls)]) for dx, dy in DIAGONALS)
        return tuple(Point(x + dx * reach, y + dy * reach) for (dx, dy), reach in zip(DIAGONALS, reaches, strict=True))

    def body(self, square: Square) -> tuple[Cell, ...]:
        """The cells that a token really fills: squeezed, it is not also on the far side of a wall."""
        if square.size == 1:
            return (square.cell,)
        near = self.walls.barriers_near(square.box.grown(-1))
        walls = as_array((wall.segment for wall in near if not wall.open and wall.kind is not WallKind.LOW), 4)
        if not len(walls):
            return square.cells
        anchors = {cell: np.array(self.anchor(cell)) for cell in square.cells}
        body = [square.cell]
        for cell in body:
            for beside in (cell.shifted(*side) for side in SIDES):
                if beside in anchors and beside not in body and not blocked(anchors[cell], anchors[beside], walls):
                    body.append(beside)
        return tuple(body)

    def all_corners(self, square: Square) -> Corners:
        if square.size == 1:
            return self.corners(square.cell)
        return tuple(corner for cell in self.body(square) for corner in self.corners(cell))


def _clear_run(x: int, y: int, dx: int, dy: int, wall: list[int]) -> int:
    """How many diagonal units can be taken from (x, y) without touching the wall."""
    ax, ay, bx, by = wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y
    first, second = dx * ay - dy * ax, dx * by - dy * bx
    if first * second > 0:
        return UNIT
    if first == second:
        ahead = min(ax * dx, bx * dx)
        return ahead - 1 if ahead > 0 else UNIT
    numerator, denominator = ax * by - ay * bx, second - first
    if numerator * denominator <= 0:
        return UNIT
    return (abs(numerator) - 1) // abs(denominator)
