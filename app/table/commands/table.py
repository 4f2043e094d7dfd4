"""The table as a whole: founding it, its settings, undo and redo."""

from typing import Literal

from app.table.blueprint import Blueprint
from app.table.commands.base import Command
from app.table.commands.fields import Name
from app.table.draft import Draft, World
from app.table.entities import Role, Seat, Settings
from app.table.fights import Fight
from app.table.log import Event, Line
from app.table.referee.fouls import Foul
from app.table.referee.steps import Agenda
from app.table.refusals import Reason, Refusal
from app.table.state import Change, Cursor, Edit, LinkOrder, Result


def found_table(name: str, blueprint: Blueprint, world: World) -> Change:
    """A table's first change, which can't be undone."""
    gm, spectators = (Seat(id=world.new_id(), name="", role=role) for role in (Role.GM, Role.SPECTATOR))
    scene = world.new_id()
    entities = [
        Settings(name=name, scene=scene),
        gm,
        spectators,
        *blueprint.built(scene, blueprint.title, world.new_id),
    ]
    return Change(
        number=1,
        seat=gm.id,
        command="found_table",
        edits=tuple(Edit(None, entity) for entity in entities),
        links=(LinkOrder(gm.id), LinkOrder(spectators.id)),
    )


class EditTable(Command):
    type: Literal["edit_table"] = "edit_table"
    name: Name | None = None
    paused: bool | None = None
    shared_sight: bool | None = None
    look_from_centre: bool | None = None
    bursts_on_centres: bool | None = None
    take_backs: bool | None = None
    referee: bool | None = None

    def run(self, draft: Draft) -> None:
        settings = draft.state.settings
        if self.paused not in (None, settings.paused):
            draft.log(Event.PAUSED if self.paused else Event.RESUMED)
        fields = ("name", "paused", "shared_sight", "look_from_centre", "bursts_on_centres", "take_backs", "referee")
        if self.referee is False and any(draft.state.every(Fight)):
            raise Refusal(Foul.NOT_IN_A_FIGHT)
        draft.put(self.applied_to(settings, *fields))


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
