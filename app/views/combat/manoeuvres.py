"""Tests, Support, grappling and pushing as the card offers them, and what else a fighter's state lets them do."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.entities import Status, Token
from app.game.board.occupancy import within
from app.game.characters.entities import as_it_appears, character_of, house_of, sheet_of
from app.game.combat.checks import Check
from app.game.combat.commands.manoeuvres import MANOEUVRES, MakeTest, Manoeuvre, Support
from app.game.combat.conditions.grappling import holder_of
from app.game.combat.conditions.healing import needs_reviving
from app.game.combat.contests import Contest
from app.game.combat.entities import Action, are_enemies, fight_around
from app.game.combat.sightlines import are_adjacent
from app.grid.cells import distance
from app.rules import conditions, traits
from app.rules.conditions.contests import ContestRoll, opposed_odds
from app.rules.conditions.healing import fresh_wounds
from app.rules.dice import Attempt, dice_rules
from app.rules.editions.skills import skills_of
from app.rules.figures.conditions import DRINKS_COURAGE, TIPSY
from app.rules.figures.monsters import BURROWING, SWIMS
from app.rules.monsters.movement import has_flight, is_in_water, is_underground
from app.rules.odds import Odds, odds_of
from app.views.board.pieces import TokenFace, token_view
from app.vision.knowledge import Knowledge

ON_THE_CARD = {key: kind for key, kind in MANOEUVRES.items() if kind.action is not Action.CRUSH}
_LISTED = 12
_USUAL_TESTS = (traits.TAUNT, traits.INTIMIDATION, traits.ATHLETICS, traits.FIGHTING)


class ManoeuvreView(NamedTuple):
    command: Manoeuvre
    attempt: Attempt
    target_number: int | None
    resisted_with: str
    odds: Odds
    is_guess: bool
    skills: tuple[str, ...]
    """Those that it may be made with, where there is a choice."""
    helped: tuple[str, ...]
    may_feint: bool
    may_knock_prone: bool


def manoeuvres_at(state: State, token: Token, other: Token) -> tuple[Action, ...]:
    """Those that the card lists for this target."""
    kinds = (kind for kind in ON_THE_CARD.values() if kind.is_in(house_of(state)))
    return tuple(kind.action for kind in kinds if kind is not Support or not are_enemies(token, other))


def manoeuvre_view(draft: Draft, how: str, fields: Mapping[str, str]) -> ManoeuvreView:
    command = ON_THE_CARD[how].model_validate({name: value for name, value in fields.items() if value != ""})
    may_feint = isinstance(command, MakeTest) and command.may_feint(draft)
    if isinstance(command, MakeTest) and not may_feint:
        command = command.model_copy(update={"feint": False})
    state, house, check, other = draft.state, house_of(draft.state), command.preview(draft), command.foe(draft)
    if not isinstance(check, Check):
        raise TypeError("the card shows only what is rolled")
    contest, character = check.then if isinstance(check.then, Contest) else None, character_of(state, other.id)
    if contest:
        effort = ContestRoll(contest.resisted_with, contest.resistance, contest.subjects)
        resistance = effort.attempt(as_it_appears(state, other, draft.seat), house)
        odds = opposed_odds(check.attempt, resistance, dice_rules(house))
    else:
        odds = odds_of(check.attempt, check.target or 0, dice_rules(house))
    own = [trait.name for trait in command.sheet(draft).traits if trait.name not in traits.ATTRIBUTES]
    has_choice = isinstance(command, MakeTest | Support) and house.is_adventure
    return ManoeuvreView(
        command=command,
        attempt=check.attempt,
        target_number=check.target,
        resisted_with=resistance.trait if contest else "",
        odds=odds,
        is_guess=bool(contest) and not (character.open or character.is_played_by(draft.seat)),
        skills=tuple(dict.fromkeys((*_USUAL_TESTS, *own))) if has_choice else (),
        helped=tuple(dict.fromkeys((*skills_of(house), *own, *traits.ATTRIBUTES)))
        if isinstance(command, Support)
        else (),
        may_feint=may_feint,
        may_knock_prone=command.action is Action.PUSH and not house.is_adventure,
    )


class FlightView(NamedTuple):
    height: int
    is_aloft: bool


class Predicament(NamedTuple):
    """What one's own fighter is in, and the buttons that come with it."""

    conditions: tuple[str, ...]
    may_escape: bool
    held: tuple[TokenFace, ...]
    may_drink: bool
    may_swim: bool
    is_in_water: bool
    may_burrow: bool
    flight: FlightView | None
    """If it has Flight, or is in the air."""
    allies: tuple[TokenFace, ...]
    """Those whom it could Support."""
    wounded: tuple[TokenFace, ...]
    """Those whom it could treat, out of a fight."""


def _needs_a_healer(state: State, known: Knowledge, token: Token) -> bool:
    character = character_of(state, token.id)
    if character.open or character.is_played_by(known.seat):
        return bool(fresh_wounds(character.sheet)) or needs_reviving(character.sheet, house_of(state))
    return bool({Status.WOUNDED, Status.DOWN}.intersection(token.statuses))


def predicament_of(state: State, known: Knowledge, token: Token) -> Predicament:
    sheet, layout = sheet_of(state, token.id), known.known_map.layout

    def nearest_first(tokens: Iterable[Token]) -> list[Token]:
        return sorted(tokens, key=lambda other: (distance(other.square, token.square), other.cell, other.id))

    around = nearest_first(within(known.tokens.values(), token.square))
    beside = [one for one in around if one.id == token.id or are_adjacent(layout, one.square, token.square)]
    may_treat, may_support = sheet.is_fit and not fight_around(state, token.id), Support.is_in(house_of(state))
    allies = (
        one
        for one in known.tokens.values()
        if one.side is token.side and one.id != token.id and Status.DOWN not in one.statuses
    )

    def faces(tokens: Iterable[Token]) -> tuple[TokenFace, ...]:
        return tuple(token_view(one, known.controls(one)).face for one in islice(tokens, _LISTED))

    return Predicament(
        conditions=tuple(
            dict.fromkeys(conditions.NAMES[effect.condition] for effect in sheet.effects if effect.condition)
        ),
        may_escape=conditions.restraint_on(sheet) is not None,
        held=faces(one for one in beside if holder_of(state, one.id) == token.id),
        may_drink=sheet.figure(DRINKS_COURAGE) > 0 and not sheet.figure(TIPSY),
        may_swim=sheet.figure(SWIMS) > 0,
        is_in_water=is_in_water(sheet),
        flight=FlightView(token.height, token.is_aloft) if token.is_aloft or has_flight(sheet) else None,
        may_burrow=sheet.figure(BURROWING) > 0 and conditions.may_move(sheet) and not is_underground(sheet),
        allies=faces(nearest_first(allies) if may_support else ()),
        wounded=faces(one for one in beside if may_treat and _needs_a_healer(state, known, one)),
    )
