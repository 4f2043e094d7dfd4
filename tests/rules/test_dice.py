from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.dice import Attempt, BadDice, Dice, Handful, Modifier, Sum, successes
from app.rules.words import Refusal

seeds = st.integers(0, 2**32)
sides = st.sampled_from([2, 4, 6, 8, 10, 12])


class Scripted(Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


def rolled(formula, *faces):
    chance = Scripted(faces)
    roll = formula.roll(Dice(chance))
    assert chance.faces == []
    return roll


@pytest.mark.rule("A88")
def test_each_die_aces_once_and_no_more():
    roll = rolled(Attempt("Notice", 4), 4, 4, 6, 6)
    assert ([die.faces for die in roll.dice], roll.total) == ([(4, 4), (6, 6)], 12)
    assert rolled(Sum((Handful(2, 6, aces=True),)), 6, 6, 6, 6).total == 24


def test_a_plain_die_does_not_ace():
    assert rolled(Sum((Handful(2, 6),)), 6, 6).total == 12


@pytest.mark.parametrize("size", [2, 4, 6, 12])
def test_an_acing_die_shows_every_total_up_to_twice_its_size_except_its_size(size):
    dice = Dice(Random(size))
    assert {dice.roll(size, aces=True).total for _ in range(3000)} == set(range(1, 2 * size + 1)) - {size}


def test_the_better_of_trait_die_and_wild_die_takes_the_modifiers():
    roll = rolled(Attempt("Notice", 8, modifiers=(Modifier("Wounds", -2),)), 3, 5)
    assert ([(die.wild, die.kept) for die in roll.dice], roll.total) == ([(False, False), (True, True)], 3)


def test_snake_eyes_fail_whatever_is_added_and_an_extra_has_none():
    bonus = (Modifier("The Drop", 4),)
    hero, extra = rolled(Attempt("Fighting", 8, 6, bonus), 1, 1), rolled(Attempt("Fighting", 8, None, bonus), 1)
    assert (hero.snake_eyes, hero.successes()) == (True, 0)
    assert (extra.snake_eyes, extra.successes()) == (False, 1)
    assert not rolled(Attempt("Fighting", 8), 1, 2).snake_eyes


def test_a_one_on_the_trait_die_is_rerolled_once():
    killer = Attempt("Taunt", 8, rerolls_one=True)
    assert rolled(killer, 1, 1, 7).total == 7
    assert rolled(killer, 1, 1, 1).snake_eyes
    assert rolled(killer, 2, 1).total == 2


def test_the_wild_die_replaces_only_the_worst_of_several_trait_dice():
    assert sorted(rolled(Attempt("Shooting", 8, count=3), 7, 2, 3, 5).totals) == [3, 5, 7]


def test_a_subtracted_handful_keeps_its_highest_dice_too():
    assert rolled(Sum((Handful(1, 20), Handful(2, 6, keep=1, sign=-1))), 10, 2, 5).total == 5


def test_dice_rolled_by_hand_come_first_and_are_marked():
    roll = Attempt("Notice", 8).roll(Dice(Scripted([2]), by_hand=[11]))
    assert [(die.faces, die.by_hand) for die in roll.dice] == [((8, 3), True), ((2,), False)]


def test_an_ace_entered_by_hand_without_its_second_roll_is_rolled_on():
    assert Dice(Scripted([5]), by_hand=[8]).roll(8, aces=True).faces == (8, 5)


@pytest.mark.parametrize(("total", "aces"), [(0, True), (-1, False), (7, False), (13, True)])
def test_a_total_that_the_die_cannot_show_is_refused(total, aces):
    with pytest.raises(Refusal) as caught:
        Dice(Random(0), by_hand=[total]).roll(6, aces=aces)
    assert (caught.value.reason, caught.value.details) == (BadDice.NO_SUCH_FACE, {"sides": 6, "total": total})


@given(st.integers(-10, 40), st.integers(-5, 20))
def test_every_full_four_over_the_target_is_a_raise(total, target):
    assert successes(total, target) == len(range(target, total + 1, 4))


@given(seeds, sides, st.none() | sides, st.integers(1, 5), st.integers(-6, 6))
def test_a_trait_roll_has_one_result_for_each_trait_die_and_they_are_the_best(seed, size, wild, count, plus):
    attempt = Attempt("", size, wild, (Modifier("", plus),), count)
    roll = attempt.roll(Dice(Random(seed)))
    assert [die.sides for die in roll.dice] == [size] * count + [wild] * bool(wild)
    assert sorted(roll.totals) == sorted(sum(die.faces) + plus for die in roll.dice)[-count:]
    assert all(len(die.faces) == 1 + (die.faces[0] == die.sides) for die in roll.dice)
    assert attempt.roll(Dice(Random(seed))) == roll


@given(seeds, sides, st.integers(1, 6), st.integers(0, 4), st.booleans(), st.sampled_from([1, -1]))
def test_a_sum_adds_up_its_best_dice(seed, size, keep, dropped, aces, sign):
    roll = Sum((Handful(keep + dropped, size, aces, keep, sign),), (Modifier("", 3),)).roll(Dice(Random(seed)))
    assert roll.totals == (sign * sum(sorted(sum(die.faces) for die in roll.dice)[dropped:]) + 3,)
    assert not roll.snake_eyes
