"""Cells, their names, and distance on open ground."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNIT = 256
"""A cell's side. Coordinates are whole units, so the same question always gets the same answer."""

_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТУХІ", "ABEKMHOPCTYXI")
_CELL_NAME = re.compile(r"([A-Z]{1,3})([0-9]{1,4})")


class Point(NamedTuple):
    x: int
    y: int

    @classmethod
    def from_cells(cls, x: float, y: float) -> "Point":
        return cls(round(x * UNIT), round(y * UNIT))

    @property
    def cell(self) -> "Cell":
        return Cell(self.x // UNIT, self.y // UNIT)

    @property
    def nearest_intersection(self) -> "Point":
        return Point(*((value + UNIT // 2) // UNIT * UNIT for value in self))


class Cell(NamedTuple):
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{column_name(self.column)}{self.row}"

    @property
    def centre(self) -> Point:
        return Point(self.column * UNIT + UNIT // 2, self.row * UNIT + UNIT // 2)

    def shifted(self, columns: int, rows: int) -> "Cell":
        return Cell(self.column + columns, self.row + rows)


Cells = frozenset[Cell]
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Box(NamedTuple):
    """A rectangle in units, edges included."""

    left: int
    top: int
    right: int
    bottom: int

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def clipped(self, to: "Box") -> "Box":
        return Box(
            max(self.left, to.left),
            max(self.top, to.top),
            min(self.right, to.right),
            min(self.bottom, to.bottom),
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )


class Square(NamedTuple):
    """The cells that a token stands on; `cell` is the top-left one."""

    cell: Cell
    size: int = 1

    @property
    def height(self) -> int:
        """Of its foot, in cells. It is as tall as it is wide."""
        return 0

    def at_height(self, height: int) -> "Square":
        return _RaisedSquare(self.cell, self.size, height) if height else Square(self.cell, self.size)

    @property
    def cells(self) -> tuple[Cell, ...]:
        if self.size == 1:
            return (self.cell,)
        return tuple(self.cell.shifted(x, y) for y in range(self.size) for x in range(self.size))

    @property
    def box(self) -> Box:
        column, row = self.cell
        return Box(column * UNIT, row * UNIT, (column + self.size) * UNIT, (row + self.size) * UNIT)

    @property
    def centre(self) -> Point:
        box = self.box
        return Point((box.left + box.right) // 2, (box.top + box.bottom) // 2)


class _RaisedSquare(Square):
    """Its height is no third field, so that every square still unpacks into a cell and a size."""

    _height: int

    def __new__(cls, cell: Cell, size: int = 1, height: int = 0) -> "_RaisedSquare":
        square = super().__new__(cls, cell, size)
        square._height = height
        return square

    @property
    def height(self) -> int:
        return self._height

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Square) and (*self, self._height) == (*other, other.height)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self._height))

    def __repr__(self) -> str:
        return f"{Square(*self)!r}.at_height({self._height})"


def column_name(column: int) -> str:
    """
    >>> [column_name(column) for column in (0, 25, 26, 701, 702)]
    ['A', 'Z', 'AA', 'ZZ', 'AAA']
    """
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def parse_cell(typed: str) -> Cell:
    """Reads a name in any case, with spaces or Cyrillic look-alikes.

    >>> parse_cell(" с 2")
    Cell(column=2, row=2)
    """
    match = _CELL_NAME.fullmatch("".join(typed.split()).upper().translate(_LOOK_ALIKES))
    if not match:
        raise ValueError(f"{typed!r} is not a cell name such as C4")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return Cell(column - 1, int(match[2]))


def rectangle(one: Cell, other: Cell) -> Iterator[Cell]:
    for row in range(min(one.row, other.row), max(one.row, other.row) + 1):
        for column in range(min(one.column, other.column), max(one.column, other.column) + 1):
            yield Cell(column, row)


def row_runs(cells: Cells) -> list[tuple[int, int, int]]:
    """Cells as (column, row, length) runs, in reading order."""
    runs: list[tuple[int, int, int]] = []
    for row, column in sorted((row, column) for column, row in cells):
        if runs and runs[-1][1] == row and runs[-1][0] + runs[-1][2] == column:
            runs[-1] = (runs[-1][0], row, runs[-1][2] + 1)
        else:
            runs.append((column, row, 1))
    return runs


def open_ground_cost(columns: int, rows: int) -> int:
    """Diagonals cost 1, 2, 1, 2…"""
    columns, rows = abs(columns), abs(rows)
    return max(columns, rows) + min(columns, rows) // 2


def height_gap(one: Square, other: Square) -> int:
    """Counted like columns: 0 if they are at all level with each other, and 1 if one is right above."""
    return max(0, one.height - (other.height + other.size - 1), other.height - (one.height + one.size - 1))


def distance(one: Square, other: Square) -> int:
    """For range and reach: neighbours are at 0, and big tokens count from their nearest cells.

    >>> distance(Square(parse_cell("A0")), Square(parse_cell("C2")))
    2
    >>> distance(Square(parse_cell("A0")), Square(parse_cell("B0")).at_height(3))
    2
    """
    ((column, row), size), ((other_column, other_row), other_size) = one, other
    # Without `max`, as a turn sorts hundreds of tokens by this.
    columns = column - other_column - other_size + 1 if column > other_column else other_column - column - size + 1
    rows = row - other_row - other_size + 1 if row > other_row else other_row - row - size + 1
    columns, rows = columns * (columns > 0), rows * (rows > 0)
    cost = columns + rows // 2 if columns > rows else rows + columns // 2
    if (type(one) is not Square or type(other) is not Square) and one.height != other.height:
        cost = open_ground_cost(cost, height_gap(one, other))
    return cost - 1 if cost else 0
