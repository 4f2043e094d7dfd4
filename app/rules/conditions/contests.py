"""The two rolls of a Test, a grapple, an escape and a push, in each edition."""

from functools import cache
from typing import NamedTuple

from app.rules import derived, traits
from app.rules.dice import RAISE, Attempt, DiceRules, Modifier, Modifiers, listed, total_of
from app.rules.figures.conditions import AGAINST_INTIMIDATION, AGAINST_TAUNT, ESCAPE, IN_OWN_TEST
from app.rules.house import House
from app.rules.odds import Odds, chance_of_reaching
from app.rules.scale import scale_of
from app.rules.sheet import Sheet
from app.rules.words import T_

_BRUTE_FORCE, _SCALE, _GANG_UP, _RUN_UP = T_("Brute force"), T_("Difference in Scale"), T_("Gang-up"), T_("Run-up")
_TOTALS_COUNTED = 100
"""A d12 passes this less than once in a billion rolls."""
_WORDS = {traits.TAUNT: (AGAINST_TAUNT,), traits.INTIMIDATION: (AGAINST_INTIMIDATION,)}


class ContestRoll(NamedTuple):
    """One side's roll."""

    trait: str
    modifiers: Modifiers = ()
    subjects: tuple[str, ...] = ()

    def attempt(self, sheet: Sheet, house: House) -> Attempt:
        return derived.attempt(sheet, self.trait, house, *self.subjects, opposed=True).with_modifiers(*self.modifiers)


def _best(sheet: Sheet, house: House, *efforts: ContestRoll) -> ContestRoll:
    """Where the rules offer a choice of traits, nobody is asked."""

    def worth(effort: ContestRoll) -> float:
        attempt = effort.attempt(sheet, house)
        return attempt.sides / 2 + total_of(attempt.modifiers)

    return max(efforts, key=worth)


def testing(skill: str) -> ContestRoll:
    return ContestRoll(skill, subjects=(IN_OWN_TEST,))


def resisting(skill: str, attribute: str) -> ContestRoll:
    by_will = (traits.RESOLVE,) * (attribute in (traits.SMARTS, traits.SPIRIT))
    return ContestRoll(attribute, subjects=(*by_will, *_WORDS.get(skill, ())))


def wrestling_skill(house: House) -> str:
    return traits.ATHLETICS if house.is_adventure else traits.FIGHTING


def grappling(sheet: Sheet, foe: Sheet, house: House, gang: int) -> ContestRoll:
    apart = abs(scale_of(sheet.size) - scale_of(foe.size)) * house.is_adventure
    modifiers = listed(Modifier(_GANG_UP, min(house.most_gang_up, gang)), Modifier(_SCALE, -apart))
    return ContestRoll(wrestling_skill(house), modifiers)


def struggling(sheet: Sheet, house: House, *subjects: str) -> ContestRoll:
    """To break a hold or to keep it, and in Deluxe to crush."""
    if house.is_adventure:
        ways = ContestRoll(traits.ATHLETICS), ContestRoll(traits.STRENGTH, (Modifier(_BRUTE_FORCE, -2),))
    else:
        ways = ContestRoll(traits.STRENGTH), ContestRoll(traits.AGILITY)
    return _best(sheet, house, *(way._replace(subjects=subjects) for way in ways))


def escaping(sheet: Sheet, house: House) -> ContestRoll:
    return struggling(sheet, house, ESCAPE)


def _shields(sheet: Sheet) -> Modifiers:
    """Whatever is held for its Parry, and is no weapon."""
    held = (item for item in sheet.ready if item.hands and not item.weapons)
    return listed(
        *(Modifier(item.name, bonus.value) for item in held for bonus in item.bonuses if bonus.to == traits.PARRY)
    )


def shoving(sheet: Sheet, house: House, moved: int = 0) -> ContestRoll:
    """To push, after moving that far, or to stand firm."""
    run_up = listed(Modifier(_RUN_UP, 2 * (moved >= (2 if house.is_adventure else 3))))
    if not house.is_adventure:
        return ContestRoll(traits.STRENGTH, run_up)
    return _best(
        sheet, house, *(ContestRoll(trait, run_up + _shields(sheet)) for trait in (traits.STRENGTH, traits.ATHLETICS))
    )


def opposed_odds(attempt: Attempt, resistance: Attempt, rules: DiceRules) -> Odds:
    """Of beating the other's total, with a tie lost. Their Critical Failure loses to any roll but another."""
    least = total_of(resistance.modifiers) + 1
    totals = range(least, least + _TOTALS_COUNTED)
    reached = [chance_of_reaching(resistance, total, rules) for total in (*totals, totals.stop)]
    exactly = {total: reached[place] - reached[place + 1] for place, total in enumerate(totals)}
    mine = cache(lambda total: chance_of_reaching(attempt, total, rules))
    critical = 1 - reached[0]
    return Odds(
        critical * mine(total_of(attempt.modifiers) + 1)
        + sum(chance * mine(total + 1) for total, chance in exactly.items()),
        critical * mine(least + RAISE) + sum(chance * mine(total + RAISE) for total, chance in exactly.items()),
    )
