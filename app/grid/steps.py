"""Which single steps are possible in a window of the board, as one big integer for each direction."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import dist

import numpy as np

from app.grid.cells import UNIT, Box, Cell, rectangle
from app.grid.layout import Layout
from app.grid.lines import Flags, Ints, as_array, blocked, lies_on, nudged_hits, spread
from app.grid.walls import Barrier, Segment, WallKind, edge

Direction = tuple[int, int]
_FORWARD: tuple[Direction, ...] = ((1, 0), (0, 1), (1, 1), (-1, 1))
_SMALL_WINDOW = 1024
_FEW_DOORS = 2
_FEW_WALLS = 200
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class Steps:
    """Bit `row * width + column` stands for a cell of the window; for a big token, its top-left one."""

    def __init__(self, layout: Layout, window: Box, size: int = 1) -> None:
        window = window.clipped(layout.box)
        self.first = Cell(window.left // UNIT, window.top // UNIT)
        self.width, self.height = (window.right - window.left) // UNIT, (window.bottom - window.top) // UNIT
        self._size = size
        self._layout = layout
        self.possible: dict[Direction, int] = {}
        """The cells that a step in this direction can start from."""
        self.doubled: dict[Direction, int] = {}
        """Those from which it costs double."""
        self._off_centre: set[Cell] = set()
        self._survey(window)
        if size > 1:
            self._widen()
        self.climbs: dict[Direction, dict[int, int]] = {}
        """For each cost of going up, the cells from which the step adds it."""
        if layout.heights:
            self._survey_heights()

    def climb(self, cell: Cell, direction: Direction) -> int:
        climbs = self.climbs.get(direction)
        return next((cost for cost, starts in climbs.items() if starts & self.bit(cell)), 0) if climbs else 0

    def by_climb(self, starts: int, direction: Direction) -> Iterator[tuple[int, int]]:
        """The cells, parted by what going up adds to the step."""
        for cost, climbing in self.climbs.get(direction, {}).items():
            if starts & climbing:
                yield cost, starts & climbing
                starts &= ~climbing
        if starts:
            yield 0, starts

    def _survey_heights(self) -> None:
        climber = self._layout.climber
        rises = self._layout.heights.rises(self.first, self.width, self.height, list(self.possible), climber)
        for direction, rise, starts in rises:
            if climber.avoids_cliffs and climber.is_cliff(rise):
                self.possible[direction] &= ~_as_bits(starts)
            elif cost := climber.cost(rise):
                climbs = self.climbs.setdefault(direction, {})
                climbs[cost] = climbs.get(cost, 0) | _as_bits(starts)

    def bit(self, cell: Cell) -> int:
        column, row = cell.column - self.first.column, cell.row - self.first.row
        return 1 << row * self.width + column if 0 <= column < self.width and 0 <= row < self.height else 0

    def moved(self, cells: int, direction: Direction) -> int:
        places = direction[1] * self.width + direction[0]
        return cells << places if places >= 0 else cells >> -places

    def cells(self, bits: int) -> Iterator[Cell]:
        for place, digit in enumerate(reversed(f"{bits:b}")):
            if digit == "1":
                yield self.first.shifted(place % self.width, place // self.width)

    def overlapping(self, cells: Iterable[Cell]) -> int:
        """The places where the token would cover one of these cells."""
        covered = self._bits_of(cells)
        if self._size == 1 or not covered:
            return covered
        places = 0
        for x, y in rectangle(Cell(0, 0), Cell(self._size - 1, self._size - 1)):
            places |= self.moved(covered, (-x, -y)) & self._able_to_shift(x, y)
        return places

    def _bits_of(self, cells: Iterable[Cell]) -> int:
        if self.width * self.height <= _SMALL_WINDOW:
            return sum(set(map(self.bit, cells)))
        columns, rows = (as_array(cells, 2) - self.first).T
        inside = (columns >= 0) & (columns < self.width) & (rows >= 0) & (rows < self.height)
        flags = np.zeros((self.height, self.width), np.bool_)
        flags[rows[inside], columns[inside]] = True
        return _as_bits(flags)

    def _survey(self, window: Box) -> None:
        near = self._layout.walls.barriers_near(window)
        stopped, hindered = self._obstacles(near, window)
        doorways = self._doorways([wall.segment for wall in near if wall.open], stopped)
        rough = self._rough()
        for index, direction in enumerate(_FORWARD):
            back = (-direction[0], -direction[1])
            inside = self._able_to_shift(*direction)
            possible = inside & ~stopped[index]
            if doorways:
                possible |= self._bits_of(start for start, end in doorways if start.shifted(*direction) == end) & inside
            climbing = hindered[index] & possible if self._layout.climber.floor is None else 0
            self.possible[direction], self.possible[back] = possible, self.moved(possible, direction)
            self.doubled[direction] = climbing | self.moved(rough, back)
            self.doubled[back] = self.moved(climbing | rough, direction)

    def _doorways(self, doors: list[Segment], stopped: list[int]) -> list[tuple[Cell, Cell]]:
        """A door along a cell's whole edge adds nothing to a step that already passes through its middle."""
        if len(doors) > _FEW_DOORS:
            free = (self._able_to_shift(*side) & ~cells for side, cells in zip(_FORWARD[:2], stopped, strict=False))
            plain = {
                edge(cell, side)
                for side, starts in zip(_FORWARD[:2], free, strict=True)
                for cell in self.cells(starts & self._bits_of(_before(door, side) for door in doors))
                if self._off_centre.isdisjoint((cell, cell.shifted(*side)))
            }
            doors = [door for door in doors if Segment.between(*door.ends) not in plain]
        return [step for door in doors for step in _through_doorway(self._layout, door)]

    def _obstacles(self, near: list[Barrier], window: Box) -> tuple[list[int], list[int]]:
        """For each forward direction, the cells whose step a wall stops, and those whose step climbs a low one."""
        centres = window.grown(-UNIT // 2)
        if not any(centres.meets(wall.segment.box) for wall in near):
            return [0] * len(_FORWARD), [0] * len(_FORWARD)
        if len(near) <= _FEW_WALLS and all(_follows_the_grid(wall.segment) for wall in near):
            return (
                self._crossing_edges(wall.segment for wall in near if wall.stops_movement),
                self._crossing_edges(wall.segment for wall in near if wall.kind is WallKind.LOW),
            )
        solid = as_array((wall.segment for wall in near if wall.stops_movement), 4)
        low = as_array((wall.segment for wall in near if wall.kind is WallKind.LOW), 4)
        anchors = self._anchors(as_array((wall.segment for wall in near), 4))
        stopped, hindered = (list(map(_as_bits, self._crossing(anchors, walls))) for walls in (solid, low))
        return stopped, hindered

    def _crossing_edges(self, walls: Iterable[Segment]) -> list[int]:
        """As `_crossing`, and much quicker, for walls that follow the grid from corner to corner."""
        east = south = south_east = south_west = 0
        for x1, y1, x2, y2 in walls:
            left, right = min(x1, x2) // UNIT - self.first.column, max(x1, x2) // UNIT - self.first.column
            top, bottom = min(y1, y2) // UNIT - self.first.row, max(y1, y2) // UNIT - self.first.row
            if left == right:
                east |= self._block(left - 1, top, left, bottom)
            else:
                south |= self._block(left, top - 1, right, top)
            south_east |= self._block(left - 1, top - 1, right, bottom)
            south_west |= self._block(left, top - 1, right + 1, bottom)
        return [east, south, south_east, south_west]

    def _block(self, left: int, top: int, right: int, bottom: int) -> int:
        """The window's cells from that column and row up to, but without, the other two."""
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, self.width), min(bottom, self.height)
        if left >= right or top >= bottom:
            return 0
        rows = ((1 << self.width * (bottom - top)) - 1) // ((1 << self.width) - 1)
        return ((1 << right - left) - 1) * rows << top * self.width + left

    def _rough(self) -> int:
        difficult = self._layout.difficult
        last = self.first.shifted(self.width - 1, self.height - 1)
        few = self.width * self.height < len(difficult)
        return self._bits_of(difficult.intersection(rectangle(self.first, last)) if few else difficult)

    def _able_to_shift(self, columns: int, rows: int) -> int:
        row = (1 << max(0, self.width - abs(columns))) - 1 << max(0, -columns)
        return row * (((1 << self.width * max(0, self.height - rows)) - 1) // ((1 << self.width) - 1)) if row else 0

    def _cells_along(self, walls: Ints) -> tuple[Ints, Ints]:
        """Pairs of a wall and a cell of the window from which a step might cross it."""
        spans = walls[:, 2:] - walls[:, :2]
        counts = np.abs(spans).max(axis=1) * 10 // (9 * UNIT) + 2
        wall, place = spread(counts)
        points = walls[wall, :2] + spans[wall] * place[:, None] // (counts[wall, None] - 1)
        cells = ((points // UNIT - self.first)[:, None] + _AROUND).reshape(-1, 2)
        inside = ((cells >= 0) & (cells < (self.width, self.height))).all(axis=1)
        return walls[wall.repeat(len(_AROUND))[inside]], cells[inside]

    def _anchors(self, walls: Ints) -> Ints:
        # A spare row and column stand in for the ends of steps that leave the window.
        anchors = (np.indices((self.width + 1, self.height + 1)).T + self.first) * UNIT + UNIT // 2
        # A wall along a grid line passes through no centre.
        walls = walls[~((walls[:, :2] == walls[:, 2:]) & (walls[:, :2] % UNIT != UNIT // 2)).any(axis=1)]
        if not len(walls):
            return np.asarray(anchors)
        walls, cells = self._cells_along(walls)
        on_wall = lies_on(anchors[cells[:, 1], cells[:, 0]], walls)
        for column, row in set(map(tuple, cells[on_wall].tolist())):
            self._off_centre.add(cell := self.first.shifted(column, row))
            anchors[row, column] = self._layout.anchor(cell)
        return np.asarray(anchors)

    def _crossing(self, anchors: Ints, walls: Ints) -> Flags:
        """For each forward direction, the cells whose step meets one of the walls."""
        hits = np.zeros((2, len(_FORWARD), self.height, self.width), np.bool_)
        if len(walls):
            walls, cells = self._cells_along(walls)
            ends = cells + np.array(_FORWARD)[:, None]
            starts = anchors[cells[:, 1], cells[:, 0]]
            for nudge, hit in enumerate(nudged_hits(starts, anchors[ends[..., 1], ends[..., 0]], walls)):
                direction, pair = np.nonzero(hit)
                hits[nudge, direction, cells[pair, 1], cells[pair, 0]] = True
        # A straight step passes a wall's free end; a diagonal one cuts no corner.
        return np.concatenate([hits[0, :2] & hits[1, :2], hits[0, 2:] | hits[1, 2:]])

    def _widen(self) -> None:
        """A big token goes wherever its top-left cell can, and squeezes where its other cells can't."""
        last = self._size - 1
        offsets = list(rectangle(Cell(0, 0), Cell(last, last)))
        in_window = whole = self._able_to_shift(last, last)
        for x, y in offsets:
            whole &= self.moved(self.possible[1, 0], (-x, -y)) if x < last else -1
            whole &= self.moved(self.possible[0, 1], (-x, -y)) if y < last else -1
        for direction, possible in self.possible.items():
            back = (-direction[0], -direction[1])
            free = self.moved(whole, back)
            for x, y in offsets:
                free &= self.moved(possible & ~self.doubled[direction], (-x, -y))
            self.possible[direction] = possible & in_window & self.moved(in_window, back)
            self.doubled[direction] = possible & ~free


def _follows_the_grid(wall: Segment) -> bool:
    x1, y1, x2, y2 = wall
    return (x1 == x2) != (y1 == y2) and not (x1 % UNIT or y1 % UNIT or x2 % UNIT or y2 % UNIT)


def _as_bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _before(door: Segment, side: Direction) -> Cell:
    """The cell whose edge on that side the door would be."""
    return door.middle.cell.shifted(-side[0], -side[1])


def _through_doorway(layout: Layout, door: Segment) -> list[tuple[Cell, Cell]]:
    """Steps that bend through an open door's middle: a narrow door can miss every line between centres."""
    middle = door.middle
    near = layout.walls.barriers_near(Box(*middle, *middle).grown(2 * UNIT))
    solid = as_array((wall.segment for wall in near if wall.stops_movement), 4)
    if lies_on(np.array(middle), solid).any():
        return []
    cells = list(rectangle(middle.cell.shifted(-1, -1), middle.cell.shifted(1, 1)))
    # On a big map, nearly all the time would go on finding the walls by each cell.
    nearby = Layout(layout.columns, layout.rows, near)
    through = lies_on(as_array((cell.centre for cell in cells), 2)[:, None], nearby.walls.segments).sum(axis=1)
    anchors = [nearby.anchor(cell) if on_wall else cell.centre for cell, on_wall in zip(cells, through, strict=True)]
    barred = blocked(as_array(anchors, 2), np.array(middle), solid)
    clear = [(cell, anchor) for cell, anchor, no in zip(cells, anchors, barred, strict=True) if not no]
    options = {
        (one, other): (round(dist(here, middle) + dist(there, middle), 6), dist(one, other))
        for (one, here), (other, there) in combinations(clear, 2)
        if dist(one, other) < 2 and door.side(here) * door.side(there) < 0
    }
    shortest = min(options.values(), default=None)
    return [step for step, length in options.items() if length == shortest]
