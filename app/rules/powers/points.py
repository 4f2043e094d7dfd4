"""A caster's Power Points and arcane skill."""

from dataclasses import replace
from enum import Enum, auto

from app.rules.figures import powers as figures
from app.rules.sheet import Sheet
from app.rules.traits import FAITH, FOCUS, PSIONICS, SPELLCASTING, WEIRD_SCIENCE

ARCANE_SKILLS = {
    SPELLCASTING: figures.CASTS_WITH_SPELLCASTING,
    FAITH: figures.CASTS_WITH_FAITH,
    PSIONICS: figures.CASTS_WITH_PSIONICS,
    WEIRD_SCIENCE: figures.CASTS_WITH_WEIRD_SCIENCE,
    FOCUS: figures.CASTS_WITH_FOCUS,
}


def arcane_skill(sheet: Sheet) -> str:
    """The best of those that its Backgrounds give. A monster with no Background uses the best that it has."""
    given = [skill for skill, knack in ARCANE_SKILLS.items() if sheet.figure(knack) > 0]
    return max(
        given or ARCANE_SKILLS, key=lambda skill: trait.sides + trait.plus if (trait := sheet.trait(skill)) else 0
    )


class Backlash(Enum):
    SHAKEN = auto()
    MALFUNCTION = auto()


def backlash_of(sheet: Sheet) -> Backlash | None:
    """What a 1 on the casting die does in Deluxe. With no Background that says, it goes by the skill."""
    if sheet.figure(figures.BACKLASH_SHAKES) > 0:
        return Backlash.SHAKEN
    if sheet.figure(figures.BACKLASH_MALFUNCTIONS) > 0:
        return Backlash.MALFUNCTION
    if any(sheet.figure(knack) > 0 for knack in ARCANE_SKILLS.values()):
        return None
    by_skill = {SPELLCASTING: Backlash.SHAKEN, PSIONICS: Backlash.SHAKEN, WEIRD_SCIENCE: Backlash.MALFUNCTION}
    return by_skill.get(arcane_skill(sheet))


def most_points(sheet: Sheet) -> int:
    return max(0, sheet.extra_power_points + sheet.figure(figures.POWER_POINTS))


def points_left(sheet: Sheet) -> int:
    return max(0, most_points(sheet) - sheet.power_points_spent)


def with_most_points(sheet: Sheet, most: int) -> Sheet:
    """As a stat block states them, whatever the sheet's Edges give."""
    return replace(sheet, extra_power_points=most - sheet.figure(figures.POWER_POINTS))


def with_points_left(sheet: Sheet, left: int) -> Sheet:
    most = most_points(sheet)
    return replace(sheet, power_points_spent=most - max(0, min(most, left)))


def with_points_added(sheet: Sheet, points: int) -> Sheet:
    return with_points_left(sheet, points_left(sheet) + points)
