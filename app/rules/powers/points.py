"""A caster's Power Points and arcane skill."""

from dataclasses import replace

from app.rules.figures import powers as figures
from app.rules.sheet import Sheet
from app.rules.words import T_

SPELLCASTING, FAITH, PSIONICS = T_("Spellcasting"), T_("Faith"), T_("Psionics")
WEIRD_SCIENCE, FOCUS = T_("Weird Science"), T_("Focus")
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
