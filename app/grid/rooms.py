"""The walled room around a cell."""

from app.grid.cells import UNIT, Cell, Cells, Square
from app.grid.layout import Layout
from app.grid.steps import Steps
from app.grid.walls import Barrier, WallKind


def reachable(layout: Layout, start: Cell, within: int | None = None) -> Cells:
    """Every cell that a small token can walk to, staying `within` that many cells if given."""
    steps = Steps(layout, layout.box if within is None else Square(start).box.grown(within * UNIT))
    reached = front = steps.bit(start)
    while front:
        arrivals = 0
        for direction, possible in steps.possible.items():
            arrivals |= steps.moved(front & possible, direction)
        front = arrivals & ~reached
        reached |= front
    return frozenset(steps.cells(reached))


def room_around(layout: Layout, cell: Cell) -> Cells:
    """Doors and curtains bound a room even when open; low walls don't."""
    bounds = [Barrier(barrier.segment) for barrier in layout.barriers if barrier.kind is not WallKind.LOW]
    return reachable(Layout(layout.columns, layout.rows, bounds), cell)
