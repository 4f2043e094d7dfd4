"""Aces without end, and Adventure Edition's Critical Failures, against `icepool`."""

from itertools import product
from random import Random

import icepool
import pytest

from app.rules.dice import Attempt, Dice, Modifier, dice_rules
from app.rules.notation import parse_roll
from app.rules.odds import chance_of_reaching
from app.rules.rulesets import ADVENTURE, DELUXE, RULESETS
from tests.game.combat.pit import Script
from tests.rules.test_odds import exactly

rule = pytest.mark.rule
TARGETS = (-1, 1, 2, 4, 5, 8, 9, 13, 21)


def acing(size, depth=9):
    return icepool.d(size).explode(depth=depth)


def rolled(attempt, house, *faces):
    script = Script()
    script.faces.extend(faces)
    roll = attempt.roll(Dice(script, rules=dice_rules(house)))
    assert not script.faces
    return roll


def test_only_the_two_editions_ace_without_end():
    endless = [ruleset for ruleset, house in RULESETS.items() if not dice_rules(house).aces_once]
    assert endless == [
        "deluxe",
        "adventure",
    ]


@rule("E1", "X1")
@pytest.mark.parametrize("house", [DELUXE, ADVENTURE])
def test_x1_a_d8_that_aces_twice_makes_three_raises(house):
    roll = rolled(Attempt("", 8), house, 8, 8, 3, 5)
    assert (roll.total, roll.successes()) == (19, 4)


def test_a_total_by_hand_that_ends_on_an_ace_is_rolled_on():
    script = Script()
    script.faces.extend([8, 2])
    assert Dice(script, [16], rules=dice_rules(DELUXE)).roll(8, aces=True).faces == (8, 8, 8, 2)


@pytest.mark.parametrize("house", [DELUXE, ADVENTURE])
@pytest.mark.parametrize("size", [4, 10])
def test_the_odds_of_trait_rolls(size, house):
    def judged(one, other):
        return max(one[0], other[0]), one[1] + other[1]

    trait, wild_die = (acing(sides).clip(1, max(TARGETS)) for sides in (size, 6))
    for wild, count, rerolls_one in product((None, 6), (1, 2, 3), (False, True)):
        dice = [trait.map({1: trait}) if rerolls_one else trait, *[trait] * (count - 1), *[wild_die] * bool(wild)]
        best_and_ones = icepool.reduce(judged, [die.map(lambda face: (face, int(face == 1))) for die in dice])
        for target in TARGETS:
            expected = 0
            for (best, ones), weight in best_and_ones.items():
                if not house.is_adventure:
                    spared = not wild or ones < len(dice)
                else:
                    spared = 1 - ones / 6 if len(dice) == 1 else ones <= len(dice) / 2
                expected += weight / best_and_ones.denominator() * spared * (best + 1 >= target)
            attempt = Attempt("", size, wild, (Modifier("", 1),), count, rerolls_one)
            assert chance_of_reaching(attempt, target, dice_rules(house)) == exactly(expected)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d6!+d4!+1", lambda: 2 @ acing(6) + acing(4) + 1),
        ("d12!+d6", lambda: acing(12) + icepool.d6),
        ("d8!-d6!", lambda: acing(8, 20) - acing(6, 20)),
        ("3d6!k2", lambda: acing(6).highest(3, 2)),
    ],
)
def test_the_odds_of_sums(typed, total):
    total = total()
    for target in TARGETS:
        chance = chance_of_reaching(parse_roll(typed).formula, target, dice_rules(DELUXE))
        assert chance == exactly(total.probability(">=", target))


@rule("E2")
@pytest.mark.parametrize(
    ("wild", "count", "faces", "is_critical"),
    [
        (6, 1, (1, 1), True),
        (6, 1, (1, 2), False),
        (6, 2, (7, 1, 1), True),
        (6, 3, (7, 2, 1, 1), False),
        (None, 1, (1, 1), True),
        (None, 1, (1, 2), False),
        (None, 3, (1, 1, 7), True),
    ],
)
def test_a_critical_failure_in_adventure_edition_fails_whatever_is_added(wild, count, faces, is_critical):
    roll = rolled(Attempt("", 8, wild, (Modifier("", 3),), count), ADVENTURE, *faces)
    assert (roll.snake_eyes, roll.successes() == 0) == (is_critical, is_critical)


@rule("E2")
def test_in_deluxe_an_extra_has_no_critical_failure():
    assert rolled(Attempt("", 8, None, (Modifier("", 3),)), DELUXE, 1).successes() == 1


def test_the_roller_meets_its_odds():
    dice, attempt = Dice(Random(1), rules=dice_rules(ADVENTURE)), Attempt("", 4, count=2)
    hits = sum(attempt.roll(dice).successes(9) > 0 for _ in range(5000))
    assert hits / 5000 == pytest.approx(chance_of_reaching(attempt, 9, dice_rules(ADVENTURE)), abs=0.02)
