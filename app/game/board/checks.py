"""What the board's commands check first."""

from typing import TypeVar

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.game.board.entities import Drawing, Scene, Template
from app.grid.cells import Cell, Square
from app.rules.words import Refusal

Authored = TypeVar("Authored", Template, Drawing)


def add_own(draft: Draft, entity: Authored, limit: int = limits.THINGS) -> Authored:
    """Counts only the seat's own, as a limit on everyone's would betray hidden ones."""
    others = draft.state.by_id(type(entity), entity.group).values()
    if sum(other.author == entity.author for other in others) >= limit:
        raise Refusal(Reason.TOO_MANY, limit=limit)
    draft.put(entity)
    return entity


def check_on_board(scene: Scene, cell: Cell, size: int = 1) -> Square:
    if not scene.holds(Square(cell, size)):
        raise Refusal(Reason.OFF_BOARD, cell=cell.name if min(cell) >= 0 else "?")
    return Square(cell, size)
