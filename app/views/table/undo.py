"""What Undo and Redo would do for a seat."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State, Summary
from app.game.combat.commands.moves import retractable_move
from app.game.table.undo_summaries import label_of


class StepView(NamedTuple):
    id: str
    label: str
    subject: str
    author: str | None
    """None for the seat's own step, and empty for a GM with no name."""


class History(NamedTuple):
    can_undo: bool = False
    can_redo: bool = False
    to_undo: StepView | None = None
    to_redo: StepView | None = None


def step_view(summary: Summary | None, seat: Seat) -> StepView | None:
    if summary is None:
        return None
    author = None if summary.seat == seat.id else summary.author
    return StepView(summary.id, label_of(summary.command), summary.subject, author)


def history_of(state: State, seat: Seat, *, on_board: bool = True) -> History:
    if seat.role is not Role.GM:
        return History(on_board and retractable_move(state, seat.id) is not None)
    undo, redo, to_undo, to_redo = state.cursor
    return History(undo is not None, redo is not None, step_view(to_undo, seat), step_view(to_redo, seat))
