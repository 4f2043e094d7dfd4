"""Dice, shots and outcomes to play on the page.

They are made of two views alone, so they can tell a seat nothing that its log and its board don't.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from app.engine.log import Event
from app.game.board.entities import Status
from app.game.characters.outcomes import OutcomeMessage
from app.game.combat.attacks import AttackMessage
from app.game.combat.harm import HarmMessage
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.strikes.results import StrikeMessage
from app.game.table.dice import DiceMessage
from app.grid.cells import Square, distance
from app.rules.dice import Roll
from app.views.board.pieces import TemplateView, TokenView
from app.views.table.panels import LineView
from app.views.table.reports import ReportView
from app.views.whole import View

MOST_ROLLS = 2
"""Shown die by die. Of more, only the names and totals are shown."""
MOST_EFFECTS = 12
"""Of each kind, for one change."""

_STRIKES = {
    message.value
    for message in (
        AttackMessage.ATTACKS,
        AttackMessage.FREE_ATTACK,
        AttackMessage.FIRST_STRIKE,
        AttackMessage.COUNTERATTACK,
        StrikeMessage.AGAINST,
        StrikeMessage.BYSTANDER,
    )
}
_AIMED = {*_STRIKES, PowerMessage.CASTS_AT.value}
_SECRET_ROLLS = {DiceMessage.ROLLS_IN_SECRET.value, DiceMessage.ROLLS_IN_A_WHISPER.value}
_FAILURES = {
    outcome.code for outcome in (OutcomeMessage.FAILURE, OutcomeMessage.SNAKE_EYES, OutcomeMessage.CRITICAL_FAILURE)
}


class Harm(StrEnum):
    """From the least to the worst."""

    MISS = "miss"
    NO_EFFECT = "no_effect"
    SOAKED = "soaked"
    SHAKEN = "shaken"
    WOUNDED = "wounded"
    DOWN = "down"

    @property
    def hurts(self) -> bool:
        return self in (Harm.SHAKEN, Harm.WOUNDED, Harm.DOWN)


class ThrownDice(NamedTuple):
    roll: Roll
    name: str | None
    """Of whoever rolled, or whoever the damage is to."""
    is_damage: bool
    has_failed: bool
    is_silent: bool
    """A secret roll: the others might hear this reader's speakers."""


class Shot(NamedTuple):
    start: Square
    end: Square
    is_power: bool

    @property
    def is_melee(self) -> bool:
        return not (self.is_power or distance(self.start, self.end))


class RisingOutcome(NamedTuple):
    square: Square
    harm: Harm
    wounds: int = 0
    """0 also where the reader's board doesn't count them."""


class Effects(NamedTuple):
    rolls: tuple[ThrownDice, ...] = ()
    shots: tuple[Shot, ...] = ()
    blasts: tuple[TemplateView, ...] = ()
    outcomes: tuple[RisingOutcome, ...] = ()
    dealt: tuple[str, ...] = ()
    """The tokens that have a new card."""

    @property
    def is_crowded(self) -> bool:
        return len(self.rolls) > MOST_ROLLS


def effects_between(before: View, after: View) -> Effects | None:
    reports = _new_reports(before.log, after.log)
    # Accepting a roll may land a blast or a blow without a new line.
    is_answered = len(after.prompts) + len(after.awaited) < len(before.prompts) + len(before.awaited)
    if reports is None or not (reports or is_answered):
        return None
    effects = Effects(_rolls(reports))
    if before.frame.scene == after.frame.scene:
        known, named = {one.id for one in before.templates}, _by_name(after.tokens, reports)
        effects = effects._replace(
            shots=tuple(dict.fromkeys(_shots(reports, named)))[:MOST_EFFECTS],
            blasts=tuple(one for one in after.templates if one.id not in known)[:MOST_EFFECTS],
            outcomes=_outcomes(reports, named, before.tokens, after.tokens)[:MOST_EFFECTS],
            dealt=_dealt(before, after) if reports else (),
        )
    return effects if any(effects) else None


def dice_between(before: Sequence[LineView], after: Sequence[LineView]) -> Effects | None:
    """For a page without a board."""
    rolls = _rolls(_new_reports(before, after) or ())
    return Effects(rolls) if rolls else None


