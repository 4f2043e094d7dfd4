"""What Edges and Hindrances do to any trait roll, beyond a plain bonus."""

from dataclasses import replace

from app.rules import traits
from app.rules.dice import Attempt, Modifiers, listed
from app.rules.figures import edges as figures
from app.rules.figures.registry import JUDGED
from app.rules.house import House
from app.rules.sheet import Sheet

_CHARMED = (traits.PERSUASION, traits.STREETWISE)


def implied_subjects(sheet: Sheet, trait: str, house: House) -> tuple[str, ...]:
    """The figures and circumstances that follow from the trait alone."""
    is_untrained = not sheet.trait(trait) and sheet.linked_attribute(trait) == traits.SMARTS
    has_charisma = trait in _CHARMED and not house.is_adventure
    return (*[figures.CHARISMA] * has_charisma, *[figures.UNTRAINED_SMARTS] * is_untrained)


def with_knacks(attempt: Attempt, sheet: Sheet, *subjects: str) -> Attempt:
    subjects = (attempt.trait, *subjects)
    return replace(
        attempt,
        relief=listed(*sheet.bonuses_only_to(figures.PENALTY_RELIEF, *subjects)),
        free_rerolls=listed(*sheet.bonuses_only_to(figures.FREE_REROLLS, *subjects)),
    ).with_modifiers()


def with_relief_used(sheet: Sheet) -> Sheet:
    """An effect that eases penalties does so for one roll."""
    kept = (effect for effect in sheet.effects if all(bonus.to != figures.PENALTY_RELIEF for bonus in effect.bonuses))
    return replace(sheet, effects=tuple(kept))


def forbidding(sheet: Sheet, *subjects: str) -> Modifiers:
    """Whatever rules the roll out, such as deafness."""
    return listed(*sheet.bonuses_only_to(figures.CANNOT_ROLL, *subjects))


def circumstances_to_tick(sheet: Sheet) -> tuple[str, ...]:
    """Those that the referee can't always know, and that matter to this sheet."""
    bonuses = (bonus for source in sheet.sources for bonus in source.bonuses)
    return tuple(dict.fromkeys(one for bonus in bonuses for one in bonus.when if one in JUDGED))
