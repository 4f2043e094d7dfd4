"""Putting powers on a sheet, and the powers that a GM makes."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName, Reference, blank_as_none
from app.game.characters.edit_log import edit_sheet
from app.game.characters.editing import own_character
from app.game.characters.entities import house_of
from app.game.characters.own_entries import own_entries
from app.game.characters.sheets import editable
from app.rules.catalogue.powers import power_named, use_named
from app.rules.figures.powers import POWERS_KNOWN
from app.rules.names import key
from app.rules.powers.casting import NoCasting
from app.rules.powers.parts import Power
from app.rules.powers.points import points_left, with_most_points, with_points_left
from app.rules.sheet import Sheet
from app.rules.words import Refusal

MOST_POWERS = 60
Points = Annotated[Annotated[int, Field(ge=0, le=999)] | None, BeforeValidator(blank_as_none)]


def may_learn(sheet: Sheet) -> bool:
    return len(sheet.powers) < sheet.figure(POWERS_KNOWN)


class SetPower(Command):
    """Adds a power by its name, or changes its trapping. On a locked sheet, only as many as its Edges give."""

    for_players = True
    type: Literal["set_power"] = "set_power"
    character: Reference
    name: Name
    trapping: OptionalName = ""

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        sheet, power = character.sheet, replace(self._meant(draft, character.sheet), trapping=self.trapping)
        is_known = any(other.name == power.name for other in sheet.powers)
        if is_known:
            editable(draft, character.id)
        elif not (draft.is_gm or character.unlocked):
            self._check_learning(sheet, power)
        elif len(sheet.powers) >= MOST_POWERS:
            raise Refusal(NoCasting.NO_ROOM, limit=MOST_POWERS)
        powers = tuple(power if other.name == power.name else other for other in sheet.powers)
        edit_sheet(draft, character.id, replace(sheet, powers=powers if is_known else (*powers, power)))

    def _meant(self, draft: Draft, sheet: Sheet) -> Power:
        own = (entry.power for entry in own_entries(draft.state, draft.seat) if entry.power)
        named = (power for power in (*sheet.powers, *own) if key(power.name) == key(self.name))
        if (power := next(named, None) or power_named(self.name, house_of(draft.state).edition)) is None:
            raise Refusal(NoCasting.NOT_A_POWER, name=self.name)
        return power

    def _check_learning(self, sheet: Sheet, power: Power) -> None:
        if not may_learn(sheet):
            raise Refusal(NoCasting.NO_ROOM, limit=sheet.figure(POWERS_KNOWN))
        if power.rank > sheet.ledger.rank:
            raise Refusal(NoCasting.RANK_TOO_LOW, term=power.rank.term)


class RemovePower(Command):
    for_players = True
    type: Literal["remove_power"] = "remove_power"
    character: Reference
    name: Name

    def run(self, draft: Draft) -> None:
        sheet = editable(draft, self.character).sheet
        if (found := use_named(sheet.powers, self.name)) is None:
            raise Refusal(NoCasting.UNKNOWN_POWER, name=self.name)
        edit_sheet(draft, self.character, replace(sheet, powers=tuple(one for one in sheet.powers if one != found[0])))


class SetPowerPoints(Command):
    for_players = True
    type: Literal["set_power_points"] = "set_power_points"
    character: Reference
    left: Points = None
    most: Points = Field(None, description="Whatever the sheet's Edges give.")

    def run(self, draft: Draft) -> None:
        sheet = editable(draft, self.character).sheet
        sheet = sheet if self.most is None else with_most_points(sheet, self.most)
        edit_sheet(
            draft, self.character, with_points_left(sheet, points_left(sheet) if self.left is None else self.left)
        )