def _new_reports(before: Sequence[LineView], after: Sequence[LineView]) -> list[ReportView] | None:
    """None after an undo or a redo, of which everyone who read the lines is told."""
    if before is after:
        return []
    known = set(map(attrgetter("id"), before))
    new = list(takewhile(lambda line: line.id not in known, reversed(after)))
    if any(line.event is Event.UNDONE for line in new):
        return None
    return [line.report for line in reversed(new) if line.report]


def _rolls(reports: Sequence[ReportView]) -> tuple[ThrownDice, ...]:
    rolls = [
        ThrownDice(
            one.roll,
            one.actor,
            one.deed == HarmMessage.IS_HIT.value,
            one.outcome_code in _FAILURES,
            one.deed in _SECRET_ROLLS,
        )
        for one in reports
        # The result against each victim repeats dice that have been thrown.
        if one.roll and one.roll.dice and one.deed != StrikeMessage.AGAINST.value
    ]
    checks = [one for one in rolls if not one.is_damage]
    is_crowded = len(rolls) > MOST_ROLLS
    return tuple(checks if is_crowded and len(checks) > MOST_ROLLS else rolls)[:MOST_EFFECTS]


def _by_name(tokens: Sequence[TokenView], reports: Sequence[ReportView]) -> dict[str | None, TokenView]:
    """Only those that a line of the log can point out: a stranger or a namesake might be any of several."""
    namesakes: dict[str, list[TokenView]] = {}
    mentioned = {name for one in reports for name in (one.actor, one.other) if name}
    for token in tokens:
        if token.face.name in mentioned and token.face.name:
            namesakes.setdefault(token.face.name, []).append(token)
    return {name: found[0] for name, found in namesakes.items() if len(found) == 1}


def _square(token: TokenView) -> Square:
    return Square(token.cell, token.size)


def _shots(reports: Sequence[ReportView], named: dict[str | None, TokenView]) -> Iterator[Shot]:
    for one in reports:
        actor, target = named.get(one.actor), named.get(one.other)
        if one.deed in _AIMED and actor and target and actor is not target:
            yield Shot(_square(actor), _square(target), one.deed == PowerMessage.CASTS_AT.value)


def _outcomes(
    reports: Sequence[ReportView],
    named: dict[str | None, TokenView],
    before: Sequence[TokenView],
    after: Sequence[TokenView],
) -> tuple[RisingOutcome, ...]:
    """One for each token: what the board shows to have changed, or else the last thing that the log says of it."""
    said: dict[str, Harm | None] = {}
    for one in reports:
        if one.deed in _STRIKES and (target := named.get(one.other)):
            said[target.id] = Harm.MISS if one.outcome_code in _FAILURES else None
        elif one.deed == HarmMessage.IS_HIT.value and (target := named.get(one.actor)):
            said[target.id] = Harm.NO_EFFECT if one.outcome_code == OutcomeMessage.NO_EFFECT.code else None
        elif one.deed == HarmMessage.SOAKED_ALL.value and (target := named.get(one.actor)):
            said[target.id] = Harm.SOAKED
    earlier = {token.id: token for token in before}
    outcomes = []
    for token in after:
        was = earlier.get(token.id, token)
        if harm := (was is not token and _harm_shown(was, token)) or said.get(token.id):
            outcomes.append(RisingOutcome(_square(token), harm, max(0, token.wounds - was.wounds)))
    return tuple(outcomes)


def _harm_shown(was: TokenView, token: TokenView) -> Harm | None:
    gained = set(token.statuses).difference(was.statuses)
    if Status.DOWN in gained:
        return Harm.DOWN
    if Status.WOUNDED in gained or token.wounds > was.wounds:
        return Harm.WOUNDED
    return Harm.SHAKEN if Status.SHAKEN in gained else None


def _dealt(before: View, after: View) -> tuple[str, ...]:
    if after.fight is None or after.fight is before.fight:
        return ()
    is_same_round = before.fight is not None and before.fight.round == after.fight.round
    had = {row.face.id: row.card for row in before.fight.rows} if before.fight and is_same_round else {}
    return tuple(row.face.id for row, _ in after.fight.places if row.card and row.card != had.get(row.face.id))
