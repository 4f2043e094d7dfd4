"""The table as a whole: founding it, and its settings."""

from typing import Literal

from app.table.blueprint import Blueprint
from app.table.commands.base import Command
from app.table.commands.fields import Name
from app.table.draft import Draft, World
from app.table.entities import Role, Seat, Settings
from app.table.fights import Fight
from app.table.log import Event
from app.table.referee.fouls import Foul
from app.table.refusals import Refusal
from app.table.state import Change, Edit, LinkOrder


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
