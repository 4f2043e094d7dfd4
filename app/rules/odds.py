"""Exact odds: counted over every way that the dice can fall, never sampled."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, comb, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.rules.dice import CONFIRMING_DIE, HOUSE_DICE, RAISE, Attempt, DiceRules, Handful, Sum, total_of
from app.rules.words import N_, Refusal, Wording

_MOST_DICE_TO_PICK_FROM = 20
_NEGLIGIBLE = 1e-20
"""Aces without end are followed until what is left is this small: far below the last digit of any answer."""
Chances = NDArray[np.float64]
"""Of each total, from 0 upwards."""


class NoOdds(Wording):
    TOO_MANY_TO_PICK_FROM = N_("Odds for keeping the best dice are worked out for up to {limit} dice.")


class Odds(NamedTuple):
    success: float
    """Raises included."""
    with_raise: float


def odds_of(formula: Attempt | Sum, target: int, rules: DiceRules = HOUSE_DICE) -> Odds:
    """Where several results are judged alone, the odds that at least one succeeds.

    >>> round(odds_of(Attempt("Notice", 8), 4).success, 4)
    0.8125
    """
    return Odds(chance_of_reaching(formula, target, rules), chance_of_reaching(formula, target + RAISE, rules))


def chance_of_reaching(formula: Attempt | Sum, target: int, rules: DiceRules = HOUSE_DICE) -> float:
    return _chance_of_rolling(replace(formula, modifiers=()), target - total_of(formula.modifiers), rules)


@lru_cache(4096)
def _chance_of_rolling(formula: Attempt | Sum, needed: int, rules: DiceRules) -> float:
    """Cached, as a card or a sheet asks about the same few dice dozens of times."""
    if isinstance(formula, Sum):
        return _sum_reaches(formula, needed, rules)
    trait = _die(formula.sides, True, rules)
    first = trait * (trait[1] + (np.arange(len(trait)) != 1)) if formula.rerolls_one else trait
    dice = [first, *[trait] * (formula.count - 1), *([_die(formula.wild_die, True, rules)] if formula.wild_die else [])]
    # By the number of dice that show 1: the chance of that, and of that with every die short of what is needed.
    ones, all_short = np.ones(1), np.ones(1)
    for die in dice:
        ones = np.convolve(ones, [1 - die[1], die[1]])
        all_short = np.convolve(all_short, [die[2 : max(2, needed)].sum(), die[1] * (needed > 1)])
    spared = [1 - _chance_of_critical(formula, count, len(dice), rules) for count in range(len(ones))]
    return _tidy(float((ones - all_short) @ spared))


def _chance_of_critical(attempt: Attempt, ones: int, dice: int, rules: DiceRules) -> float:
    if not rules.wide_criticals:
        return bool(attempt.wild_die) and ones == dice
    return ones / CONFIRMING_DIE if dice == 1 else 2 * ones > dice


def _tidy(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 14)))


def _die(sides: int, aces: bool, rules: DiceRules) -> Chances:
    most_aces = 0 if not aces else 1 if rules.aces_once else ceil(log(_NEGLIGIBLE, 1 / sides))
    chances = np.repeat((1 / sides) ** np.arange(1, most_aces + 2), sides)
    chances[sides - 1 : -1 : sides] = 0
    return np.concatenate([[0], chances])


def _added(one: Chances, other: Chances) -> Chances:
    chances = np.convolve(one, other)
    return chances[: np.count_nonzero(chances[::-1].cumsum() > _NEGLIGIBLE)]


def _sum_reaches(formula: Sum, needed: int, rules: DiceRules) -> float:
    if sum(handful.count for handful in formula.handfuls if handful.keep) > _MOST_DICE_TO_PICK_FROM:
        raise Refusal(NoOdds.TOO_MANY_TO_PICK_FROM, limit=_MOST_DICE_TO_PICK_FROM)
    chances = np.ones(1)
    for handful in formula.handfuls:
        part = _handful(handful, rules)
        if handful.sign < 0:
            part, needed = part[::-1], needed + len(part) - 1
        chances = _added(chances, part)
    return _tidy(float(chances[max(0, needed) :].sum()))


def _handful(handful: Handful, rules: DiceRules) -> Chances:
    die, count = _die(handful.sides, handful.aces, rules), handful.count
    chances = np.ones(1)
    for _ in range(count):
        chances = _added(chances, die)
    if handful.keep is None:
        return chances
    # From the highest face down: by the number of dice placed so far, the chances of what the kept ones add up to.
    width = len(chances)
    placed = np.zeros((count + 1, width))
    placed[0, 0] = 1
    for face in range(len(die) - 1, 0, -1):
        for so_far in range(count - 1, -1, -1):
            for more in range(1, count - so_far + 1):
                added = face * max(0, min(more, handful.keep - so_far))
                weight = comb(count - so_far, more) * die[face] ** more
                if added >= width or weight < _NEGLIGIBLE**2:
                    break
                placed[so_far + more, added:] += weight * placed[so_far, : width - added]
    return np.asarray(placed[count])
