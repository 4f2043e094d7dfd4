"""What maps made of whole cells have in common: rock around the floor, and doors that fill a cell."""

from collections.abc import Callable

from app.engine.refusals import Reason
from app.game.board.blueprint import Blueprint, WallPlan, check_size
from app.grid.cells import SIDES, Cell, Cells, rectangle
from app.grid.walls import WallKind, edge
from app.rules.words import Refusal


def carved(columns: int, rows: int, floor: Cells) -> Blueprint:
    if not floor:
        raise Refusal(Reason.NO_FLOOR)
    check_size(columns, rows)
    return Blueprint(columns, rows, rock=frozenset(rectangle(Cell(0, 0), Cell(columns - 1, rows - 1))) - floor)


def door_in(
    cell: Cell, floor: Cells, roominess: Callable[[Cell], int], kind: WallKind = WallKind.DOOR, *, locked: bool = False
) -> WallPlan:
    """On the cell's edge that faces the room."""

    def suitability(side: tuple[int, int]) -> tuple[bool, int, bool, int]:
        x, y = side
        jambs = sum(cell.shifted(*flank) not in floor for flank in ((y, x), (-y, -x)))
        return cell.shifted(x, y) in floor, jambs, cell.shifted(-x, -y) in floor, roominess(cell.shifted(x, y))

    return WallPlan(edge(cell, max(SIDES, key=suitability)), kind, locked)
