"""The GM's editor: floors, areas and passages."""

from dataclasses import replace
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Note, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import Scene, Token
from app.game.board.losses import Loss, ask_first, counted, named
from app.game.characters.entities import Character, HouseRules, house_of
from app.game.characters.house_rules import with_setting
from app.game.expedition.context import rulings_of
from app.game.expedition.messages import ExpeditionRefusal
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.world import (
    Anomaly,
    EditorSelection,
    Expedition,
    Floor,
    FloorArea,
    Foe,
    LooseItem,
    Passage,
    Slot,
    floors_of,
    passages_of,
)
from app.rules.house import EARLIER_ARENA, House
from app.rules.survival.rulings import SURVIVAL_HOUSE
from app.rules.words import Refusal

Dose = Annotated[int, Field(ge=0, le=999)]


class StartExpedition(ConfirmableCommand):
    """With one empty floor. It sets the table's house rules to those of survival."""

    type: Literal["start_expedition"] = "start_expedition"

    def run(self, draft: Draft) -> Result:
        if draft.state.by_id(Expedition):
            raise Refusal(ExpeditionRefusal.ALREADY_STARTED)
        if house_of(draft.state) not in (House(), EARLIER_ARENA, SURVIVAL_HOUSE):
            ask_first(draft, Loss.REPLACES_RULES)
        draft.put(Expedition(), HouseRules(house=SURVIVAL_HOUSE))
        return AddFloor().run(draft)


class SetRuling(Command):
    type: Literal["set_ruling"] = "set_ruling"
    rule: Reference
    value: bool | float | Reference

    def run(self, draft: Draft) -> None:
        draft.put(Expedition(rulings=with_setting(rulings_of(draft.state), self.rule, self.value)))


class ResetRulings(ConfirmableCommand):
    """The house rules too."""

    type: Literal["reset_rulings"] = "reset_rulings"

    def run(self, draft: Draft) -> None:
        if (draft.state.get(Expedition, Expedition.id), house_of(draft.state)) != (Expedition(), SURVIVAL_HOUSE):
            ask_first(draft, Loss.REPLACES_RULES)
        draft.put(Expedition(), HouseRules(house=SURVIVAL_HOUSE))


class AddFloor(Command):
    type: Literal["add_floor"] = "add_floor"
    name: OptionalName = ""

    def run(self, draft: Draft) -> Result:
        draft.state.get(Expedition, Expedition.id)
        number = len(draft.state.by_id(Floor)) + 1
        floor = draft.add(Floor(id=draft.new_id(), number=number, name=self.name), limits.FLOORS)
        draft.put(EditorSelection(id=draft.seat.id, floor=floor.id))
        return {"floor": floor.id}


class EditFloor(Command):
    type: Literal["edit_floor"] = "edit_floor"
    floor: Reference
    name: OptionalName

    def run(self, draft: Draft) -> None:
        draft.put(self.applied_to(draft.state.get(Floor, self.floor), "name"))


class RemoveFloor(ConfirmableCommand):
    type: Literal["remove_floor"] = "remove_floor"
    floor: Reference

    def run(self, draft: Draft) -> None:
        floor = draft.state.get(Floor, self.floor)
        if areas := [area for area in draft.state.every(FloorArea) if area.floor == floor.id]:
            losses = [*named(Loss.AREAS, (area.name for area in areas)), *_clear_areas(draft, areas)]
            ask_first(draft, Loss.REMOVES_EXPEDITION_FLOOR, losses, number=floor.number)
        draft.remove(floor)
        draft.put(*(replace(floor, number=number) for number, floor in enumerate(floors_of(draft.state), 1)))


class OpenArea(Command):
    """In the editor: an area, or a floor with nothing picked."""

    undoable = False
    type: Literal["open_area"] = "open_area"
    area: Reference = ""
    floor: Reference = ""

    def run(self, draft: Draft) -> None:
        floor = draft.state.get(FloorArea, self.area).floor if self.area else draft.state.get(Floor, self.floor).id
        draft.put(EditorSelection(id=draft.seat.id, floor=floor, area=self.area or None))


def _taken_slots(draft: Draft, floor: str) -> dict[tuple[int, int], str]:
    return {(area.column, area.row): area.id for area in draft.state.every(FloorArea) if area.floor == floor}


def _check_slot(draft: Draft, area: FloorArea) -> FloorArea:
    if _taken_slots(draft, area.floor).get((area.column, area.row), area.id) != area.id:
        raise Refusal(ExpeditionRefusal.SLOT_TAKEN)
    return area


