"""The table as a whole: founding it, and its settings."""

from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Dependencies, Draft
from app.engine.fields import Name
from app.engine.log import Event
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.settings import Settings, WeightUnit
from app.engine.state import Change, Edit, LinkChange
from app.game.board.blueprint import Blueprint
from app.game.characters.entities import HouseRules
from app.game.combat.entities import Fight
from app.rules.house import Ruleset
from app.rules.rulesets import RULESETS
from app.rules.words import Refusal


def found_table(
    name: str, blueprint: Blueprint, dependencies: Dependencies, ruleset: Ruleset = Ruleset.ARENA
) -> Change:
    """A table's first change, which can't be undone."""
    gm, spectators = (Seat(id=dependencies.new_id(), name="", role=role) for role in (Role.GM, Role.SPECTATOR))
    scene = dependencies.new_id()
    entities = [
        Settings(name=name, scene=scene),
        *[HouseRules(house=RULESETS[ruleset])] * (ruleset is not Ruleset.ARENA),
        gm,
        spectators,
        *blueprint.built(scene, blueprint.title, dependencies.new_id),
    ]
    return Change(
        number=1,
        seat=gm.id,
        command="found_table",
        edits=tuple(Edit(None, entity) for entity in entities),
        links=(LinkChange(gm.id), LinkChange(spectators.id)),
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
    weight_unit: WeightUnit | None = None

    def run(self, draft: Draft) -> None:
        settings = draft.state.settings
        if self.paused not in (None, settings.paused):
            draft.log(Event.PAUSED if self.paused else Event.RESUMED)
        fields = ("name", "paused", "shared_sight", "look_from_centre", "bursts_on_centres", "take_backs", "referee")
        if self.referee is False and any(draft.state.every(Fight)):
            raise Refusal(Reason.NOT_IN_A_FIGHT)
        draft.put(self.applied_to(settings, *fields, "weight_unit"))
