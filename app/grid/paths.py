"""Cheapest paths, with diagonals costing 1, 2, 1, 2… across the whole move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from app.grid.cells import UNIT, Box, Cell, Cells, Square, open_ground_cost
from app.grid.layout import Layout
from app.grid.steps import Direction, Steps

_Front = tuple[int, int]
"""Cells reached after an even number of diagonals, and after an odd number."""
_steps = lru_cache(4)(Steps)
"""A move is planned, checked and walked in one window."""


class Stride(NamedTuple):
    """A cell on a path, with what the move has spent on reaching it."""

    cell: Cell
    cost: int = 0
    diagonals: int = 0

    @classmethod
    def across(cls, start: Cell, end: Cell) -> "Stride":
        """Reaching `end` as if over open ground."""
        return cls(end, open_ground_cost(end.column - start.column, end.row - start.row))


def find_path(
    layout: Layout,
    start: Stride,
    stops: Sequence[Cell],
    *,
    size: int = 1,
    barred: Cells = frozenset(),
    within: int | None = None,
) -> list[Stride] | None:
    """From `start`, which is included, through each stop in turn; None if there is no way `within` that cost.

    >>> path = find_path(Layout(8, 8), Stride(Cell(0, 0)), [Cell(3, 3), Cell(4, 4)])
    >>> [stride.cost for stride in path]
    [0, 1, 3, 4, 6]
    """
    path = [start]
    for stop in stops:
        leg = _find_leg(layout, path[-1], stop, size, barred, None if within is None else within - path[-1].cost)
        if leg is None:
            return None
        path += leg
    return path


def may_cost_more(layout: Layout, start: Cell, stops: Sequence[Cell], cost: int, *, size: int = 1) -> bool:
    """Whether a search `within` that cost may have given up on a way that exists."""
    stride = Stride(start)
    for stop in stops:
        if (leg := find_path(layout, stride, [stop], size=size, within=cost)) is None:
            beyond = islice(_fronts(Steps(layout, layout.box, size), stride, 0), cost - stride.cost + 1, None)
            return any(map(any, beyond))
        stride = leg[-1]
    return False


def follow(layout: Layout, start: Stride, cells: Sequence[Cell], *, size: int = 1) -> list[Stride]:
    """Walks the given cells from `start`, which is included, for as long as walls allow."""
    steps = _steps(layout, _around([start.cell, *cells], size), size)
    path = [start]
    for cell in cells:
        last = path[-1]
        direction = (cell.column - last.cell.column, cell.row - last.cell.row)
        if not steps.possible[direction] & steps.bit(last.cell):
            break
        cost = _cost(direction, last.diagonals, bool(steps.doubled[direction] & steps.bit(last.cell)))
        cost += steps.climb(last.cell, direction)
        path.append(Stride(cell, last.cost + cost, last.diagonals + all(direction)))
    return path


def reach(layout: Layout, start: Stride, budget: int, *, size: int = 1, barred: Cells = frozenset()) -> dict[Cell, int]:
    """Every cell that the budget gets to, with its cost.

    >>> len(reach(Layout(9, 9), Stride(Cell(4, 4)), 2))
    21
    """
    steps = _steps(layout, _around([start.cell], size).grown(budget * UNIT), size)
    costs: dict[Cell, int] = {}
    for cost, (even, odd) in enumerate(islice(_fronts(steps, start, steps.overlapping(barred)), budget + 1)):
        for cell in steps.cells(even | odd):
            costs.setdefault(cell, cost)
    return costs


def _cost(direction: Direction, diagonals: int, doubled: bool) -> int:
    return (2 if all(direction) and diagonals % 2 else 1) * (2 if doubled else 1)


def _around(cells: Sequence[Cell], size: int) -> Box:
    columns, rows = zip(*cells, strict=True)
    return Box(min(columns) * UNIT, min(rows) * UNIT, (max(columns) + size) * UNIT, (max(rows) + size) * UNIT)


def _find_leg(
    layout: Layout, start: Stride, goal: Cell, size: int, barred: Cells, within: int | None
) -> list[Stride] | None:
    if not (layout.holds(Square(start.cell, size)) and layout.holds(Square(goal, size))):
        return None
    shorter_side, longer_side = sorted(abs(here - there) for here, there in zip(start.cell, goal, strict=True))
    margin = 0 if longer_side == size == 1 else 1
    while True:
        window = _around([start.cell, goal], size).grown(margin * UNIT)
        steps = _steps(layout, window, size)
        fronts = _flood(steps, start, goal, steps.overlapping(barred), within)
        whole_board = window.clipped(layout.box) == layout.box
        # Leaving the window and coming back costs at least this, so a cheaper path inside is the best.
        if fronts and (whole_board or len(fronts) - 1 < shorter_side + 2 * (margin + 1)):
            return _trace_back(steps, fronts, start, goal)
        if whole_board:
            return None
        margin = (len(fronts) - 1 - shorter_side) // 2 if fronts else margin * 6 or 1


def _flood(steps: Steps, start: Stride, goal: Cell, barred: int, within: int | None) -> list[_Front] | None:
    fronts = []
    for front in islice(_fronts(steps, start, barred), None if within is None else max(within + 1, 0)):
        fronts.append(front)
        if (front[0] | front[1]) & steps.bit(goal):
            return fronts
    return None


def _fronts(steps: Steps, start: Stride, barred: int) -> Iterator[_Front]:
    """Dijkstra's search, with all the cells of one cost expanded at once."""
    waiting: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
    waiting[0][start.diagonals % 2] = steps.bit(start.cell)
    barred &= ~steps.bit(start.cell)
    unreached = [~barred, ~barred]
    moves = [
        (direction, doubled, climb, part)
        for direction, possible in steps.possible.items()
        for doubled in (False, True)
        if (starts := possible & (steps.doubled[direction] if doubled else ~steps.doubled[direction]))
        for climb, part in steps.by_climb(starts, direction)
    ]
    for cost in count():
        if not waiting:
            return
        even, odd = waiting.pop(cost, (0, 0))
        front = (even & unreached[0], odd & unreached[1])
        yield front
        for parity, cells in enumerate(front):
            unreached[parity] ^= cells
            for direction, doubled, climb, starts in moves:
                if movers := cells & starts:
                    arrivals = waiting[cost + climb + _cost(direction, parity, doubled)]
                    arrivals[parity ^ all(direction)] |= steps.moved(movers, direction)


