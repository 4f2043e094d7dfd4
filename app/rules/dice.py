"""Dice, and what a roll of them comes to."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Annotated

from annotated_types import Gt

from app.rules.bounds import AnySides, DiceCount
from app.rules.house import House
from app.rules.words import N_, Refusal, Wording

TARGET, RAISE, WILD_DIE, CONFIRMING_DIE = 4, 4, 6, 6


class BadDice(Wording):
    NO_SUCH_FACE = N_("A d{sides} can't show {total}.")


class BadSecretDice(Wording):
    """For programs that refuse a misfit themselves: `Dice` drops it."""

    NO_SUCH_FACE = N_("The dice that the GM entered by hand don't fit this roll. Ask the GM to enter them again.")


@dataclass(frozen=True)
class Modifier:
    label: str
    value: int


Modifiers = tuple[Modifier, ...]


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def listed(*modifiers: Modifier) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier.value)


@dataclass(frozen=True)
class DiceRules:
    """How a table's dice fall. The defaults are the house rules'."""

    aces_once: bool = True
    wide_criticals: bool = False
    """Adventure Edition's Critical Failures: over half of the dice show 1, or a lone die's 1 is confirmed on a d6."""


HOUSE_DICE = DiceRules()


def dice_rules(house: House) -> DiceRules:
    return DiceRules(house.aces_once, house.wide_criticals)


@dataclass(frozen=True)
class Die:
    sides: int
    faces: tuple[int, ...]
    """One more for each ace."""
    wild: bool = False
    kept: bool = True
    sign: int = 1
    by_hand: bool = False

    @property
    def total(self) -> int:
        return self.sign * sum(self.faces)


class Dice:
    """Totals rolled by hand are used first, one for each die.

    >>> Dice(Random(), by_hand=[11]).roll(8, aces=True).faces
    (8, 3)
    >>> Dice(Random(), by_hand=[19], rules=DiceRules(aces_once=False)).roll(8, aces=True).faces
    (8, 8, 3)
    """

    def __init__(
        self, chance: Random, by_hand: Iterable[int] = (), *, discreet: bool = False, rules: DiceRules = HOUSE_DICE
    ) -> None:
        self.rules = rules
        self.discreet = discreet
        """The roller didn't enter the totals: one that doesn't fit is not refused, but dropped with the rest."""
        self.misfit: tuple[int, int] | None = None
        """The sides of that die, and the total."""
        self.chance = chance
        self.by_hand = deque(by_hand)

    def roll(self, sides: int, *, aces: bool = False) -> Die:
        by_hand = bool(self.by_hand)
        total = self.by_hand.popleft() if by_hand else self.chance.randint(1, sides)
        most_aces = 0 if not aces else 1 if self.rules.aces_once else inf
        if not 1 <= total <= sides * (most_aces + 1):
            if not self.discreet:
                raise Refusal(BadDice.NO_SUCH_FACE, sides=sides, total=total)
            self.misfit = sides, total
            self.by_hand.clear()
            return self.roll(sides, aces=aces)
        aced = 0
        while total >= sides and aced < most_aces:
            aced, total = aced + 1, total - sides or self.chance.randint(1, sides)
        return Die(sides, (*[sides] * aced, total), by_hand=by_hand)


def successes(total: int, target: int) -> int:
    """0 for a failure, 1 for a success, and 1 more for each raise.

    >>> [successes(total, 4) for total in (3, 4, 7, 8, 12)]
    [0, 1, 1, 2, 3]
    """
    return max(0, (total - target) // RAISE + 1)


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]
    modifiers: Modifiers = ()
    summed: bool = False
    """Otherwise each kept die is a result of its own."""
    amended_by: int = 0
    """How much of the modifiers the GM added on seeing the dice. Anything above 0 overrules snake eyes."""
    bought_off: bool = False
    """A Benny made its snake eyes a plain failure, which is never the worst that a rule allows."""
    critical: bool = False
    """A Critical Failure, even if not all of its dice show 1."""
    confirming: Die | None = None
    """The d6 that says whether a lone die's 1 is a Critical Failure."""

    @property
    def totals(self) -> tuple[int, ...]:
        kept = [die.total for die in self.dice if die.kept]
        return tuple(value + total_of(self.modifiers) for value in ([sum(kept)] if self.summed else kept))

    @property
    def total(self) -> int:
        return max(self.totals)

    @property
    def snake_eyes(self) -> bool:
        are_ones = any(die.wild for die in self.dice) and all(die.total == 1 for die in self.dice)
        return (are_ones or self.critical) and self.amended_by <= 0

    def successes(self, target: int = TARGET) -> int:
        return 0 if self.snake_eyes else successes(self.total, target)


def keep_best(dice: list[Die], count: int) -> tuple[Die, ...]:
    best = sorted(range(len(dice)), key=lambda place: -abs(dice[place].total))[:count]
    return tuple(replace(die, kept=place in best) for place, die in enumerate(dice))


@dataclass(frozen=True)
class Attempt:
    """A trait roll, ready to be made."""

    trait: str
    sides: AnySides
    wild_die: AnySides | None = WILD_DIE
    modifiers: Modifiers = ()
    count: Annotated[DiceCount, Gt(0)] = 1
    rerolls_one: bool = False
    """A trait die that shows 1 is rolled again, once."""
    relief: Modifiers = ()
    """Each cancels up to that much of the penalties."""
    relieved: Modifiers = ()
    """What they do cancel, which is among the modifiers too."""
    free_rerolls: Modifiers = ()
    """How many each source gives."""

    def roll(self, dice: Dice) -> Roll:
        rolled = [dice.roll(self.sides, aces=True) for _ in range(self.count)]
        if self.wild_die:
            rolled.append(replace(dice.roll(self.wild_die, aces=True), wild=True))
        standing = rolled.copy()
        if self.rerolls_one and rolled[0].total == 1:
            standing[0] = dice.roll(self.sides, aces=True)
            rolled.append(standing[0])
        roll = Roll(keep_best(rolled, self.count), self.modifiers)
        if not dice.rules.wide_criticals or 2 * sum(die.total == 1 for die in standing) <= len(standing):
            return roll
        confirming = dice.roll(CONFIRMING_DIE) if len(standing) == 1 else None
        return replace(roll, critical=confirming is None or confirming.total == 1, confirming=confirming)

    def with_modifiers(self, *modifiers: Modifier) -> "Attempt":
        kept = [*(one for one in self.modifiers if one not in self.relieved), *listed(*modifiers)]
        left, relieved = -sum(one.value for one in kept if one.value < 0), []
        for relief in self.relief:
            relieved.append(Modifier(relief.label, min(left, relief.value)))
            left -= relieved[-1].value
        return replace(self, modifiers=(*kept, *listed(*relieved)), relieved=listed(*relieved))


@dataclass(frozen=True)
class Handful:
    count: DiceCount
    sides: AnySides
    aces: bool = False
    keep: int | None = None
    sign: int = 1


@dataclass(frozen=True)
class Sum:
    handfuls: tuple[Handful, ...]
    modifiers: Modifiers = ()

    def roll(self, dice: Dice) -> Roll:
        rolled: list[Die] = []
        for handful in self.handfuls:
            thrown = [dice.roll(handful.sides, aces=handful.aces) for _ in range(handful.count)]
            rolled += keep_best([replace(die, sign=handful.sign) for die in thrown], handful.keep or handful.count)
        return Roll(tuple(rolled), self.modifiers, summed=True)
