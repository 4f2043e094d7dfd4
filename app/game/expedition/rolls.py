"""Rolls that offer no reroll, told to the party or to the GM alone."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.game.characters.logs import onlookers, publish, report
from app.game.combat.checks import RollMessage
from app.rules.dice import Attempt, Roll, Sum


def tell_roll(
    draft: Draft,
    deed: LogMessage,
    roll: Roll,
    actor: str,
    other: str | None = None,
    *,
    number: int = 0,
    secret: bool = False,
) -> None:
    told = replace(report(draft.state, deed, actor, other, number=number), roll=roll)
    publish(draft, told, () if secret else onlookers(draft.state, actor))


def roll_in_secret(draft: Draft, who: str, formula: Attempt | Sum, term: str) -> Roll:
    roll = formula.roll(draft.dice)
    publish(draft, replace(report(draft.state, RollMessage.ROLLS, who, term=term), roll=roll), ())
    return roll