def _trace_back(steps: Steps, fronts: list[_Front], start: Stride, goal: Cell) -> list[Stride]:
    def earlier(cell: Cell, cost: int, parity: int) -> Iterator[tuple[Cell, int, int]]:
        for direction, possible in steps.possible.items():
            source = cell.shifted(-direction[0], -direction[1])
            before = parity ^ all(direction)
            spent = cost - _cost(direction, before, bool(steps.doubled[direction] & steps.bit(source)))
            spent -= steps.climb(source, direction)
            if spent >= 0 and fronts[spent][before] & possible & steps.bit(source):
                yield source, spent, before

    def crookedness(option: tuple[Cell, int, int]) -> int:
        (column, row), (first_column, first_row) = option[0], start.cell
        return abs((column - first_column) * (goal.row - first_row) - (row - first_row) * (goal.column - first_column))

    # At equal cost, arriving with the next diagonal cheap is never worse.
    trail = [(goal, len(fronts) - 1, 0 if fronts[-1][0] & steps.bit(goal) else 1)]
    while trail[-1][1]:
        trail.append(min(earlier(*trail[-1]), key=crookedness))
    path = [start]
    for cell, cost, parity in reversed(trail[:-1]):
        diagonals = path[-1].diagonals
        path.append(Stride(cell, start.cost + cost, diagonals + (parity != diagonals % 2)))
    return path[1:]
