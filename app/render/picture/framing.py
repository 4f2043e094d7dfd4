"""The part of the board that a picture shows, and its scale."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from app.grid import masks
from app.grid.cells import UNIT, Box, Cell, Square
from app.grid.masks import APRON, PITCH
from app.views.board.tiles import Tile
from app.views.whole import View

_LONGEST_SIDE, _MOST_PIXELS_PER_CELL = 1700, 64
_MARGIN = UNIT * 5 // 8
"""Around the known cells, for the outer walls and the names under the last row."""
_LEAST_FOR_A_POST = 36
"""In pixels to a cell."""
_AROUND_TOKENS = 12


class Framing(NamedTuple):
    first: Cell
    last: Cell

    @property
    def box(self) -> Box:
        return Box(*Square(self.first).box[:2], *Square(self.last).box[2:]).grown(_MARGIN)

    @property
    def pixels_per_cell(self) -> int:
        cells = max(self.box.right - self.box.left, self.box.bottom - self.box.top) / UNIT
        return min(_MOST_PIXELS_PER_CELL, int(_LONGEST_SIDE / cells))

    def pixels(self, length: float) -> int:
        return round(length * self.pixels_per_cell / UNIT)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels(self.box.right - self.box.left), self.pixels(self.box.bottom - self.box.top)

    def place(self, x: float, y: float) -> tuple[int, int]:
        return self.pixels(x - self.box.left), self.pixels(y - self.box.top)


def box_of(tile: Tile) -> Box:
    return Box(*Square(tile.first).box[:2], *Square(tile.first.shifted(tile.columns, tile.rows)).box[:2])


def _known_boxes(view: View) -> Iterator[Box]:
    samples = [(masks.chunk_box(chunk), masks.unpack(bits)) for chunk, bits in view.ground.floor.items()]
    for tile in view.ground.tiles:
        box = box_of(tile)
        if tile.stencil:
            samples.append((box, masks.unpack(tile.stencil.seen)[APRON:-APRON, APRON:-APRON]))
        else:
            yield box
    for box, flags in samples:
        ys, xs = np.nonzero(flags)
        if len(xs):
            left, top = box.left + int(xs.min()) * PITCH, box.top + int(ys.min()) * PITCH
            yield Box(left, top, box.left + int(xs.max() + 1) * PITCH, box.top + int(ys.max() + 1) * PITCH)
    yield from (Square(token.cell, token.size).box for token in view.tokens)
    yield from (Square(marker.cell, marker.size).box for marker in view.last_seen)


def framing_of(view: View, corners: tuple[Cell, Cell] | None = None) -> Framing:
    """The cells between the corners, or else all that are known."""
    if corners:
        columns, rows = [cell.column for cell in corners], [cell.row for cell in corners]
    else:
        boxes = list(_known_boxes(view)) or [Box(0, 0, 8 * UNIT, 4 * UNIT)]
        columns = [value // UNIT for box in boxes for value in (box.left, box.right - 1)]
        rows = [value // UNIT for box in boxes for value in (box.top, box.bottom - 1)]

    def on_board(column: int, row: int) -> Cell:
        return Cell(min(max(column, 0), view.frame.columns - 1), min(max(row, 0), view.frame.rows - 1))

    return Framing(on_board(min(columns), min(rows)), on_board(max(columns), max(rows)))


def close_up(view: View) -> tuple[Cell, Cell]:
    """Where too much is known for names to be read, the known cells around the tokens."""
    first, last = whole = framing_of(view)
    if whole.pixels_per_cell >= _LEAST_FOR_A_POST or not view.tokens:
        return first, last
    columns, rows = zip(*(token.cell for token in view.tokens), strict=True)
    return (
        Cell(max(first.column, min(columns) - _AROUND_TOKENS), max(first.row, min(rows) - _AROUND_TOKENS)),
        Cell(min(last.column, max(columns) + _AROUND_TOKENS), min(last.row, max(rows) + _AROUND_TOKENS)),
    )
