"""Putting a condition on a character, and taking it off."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.rules import conditions
from app.rules.sheet import Condition
from app.rules.words import N_


class ConditionMessage(LogMessage):
    BEGINS = "condition.begins", N_("{actor} is {term}.")
    ENDS = "condition.ends", N_("{actor} is no longer {term}.")
    SHAKEN = "condition.shaken", N_("{actor} is Shaken.")
    FATIGUED = "condition.fatigued", N_("{actor} takes a level of Fatigue.")
    EXHAUSTED = "condition.exhausted", N_("{actor} collapses from Fatigue.")


def inflict(draft: Draft, who: str, condition: Condition, *, holder: str | None = None, turns: int = 1) -> None:
    """Nothing befalls someone who is out of the fight. `holder` is who keeps them Entangled, Bound or Grappled."""
    if (sheet := sheet_of(draft.state, who)).is_fit:
        put_sheet(
            draft, who, conditions.with_condition(sheet, condition, house_of(draft.state), holder=holder, turns=turns)
        )
        tell(draft, ConditionMessage.BEGINS, who, term=conditions.NAMES[condition])


def lift(draft: Draft, who: str, condition: Condition) -> None:
    if conditions.effect_for(sheet := sheet_of(draft.state, who), condition):
        put_sheet(draft, who, conditions.without_condition(sheet, condition))
        tell(draft, ConditionMessage.ENDS, who, term=conditions.NAMES[condition])


def shake(draft: Draft, who: str) -> None:
    """By something other than damage, so a second Shaken never wounds."""
    if (sheet := sheet_of(draft.state, who)).is_fit:
        put_sheet(draft, who, replace(sheet, shaken=True))
        tell(draft, ConditionMessage.SHAKEN, who)


def tire(draft: Draft, who: str) -> None:
    """A level of Fatigue. The third Incapacitates."""
    sheet = sheet_of(draft.state, who)
    if sheet.fatigue < 2:
        put_sheet(draft, who, replace(sheet, fatigue=sheet.fatigue + 1))
        tell(draft, ConditionMessage.FATIGUED, who)
    elif sheet.is_fit:
        put_sheet(draft, who, sheet.knocked_out)
        tell(draft, ConditionMessage.EXHAUSTED, who)