class AddArea(Command):
    type: Literal["add_area"] = "add_area"
    floor: Reference
    name: Name
    column: Slot | None = None
    row: Slot | None = None
    joined_to: Reference = Field("", description="An area to put it beside, with a passage between them.")

    def run(self, draft: Draft) -> Result:
        floor = draft.state.get(Floor, self.floor).id
        column, row = self._free_slot(draft)
        area = FloorArea(id=draft.new_id(), floor=floor, name=self.name, column=column, row=row)
        draft.add(_check_slot(draft, self.applied_to(area, "column", "row")), limits.AREAS)
        if self.joined_to:
            AddPassage(area=self.joined_to, to=area.id).run(draft)
        draft.put(EditorSelection(id=draft.seat.id, floor=floor, area=area.id))
        return {"area": area.id}

    def _free_slot(self, draft: Draft) -> tuple[int, int]:
        beside = draft.state.find(FloorArea, self.joined_to)
        column, row = (beside.column, beside.row) if beside else (0, 0)
        free = set(product(range(limits.PLAN_SIDE), range(limits.PLAN_SIDE))) - set(_taken_slots(draft, self.floor))
        return min(free, key=lambda slot: ((slot[0] - column) ** 2 + (slot[1] - row) ** 2, -slot[0], -slot[1]))


class EditArea(Command):
    type: Literal["edit_area"] = "edit_area"
    area: Reference
    name: Name | None = None
    description: Note | None = None
    notes: Note | None = None
    radiation: Dose | None = None
    column: Slot | None = None
    row: Slot | None = None
    scene: Reference | None = Field(None, description="Empty for none.")

    def run(self, draft: Draft) -> None:
        area = draft.state.get(FloorArea, self.area)
        area = self.applied_to(area, "name", "description", "notes", "radiation", "column", "row")
        if self.scene is not None:
            area = replace(area, scene=draft.state.get(Scene, self.scene).id if self.scene else None)
        draft.put(_check_slot(draft, area))


def remove_foe(draft: Draft, foe: Foe) -> None:
    draft.remove(foe, draft.state.find(Character, foe.id), draft.state.find(Token, foe.id))


class RemoveArea(ConfirmableCommand):
    type: Literal["remove_area"] = "remove_area"
    area: Reference

    def run(self, draft: Draft) -> None:
        area = draft.state.get(FloorArea, self.area)
        if losses := _clear_areas(draft, [area]):
            ask_first(draft, Loss.REMOVES_NAMED, losses, name=area.name)


def _clear_areas(draft: Draft, areas: list[FloorArea]) -> list[Refusal]:
    """Removes them with their contents, and says what those were."""
    state, ids = draft.state, {area.id for area in areas}
    if parties := [party for party in state.every(Party) if party.area in ids]:
        inside = (state.get(Character, key).name for party in parties for key in state.by_id(Explorer, party.id))
        raise Refusal(ExpeditionRefusal.AREA_IN_USE, *named(Loss.EXPLORERS, inside))
    foes = [foe for foe in state.every(Foe) if foe.area in ids]
    anomalies = [anomaly for anomaly in state.every(Anomaly) if anomaly.area in ids]
    things = [thing for area in areas for thing in state.by_id(LooseItem, area.id).values()]
    passages = [passage for passage in state.every(Passage) if not ids.isdisjoint(passage.ends)]
    for foe in foes:
        remove_foe(draft, foe)
    draft.remove(*areas, *anomalies, *things, *passages)
    return [
        *named(Loss.FOES, (state.get(Character, foe.id).name for foe in foes)),
        *named(Loss.ANOMALIES, (anomaly.name for anomaly in anomalies)),
        *named(Loss.THINGS, sorted(thing.item.name for thing in things)),
        *counted(Loss.PASSAGES, len(passages)),
        *([Refusal(Loss.NOTES)] if any(area.description or area.notes for area in areas) else []),
    ]


class AddPassage(Command):
    """One to a later floor completes this floor for whoever takes it."""

    type: Literal["add_passage"] = "add_passage"
    area: Reference
    to: Reference
    name: OptionalName = ""
    name_back: OptionalName = ""
    locked: bool = False

    def run(self, draft: Draft) -> Result:
        ends = draft.state.get(FloorArea, self.area).id, draft.state.get(FloorArea, self.to).id
        if self.area == self.to:
            raise Refusal(ExpeditionRefusal.SAME_AREA)
        if any(self.to in passage.ends for passage in passages_of(draft.state, self.area)):
            raise Refusal(ExpeditionRefusal.ALREADY_JOINED)
        if any(len(passages_of(draft.state, end)) >= limits.EXITS for end in ends):
            raise Refusal(Reason.TOO_MANY, limit=limits.EXITS)
        passage = Passage(id=draft.new_id(), ends=ends, names=(self.name, self.name_back), locked=self.locked)
        draft.put(passage)
        return {"passage": passage.id}


class EditPassage(Command):
    type: Literal["edit_passage"] = "edit_passage"
    passage: Reference
    area: Reference = Field("", description="The end from which it has this name.")
    name: OptionalName | None = None
    locked: bool | None = None

    def run(self, draft: Draft) -> None:
        passage = self.applied_to(draft.state.get(Passage, self.passage), "locked")
        if self.name is not None:
            if self.area not in passage.ends:
                raise Refusal(Reason.NOT_FOUND)
            first, second = (self.name if end == self.area else passage.name_at(end) for end in passage.ends)
            passage = replace(passage, names=(first, second))
        draft.put(passage)


class RemovePassage(Command):
    type: Literal["remove_passage"] = "remove_passage"
    passage: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Passage, self.passage))
