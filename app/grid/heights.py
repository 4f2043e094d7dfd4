"""How high the ground is, and what it costs to go up it. Heights are in cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.grid.cells import Cell, Cells, Point
from app.grid.lazy import cached_property
from app.grid.lines import Flags, Ints

Levels = frozenset[tuple[Cell, int]]
"""Each cell whose ground is not at 0, with its height."""


def cells_by_height(levels: Levels) -> dict[int, Cells]:
    """From the lowest up."""
    grouped: dict[int, list[Cell]] = {}
    for cell, height in levels:
        grouped.setdefault(height, []).append(cell)
    return {height: frozenset(grouped[height]) for height in sorted(grouped)}


def without_cells(levels: Levels, cells: Cells) -> Levels:
    return frozenset(level for level in levels if level[0] not in cells)


class Climber(NamedTuple):
    """How someone gets over changes of height."""

    stair: int = 1
    """The greatest difference that is simply walked. A greater one is a cliff."""
    climb_cost: int = 2
    """For each cell of a cliff's height."""
    floor: int | None = None
    """A flyer keeps to this height over lower ground."""
    avoids_cliffs: bool = False

    def is_cliff(self, rise: int) -> bool:
        return abs(rise) > self.stair

    def cost(self, rise: int) -> int:
        """On top of the step's own. Going down adds nothing.

        >>> [Climber().cost(rise) for rise in (-3, 1, 3)]
        [0, 1, 6]
        """
        return max(0, rise) * (self.climb_cost if self.is_cliff(rise) else 1)


@lru_cache(1024)
def _indexed(levels: Levels) -> tuple[dict[Cell, int], Ints]:
    """By cell, and as rows of column, row and height."""
    return dict(levels), np.array([(*cell, height) for cell, height in levels], np.int64)


class Heights:
    """False if all the ground is at 0."""

    def __init__(self, parts: Iterable[Levels] = (), is_known: Callable[[Point], bool] | None = None) -> None:
        """Quick if most of the parts have been seen before."""
        self._parts = [_indexed(part) for part in parts if part]
        self._by_cell: dict[Cell, int] = {}
        for by_cell, _ in self._parts:
            self._by_cell.update(by_cell)
        self._is_known = is_known

    def __bool__(self) -> bool:
        return bool(self._by_cell)

    def at(self, cell: Cell, unknown: int = 0) -> int:
        return self._by_cell.get(cell, 0) if self.knows(cell) else unknown

    def knows(self, cell: Cell) -> bool:
        return self._is_known is None or cell in self._by_cell or self._is_known(cell.centre)

    def rise(self, start: Cell, end: Cell, climber: Climber) -> int:
        """A step onto or off unknown ground is taken to be level."""
        if not (self.knows(start) and self.knows(end)):
            return 0
        here, there = self.at(start), self.at(end)
        return there - here if climber.floor is None else max(there, climber.floor) - max(here, climber.floor)

    @cached_property
    def _table(self) -> Ints:
        return np.concatenate([table for _, table in self._parts])

    def rises(
        self, first: Cell, columns: int, rows: int, directions: Iterable[tuple[int, int]], climber: Climber
    ) -> Iterator[tuple[tuple[int, int], int, Flags]]:
        """`rise` for a whole window: each direction and rise but 0, with the cells that such a step starts from."""
        ground = np.zeros((rows + 2, columns + 2), np.int64)
        x, y, height = (self._table - (first.column - 1, first.row - 1, 0)).T
        inside = (x >= 0) & (x < columns + 2) & (y >= 0) & (y < rows + 2)
        ground[y[inside], x[inside]] = height[inside]
        surface = ground if climber.floor is None else np.maximum(ground, climber.floor)
        shifts = {(dx, dy): np.s_[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns] for dx, dy in directions}
        here = np.s_[1:-1, 1:-1]
        unknown = np.zeros(ground.shape, np.bool_)
        if self._is_known:
            for there in shifts.values():
                differs = surface[there] != surface[here]
                unknown[here] |= differs
                unknown[there] |= differs
            for row, column in np.argwhere(unknown).tolist():
                unknown[row, column] = not self.knows(first.shifted(column - 1, row - 1))
        for direction, there in shifts.items():
            rise = np.where(unknown[there] | unknown[here], 0, surface[there] - surface[here])
            for amount in np.unique(rise[rise != 0]).tolist():
                yield direction, amount, rise == amount


FLAT = Heights()
