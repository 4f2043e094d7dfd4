"""A sheet's conditions and injuries, each with a line on what it does."""

from typing import NamedTuple

from app.rules import conditions
from app.rules.conditions import injuries
from app.rules.sheet import Condition, Sheet


class ConditionView(NamedTuple):
    condition: Condition
    name: str
    note: str
    turns: int | None
    """It ends with this turn at 0, and with the next at 1."""


class InjuryView(NamedTuple):
    name: str
    lasting: str
    note: str


def condition_views(sheet: Sheet) -> tuple[ConditionView, ...]:
    return tuple(
        ConditionView(effect.condition, effect.name, conditions.note_on(effect), effect.turns)
        for effect in sheet.effects
        if effect.condition
    )


def injury_views(sheet: Sheet) -> tuple[InjuryView, ...]:
    return tuple(
        InjuryView(one.name, injuries.LASTING[one.lasting], injuries.NOTES.get(one.name, "")) for one in sheet.injuries
    )
