"""What Undo and Redo would do for a seat."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State, UndoSummary
from app.game.combat.commands.moves import retractable_move
from app.game.table.undo_summaries import label_of


class UndoStepView(NamedTuple):
    id: str
    label: str
    subject: str
    author: str | None
    """None for the seat's own step, and empty for a GM with no name."""


class UndoView(NamedTuple):
    can_undo: bool = False
    can_redo: bool = False
    to_undo: UndoStepView | None = None
    to_redo: UndoStepView | None = None


def step_view(summary: UndoSummary | None, seat: Seat) -> UndoStepView | None:
    if summary is None:
        return None
    author = None if summary.seat == seat.id else summary.author
    return UndoStepView(summary.id, label_of(summary.command), summary.subject, author)


def undo_view(state: State, seat: Seat, *, on_board: bool = True) -> UndoView:
    if seat.role is not Role.GM:
        return UndoView(on_board and retractable_move(state, seat.id) is not None)
    undo, redo, to_undo, to_redo = state.cursor
    return UndoView(undo is not None, redo is not None, step_view(to_undo, seat), step_view(to_redo, seat))
