"""The odds against `icepool`, which counts in exact fractions, and against the roller itself."""

from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.arms import arms_of
from app.rules.attack import Attack, Situation
from app.rules.dice import Attempt, Dice, Handful, Modifier, Sum
from app.rules.house import House
from app.rules.notation import parse_roll
from app.rules.odds import NoOdds, chance_of_reaching, odds_of
from app.rules.sheet import Bonus, Item, Sheet, Trait, Weapon
from app.rules.traits import DICE
from app.rules.words import Refusal

sides = st.sampled_from(DICE)


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-12)


def acing(size):
    return icepool.d(size).explode(depth=1)


def trait_total(size, wild, plus, count=1):
    """Snake eyes count as far below any target."""
    best = icepool.highest(acing(size), *[acing(size)] * (count - 1), acing(wild) if wild else 0)
    return best.map(lambda face: -99 if wild and face == 1 else face + plus)


@pytest.mark.parametrize("wild", [None, 6, 10])
@pytest.mark.parametrize("size", DICE)
def test_trait_rolls(size, wild):
    for plus, count in product(range(-6, 7), (1, 3)):
        total = trait_total(size, wild, plus, count)
        for target in (0, 2, 4, 5, 9, 13, 30):
            expected = (exactly(total.probability(">=", target)), exactly(total.probability(">=", target + 4)))
            assert odds_of(Attempt("", size, wild, (Modifier("", plus),), count), target) == expected


def test_two_dice_against_nine_need_an_ace_on_one_of_them():
    assert odds_of(*parse_roll("2s8t9")).success == exactly(1 - (7 / 8) ** 2 * (1 - 4 / 36))


@pytest.mark.rule("A88")
def test_nothing_beyond_one_ace_can_be_reached():
    assert [chance_of_reaching(Attempt("", 8), target) for target in (16, 17)] == [exactly(1 / 64), 0]


@pytest.mark.parametrize(("wild", "count", "rerolls_one"), list(product([None, 6], [1, 2], [False, True])))
def test_the_odds_are_those_of_the_roller_over_every_way_the_dice_can_fall(wild, count, rerolls_one):
    attempt = Attempt("", 4, wild, (Modifier("", 1),), count, rerolls_one)
    dice = [acing(size) for size in (*[4] * count, *[wild] * bool(wild), *[4] * rerolls_one)]
    ways = [
        (attempt.roll(Dice(Random(0), totals)), prod(map(icepool.Die.probability, dice, totals)))
        for totals in product(*(die.outcomes() for die in dice))
    ]
    for target in (2, 4, 7, 10):
        expected = sum(chance for roll, chance in ways if roll.successes(target))
        assert chance_of_reaching(attempt, target) == exactly(expected)


@st.composite
def handfuls(draw):
    count = draw(st.integers(1, 4))
    keep = draw(st.none() | st.integers(1, count))
    return Handful(count, draw(sides), draw(st.booleans()), keep, draw(st.sampled_from([1, 1, -1])))


@given(st.lists(handfuls(), min_size=1, max_size=3), st.integers(-5, 5))
def test_sums(parts, plus):
    total = icepool.Die([plus])
    for part in parts:
        die = acing(part.sides) if part.aces else icepool.d(part.sides)
        total += die.pool(part.count).highest(part.keep or part.count).sum() * part.sign
    formula = Sum(tuple(parts), (Modifier("", plus),))
    for target in range(total.min_outcome() - 1, total.max_outcome() + 3, 3):
        assert chance_of_reaching(formula, target) == exactly(total.probability(">=", target))


def test_many_dice_are_as_likely_to_fall_above_their_mean_as_below():
    assert chance_of_reaching(parse_roll("99d100").formula, 5000) == exactly(0.5)


@pytest.mark.parametrize("typed", ["21d6k3", "20d100!k19+20d100!k19"])
def test_too_many_dice_to_pick_from_are_refused(typed):
    with pytest.raises(Refusal) as caught:
        odds_of(parse_roll(typed).formula, 4)
    assert caught.value.reason is NoOdds.TOO_MANY_TO_PICK_FROM


@given(sides, sides, sides, sides, st.integers(0, 4), st.integers(0, 3), st.booleans(), st.booleans())
def test_an_attacks_hit_raise_shaken_and_wound(skill, strength, blade, vigor, armour, piercing, wild_card, shaken):
    sword = Item("Sword", weapons=(Weapon(dice=(blade,), piercing=piercing),))
    armed = Sheet(gear=(sword,), hands=("Sword", None))
    attacker = replace(armed, wild_card=wild_card, traits=(Trait("Fighting", skill), Trait("Strength", strength)))
    target = replace(
        armed,
        traits=(Trait("Fighting", 6), Trait("Vigor", vigor)),
        gear=(sword, Item("Coat", hands=0, bonuses=(Bonus("Armour", armour),))),
        shaken=shaken,
    )
    # Someone too weak for a weapon loses its armour piercing.
    parry, toughness = 5, 2 + vigor // 2 + max(0, armour - (piercing if strength >= blade else 0))
    to_hit, blow = trait_total(skill, 6 if wild_card else None, 0), acing(strength) + acing(min(blade, strength))
    damage = to_hit.map(lambda total: 0 if total < parry else blow if total < parry + 4 else blow + acing(6))
    expected = (
        to_hit.probability(">=", parry),
        to_hit.probability(">=", parry + 4),
        damage.probability(">=", toughness),
        damage.probability(">=", toughness if shaken else toughness + 4),
    )
    attack = Attack(House(), attacker, arms_of(attacker)[0], target, Situation())
    assert attack.odds_against(target) == tuple(map(exactly, expected))
