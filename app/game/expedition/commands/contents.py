"""The GM's editor: an area's enemies and anomalies."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Note, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import Token
from app.game.characters.entities import Character, house_of
from app.game.characters.ready_sheets import STOCK_SHEETS
from app.game.expedition.commands.floor_plan import Dose, remove_foe
from app.game.expedition.messages import ExpeditionRefusal
from app.game.expedition.parties import Explorer
from app.game.expedition.world import Anomaly, FloorArea, Foe, Lurking, floor_of
from app.rules.derived import starting_bennies
from app.rules.sheet import Sheet
from app.rules.survival.bestiary import EXPLORERS, MUTANTS
from app.rules.survival.supplies import Illness, Percent, Taint
from app.rules.words import Refusal

SHEETS = {**EXPLORERS, **MUTANTS, **STOCK_SHEETS}


def ready_sheet(draft: Draft, name: str) -> Sheet:
    if name not in SHEETS:
        raise Refusal(Reason.NOT_FOUND)
    return replace(SHEETS[name], bennies=starting_bennies(SHEETS[name], house_of(draft.state)))


def rename(draft: Draft, character_id: str, name: str | None) -> None:
    """A character with a token takes its name from that."""
    bearers = draft.state.find(Character, character_id), draft.state.find(Token, character_id)
    draft.put(*(replace(bearer, name=name) for bearer in bearers if bearer and name))


def _warn_on_first_floor(draft: Draft, area: str) -> None:
    if floor_of(draft.state, area).number == 1:
        draft.warn(ExpeditionRefusal.FIRST_FLOOR)


class AddAnomaly(RefereedCommand):
    for_players = False
    type: Literal["add_anomaly"] = "add_anomaly"
    area: Reference
    name: Name

    def run(self, draft: Draft) -> Result:
        _warn_on_first_floor(draft, self.area)
        return {"anomaly": draft.add(Anomaly(id=draft.new_id(), area=self.area, name=self.name), limits.CONTENTS).id}


class RemoveAnomaly(Command):
    type: Literal["remove_anomaly"] = "remove_anomaly"
    anomaly: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Anomaly, self.anomaly))


class TaintFields(Command):
    dose: Dose | None = Field(None, description="Radiation for each portion.")
    glow: Dose | None = Field(None, description="Radiation for each hour carried.")
    illness: Illness | None = None
    raw_risk: Percent | None = Field(None, description="Per cent, as is `treated_risk`.")
    treated_risk: Percent | None = None

    def tainted(self, taint: Taint) -> Taint:
        return replace(taint, **{name: value for name in asdict(taint) if (value := getattr(self, name)) is not None})


class AddFoe(RefereedCommand, TaintFields):
    for_players = False
    type: Literal["add_foe"] = "add_foe"
    area: Reference
    name: Name = Field(description="What it looks like: players see this.")
    sheet: Name = Field(description="A ready sheet's English name.")
    species: OptionalName = Field("", description="Told on a raise. One roll identifies all of a species.")
    lore: Note = ""
    lurking: Lurking = Lurking.OPENLY
    count: Annotated[int, Field(ge=1, le=limits.CONTENTS)] = 1

    def run(self, draft: Draft) -> Result:
        area, sheet = draft.state.get(FloorArea, self.area).id, ready_sheet(draft, self.sheet)
        if self.lurking is not Lurking.OPENLY:
            _warn_on_first_floor(draft, area)
        ids = [draft.new_id() for _ in range(self.count)]
        for number, foe_id in enumerate(ids, 1):
            name = f"{self.name[: limits.NAME_LENGTH - 3]} {number}" if self.count > 1 else self.name
            foe = Foe(id=foe_id, area=area, species=self.species or self.name, lore=self.lore, lurking=self.lurking)
            foe = replace(foe, meat=self.tainted(foe.meat), wanted_name=self.name if self.count > 1 else "")
            draft.add(foe, limits.CONTENTS)
            draft.put(Character(id=foe_id, name=name, sheet=sheet, lasting=True))
        return {"foes": list(ids)}


class EditFoe(RefereedCommand, TaintFields):
    for_players = False
    type: Literal["edit_foe"] = "edit_foe"
    foe: Reference
    area: Reference | None = None
    name: Name | None = None
    species: Name | None = None
    lore: Note | None = None
    lurking: Lurking | None = None
    butchered: bool | None = None

    def run(self, draft: Draft) -> None:
        before = draft.state.get(Foe, self.foe)
        foe = self.applied_to(before, "area", "species", "lore", "lurking", "butchered")
        draft.state.get(FloorArea, foe.area)
        if (foe.area, foe.lurking) != (before.area, before.lurking) and foe.lurking is not Lurking.OPENLY:
            _warn_on_first_floor(draft, foe.area)
        if foe.area != before.area or before.lurking is Lurking.OPENLY:
            foe = replace(foe, stealth=None)
            _be_forgotten(draft, foe)
        if self.name and self.name != draft.state.get(Character, foe.id).name:
            foe = replace(foe, wanted_name="")
        draft.put(replace(foe, meat=self.tainted(foe.meat)))
        rename(draft, foe.id, self.name)


def _be_forgotten(draft: Draft, foe: Foe) -> None:
    """An ambush that is laid anew has not been spotted."""
    knowing = [explorer for explorer in draft.state.every(Explorer) if foe.id in explorer.spotted]
    draft.put(*(replace(one, spotted=tuple(seen for seen in one.spotted if seen != foe.id)) for one in knowing))


class RemoveFoe(Command):
    type: Literal["remove_foe"] = "remove_foe"
    foe: Reference

    def run(self, draft: Draft) -> None:
        remove_foe(draft, draft.state.get(Foe, self.foe))
