"""Undo and redo, which reverse stored changes and run no command again."""

from typing import Literal

from app.table.commands.base import Command
from app.table.draft import Draft
from app.table.entities import Seat
from app.table.fights import Fight
from app.table.log import Event, Line
from app.table.referee.steps import Agenda
from app.table.refusals import Reason, Refusal
from app.table.state import Change, Cursor, Edit, LinkOrder, Result


class Undo(Command):
    type: Literal["undo"] = "undo"

    def run(self, draft: Draft) -> Result:
        change = _reverse(draft, draft.state.cursor.undo, Reason.NOTHING_TO_UNDO)
        _own_up(draft, change)
        draft.cursor = Cursor(undo=change.cursor_before.undo, redo=draft.number)
        return {"undone": change.result.get("redone", change.command)}


class Redo(Command):
    type: Literal["redo"] = "redo"

    def run(self, draft: Draft) -> Result:
        undoing = _reverse(draft, draft.state.cursor.redo, Reason.NOTHING_TO_REDO)
        draft.cursor = Cursor(undo=draft.number, redo=undoing.cursor_before.redo)
        if undoing.result["undone"] == "remove_seat":
            draft.links += [
                LinkOrder(edit.subject.id, issue=False) for edit in draft.edits if type(edit.subject) is Seat
            ]
        return {"redone": undoing.result["undone"]}


def _own_up(draft: Draft, change: Change) -> None:
    """Those who saw a roll, or a move in a fight, are told that it was taken back."""
    lines = [line for before, line in change.edits if before is None and isinstance(line, Line) and line.report]
    if lines or any(isinstance(edit.subject, Fight | Agenda) for edit in change.edits):
        is_public = any(line.witnesses is None for line in lines)
        seats = {seat for line in lines for seat in line.witnesses or ()}.union(
            change.walk.witnesses if change.walk else ()
        )
        draft.log(Event.UNDONE, witnesses=None if is_public else sorted(seats))


def _reverse(draft: Draft, number: int | None, otherwise: Reason) -> Change:
    if number is None:
        raise Refusal(otherwise)
    change = draft.world.recall(number)
    draft.apply(
        Edit(draft.state.find(type(edit.subject), edit.subject.id), edit.before)
        for edit in change.edits
        if edit.before or draft.state.find(type(edit.subject), edit.subject.id)
    )
    if draft.state.find(Seat, draft.seat.id) is None:
        raise Refusal(Reason.OWN_SEAT)
    return change
