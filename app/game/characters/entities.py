"""Characters, and the house rules that they are played under."""

from dataclasses import replace
from enum import StrEnum
from functools import cache

from app.engine.entities import Entity, Id, entity
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Look, Status, Token
from app.rules.conditions import effect_for, with_condition, without_condition
from app.rules.derived import TOKEN_SIZES, starting_bennies
from app.rules.editions.skills import suited_to
from app.rules.fighters import BLANK_EXTRA, BLANK_HERO
from app.rules.house import House, Ruleset
from app.rules.sheet import Condition, Health, Posture, Sheet

_CONDITIONS = {Status(condition.value): condition for condition in Condition}
_SHEET_STATUSES = frozenset((Status.SHAKEN, Status.WOUNDED, Status.PRONE, Status.CROUCHED, Status.DOWN, *_CONDITIONS))
_POSTURES = {Status.PRONE: Posture.PRONE, Status.CROUCHED: Posture.CROUCHED}


@entity("HouseRules")
class HouseRules(Entity):
    id: Id = "house"
    house: House = House()


class Roster(StrEnum):
    PARTY = "party"
    CAST = "cast"


@entity("Character")
class Character(Entity):
    """It shares its id with its token, if it has one, and then takes its name and owner from it."""

    name: str
    sheet: Sheet
    owner: Id | None = None
    name_known: bool = True
    open: bool = False
    """Whoever sees the character may read its sheet and its dice."""
    unlocked: bool = False
    """Its player may edit the sheet."""
    lasting: bool = False
    """It outlives its token."""
    watchers: tuple[Id, ...] = ()
    """The seats, besides its owner's, that see it while it has no token. A hero's also read its open sheet."""
    horrors_faced: tuple[str, ...] = ()
    """The creatures with Fear that it has seen, and their kinds."""
    roster: Roster | None = None
    """The list that a lasting character is on, unless an expedition keeps it."""
    look: Look = Look()
    """While it has no token. Read it with `look_of`."""

    def is_played_by(self, seat: Seat) -> bool:
        return seat.role is Role.GM or self.owner == seat.id

    def sheet_for(self, seat: Seat) -> Sheet:
        """What a leader lends it would betray that leader to anyone but its own player."""
        return self.sheet if self.is_played_by(seat) else without_leadership(self.sheet)

    @property
    def is_on_expedition(self) -> bool:
        """An explorer or a foe, whom the expedition adds, places and removes."""
        return self.lasting and self.roster is None

    @property
    def readers(self) -> tuple[Id, ...] | None:
        """Besides the GMs; None is everyone."""
        return None if self.open else (self.owner,) if self.owner else ()


def without_leadership(sheet: Sheet) -> Sheet:
    own = tuple(effect for effect in sheet.effects if effect.leader is None)
    return sheet if own == sheet.effects else replace(sheet, effects=own)


def house_of(state: State) -> House:
    return (state.find(HouseRules, HouseRules.id) or HouseRules).house


@cache
def _blank_sheet(ruleset: Ruleset, is_hero: bool) -> Sheet:
    return suited_to(BLANK_HERO if is_hero else BLANK_EXTRA, House(ruleset=ruleset))


def character_of(state: State, character_id: str) -> Character:
    """A token that was never given a sheet counts as an average fighter."""
    if found := state.find(Character, character_id):
        return found
    token = state.get(Token, character_id)
    return character_for_token(token, sheet_of(state, token.id), is_open=bool(token.owner))


@cached()
def _stand_in_sheet(state: State, is_hero: bool, size: int, statuses: tuple[Status, ...]) -> Sheet:
    house = house_of(state)
    sheet = replace(_blank_sheet(house.ruleset, is_hero), size=TOKEN_SIZES[size - 1])
    for status in statuses:
        if status in sheet_statuses(house):
            sheet = with_status(sheet, status, True, house)
    return replace(sheet, bennies=starting_bennies(sheet, house))


def exists(state: State, character_id: str) -> bool:
    return bool(state.find(Character, character_id) or state.find(Token, character_id))


def is_in_play(state: State, character_id: str) -> bool:
    """On a map or an expedition. A hero with no token exists, but takes no part in a fight."""
    character = state.find(Character, character_id)
    return bool(state.find(Token, character_id) or (character and character.roster is None))


def sheet_of(state: State, character_id: str) -> Sheet:
    if found := state.find(Character, character_id):
        return found.sheet
    token = state.get(Token, character_id)
    return _stand_in_sheet(state, bool(token.owner), token.size, token.statuses)


def character_for_token(token: Token, sheet: Sheet, *, is_open: bool) -> Character:
    return Character(
        id=token.id, name=token.name, owner=token.owner, name_known=token.name_known, sheet=sheet, open=is_open
    )


def as_it_appears(state: State, token: Token, seat: Seat) -> Sheet:
    """A closed sheet is taken for an average one, with what shows: posture, marks, and what is in hand."""
    character = character_of(state, token.id)
    sheet = character.sheet
    if character.open or character.is_played_by(seat):
        return character.sheet_for(seat)
    shown = (item for item in sheet.ready if item.hands or item.weapons)
    return replace(
        BLANK_EXTRA,
        size=TOKEN_SIZES[token.size - 1],
        gear=tuple(replace(item, count=1, bonuses=()) for item in shown),
        hands=sheet.hands,
        shaken=sheet.shaken,
        posture=sheet.posture,
        effects=tuple(replace(effect, holder=None) for effect in sheet.effects if effect.condition),
        health=Health.FIT if sheet.is_fit else Health.INCAPACITATED,
    )


def sheet_statuses(house: House, sheet: Sheet | None = None) -> frozenset[Status]:
    """The marks that a token takes from its sheet. Under house rules Bound is a mere mark, until a power binds."""
    is_condition = house.ruleset.is_by_the_book or (sheet and effect_for(sheet, Condition.BOUND))
    return _SHEET_STATUSES if is_condition else _SHEET_STATUSES - {Status.BOUND}


def statuses_of(sheet: Sheet) -> set[Status]:
    if not sheet.is_fit:
        return {Status.DOWN}
    marks = {Status.SHAKEN: sheet.shaken, Status.WOUNDED: sheet.wounds > 0}
    marks |= {status: sheet.posture is posture for status, posture in _POSTURES.items()}
    marks |= {Status(effect.condition.value): True for effect in sheet.effects if effect.condition}
    return {status for status, is_on in marks.items() if is_on}


def with_status(sheet: Sheet, status: Status, on: bool, house: House) -> Sheet:
    if condition := _CONDITIONS.get(status):
        return with_condition(sheet, condition, house) if on else without_condition(sheet, condition)
    match status:
        case Status.SHAKEN:
            return replace(sheet, shaken=on)
        case Status.WOUNDED:
            return replace(sheet, wounds=max(1, sheet.wounds) if on else 0)
        case Status.DOWN if on == sheet.is_fit:
            return replace(sheet, health=Health.INCAPACITATED if on else Health.FIT)
        case Status.PRONE | Status.CROUCHED if on or sheet.posture is _POSTURES[status]:
            return replace(sheet, posture=_POSTURES[status] if on else Posture.STANDING)
    return sheet
