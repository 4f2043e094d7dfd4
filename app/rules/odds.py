"""Exact odds: counted over every way that the dice can fall, never sampled."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.rules.dice import RAISE, Attempt, Handful, Sum, total_of
from app.rules.words import N_, Refusal, Wording

_MOST_DICE_TO_PICK_FROM = 20
Chances = NDArray[np.float64]
"""Of each total, from 0 upwards."""


class NoOdds(Wording):
    TOO_MANY_TO_PICK_FROM = N_("Odds for keeping the best dice are worked out for up to {limit} dice.")


class Odds(NamedTuple):
    success: float
    """Raises included."""
    with_raise: float


def odds_of(formula: Attempt | Sum, target: int) -> Odds:
    """Where several results are judged alone, the odds that at least one succeeds.

    >>> round(odds_of(Attempt("Notice", 8), 4).success, 4)
    0.8125
    """
    return Odds(chance_of_reaching(formula, target), chance_of_reaching(formula, target + RAISE))


def chance_of_reaching(formula: Attempt | Sum, target: int) -> float:
    needed = target - total_of(formula.modifiers)
    if isinstance(formula, Sum):
        return _sum_reaches(formula, needed)
    # The best die shows 1 only on snake eyes, which fail whatever is added.
    needed = max(needed, 2 if formula.wild_die else 1)
    trait = _die(formula.sides, aces=True)
    short = float(trait[:needed].sum())
    first_short = short - float(trait[1]) * (1 - short) if formula.rerolls_one and needed > 1 else short
    wild_short = float(_die(formula.wild_die, aces=True)[:needed].sum()) if formula.wild_die else 1
    return _tidy(1 - first_short * short ** (formula.count - 1) * wild_short)


def _tidy(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 14)))


def _die(sides: int, *, aces: bool) -> Chances:
    plain = [1 / sides] * sides
    return np.array([0, *plain[1:], 0, *(chance / sides for chance in plain)] if aces else [0, *plain])


def _sum_reaches(formula: Sum, needed: int) -> float:
    if sum(handful.count for handful in formula.handfuls if handful.keep) > _MOST_DICE_TO_PICK_FROM:
        raise Refusal(NoOdds.TOO_MANY_TO_PICK_FROM, limit=_MOST_DICE_TO_PICK_FROM)
    chances = np.ones(1)
    for handful in formula.handfuls:
        part = _handful(handful)
        if handful.sign < 0:
            part, needed = part[::-1], needed + len(part) - 1
        chances = np.convolve(chances, part)
    return _tidy(float(chances[max(0, needed) :].sum()))


def _handful(handful: Handful) -> Chances:
    die, count = _die(handful.sides, aces=handful.aces), handful.count
    if handful.keep is None:
        chances = np.ones(1)
        for _ in range(count):
            chances = np.convolve(chances, die)
        return chances
    # From the highest face down: by the number of dice placed so far, the chances of what the kept ones add up to.
    placed = np.zeros((count + 1, handful.keep * (len(die) - 1) + 1))
    placed[0, 0] = 1
    for face in range(len(die) - 1, 0, -1):
        for so_far in range(count - 1, -1, -1):
            for more in range(1, count - so_far + 1):
                added = face * max(0, min(more, handful.keep - so_far))
                weight = comb(count - so_far, more) * die[face] ** more
                placed[so_far + more, added:] += weight * placed[so_far, : placed.shape[1] - added]
    return np.asarray(placed[count])
