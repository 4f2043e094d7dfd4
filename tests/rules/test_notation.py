from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.bounds import MOST_DICE
from app.rules.dice import Attempt, Dice, Handful, Modifier, Sum
from app.rules.notation import BadRoll, looks_like_roll, parse_roll
from app.rules.words import Refusal


def plus(value):
    return (Modifier("", value),) if value else ()


def reason(typed):
    with pytest.raises(Refusal) as caught:
        parse_roll(typed)
    return caught.value.reason


TWO_DICE = Sum((Handful(2, 6),))
TYPED = {
    "s8": (Attempt("", 8, 6), None),
    "s8+2": (Attempt("", 8, 6, plus(2)), None),
    "s12w10": (Attempt("", 12, 10), None),
    "3s8": (Attempt("", 8, 6, count=3), None),
    "e6": (Attempt("", 6, None), None),
    "4e6": (Attempt("", 6, None, count=4), None),
    "2d6": (TWO_DICE, None),
    "2d6!": (Sum((Handful(2, 6, aces=True),)), None),
    "d6!+d4!": (Sum((Handful(1, 6, aces=True), Handful(1, 4, aces=True))), None),
    "4d6k3": (Sum((Handful(4, 6, keep=3),)), None),
    "s10t6": (Attempt("", 10, 6), 6),
    "2d6!t6": (Sum((Handful(2, 6, aces=True),)), 6),
    "2к6": (TWO_DICE, None),
    "2д6": (TWO_DICE, None),
    "D6": (Sum((Handful(1, 6),)), None),
    "2d6 − 1": (Sum((Handful(2, 6),), plus(-1)), None),
    "\ufeff 2\u00a0К6\r\n": (TWO_DICE, None),
    "4к6к3": (Sum((Handful(4, 6, keep=3),)), None),
    "S8 + 2 – 1 T6": (Attempt("", 8, 6, plus(1)), 6),
    "s8t6-2": (Attempt("", 8, 6, plus(-2)), 6),
    "2d6t6+1": (Sum((Handful(2, 6),), plus(1)), 6),
    "1+d8-d4": (Sum((Handful(1, 8), Handful(1, 4, sign=-1)), plus(1)), None),
}


@pytest.mark.parametrize("typed", TYPED)
def test_rolls_as_players_type_them(typed):
    assert looks_like_roll(typed)
    assert parse_roll(typed) == TYPED[typed]


def test_several_trait_dice_are_judged_alone_and_never_summed():
    formula, target = parse_roll("2s8t9")
    roll = formula.roll(Dice(Random(0), by_hand=[7, 6, 2]))
    assert (roll.totals, roll.successes(target)) == ((7, 6), 0)


def test_several_extras_each_keep_their_own_die():
    assert parse_roll("4e6+1").formula.roll(Dice(Random(0), by_hand=[1, 5, 9, 2])).totals == (2, 6, 10, 3)


ABSURD = "d0 d1 d1! s1 s0 e1 s8w1 s8w0 0d6 0s8 d101 s101 101d6 101s8 60d6+60d6 999999999d6 2d6k3 2d6k0 d6+1001 s8t1001"


@pytest.mark.parametrize("typed", ABSURD.split())
def test_absurd_rolls_are_refused(typed):
    assert reason(typed) is BadRoll.ABSURD_ROLL


def test_the_largest_roll_is_allowed():
    assert len(parse_roll("100d100!+1000t1000").formula.roll(Dice(Random(0))).dice) == MOST_DICE


@pytest.mark.parametrize(
    "typed", ["", "hello", "12", "2+2", "d", "2d", "d6+", "d6d6", "s8+d6", "e6w8", "d6 1", "d6  1", "d1 \t0", "d6*2"]
)
def test_other_text_is_not_a_roll(typed):
    assert not looks_like_roll(typed)
    assert reason(typed) is BadRoll.NOT_A_ROLL


@pytest.mark.parametrize(("start", "repeated"), [("d", "9"), ("d6", "+d6"), ("d6", "+1"), ("d6", " "), ("", "x")])
def test_huge_text_is_refused_and_not_echoed(start, repeated):
    with pytest.raises(Refusal) as caught:
        parse_roll(start + repeated * 1_000_000)
    assert len(str(caught.value.details)) < 100


@given(
    st.lists(st.builds(Handful, st.integers(1, 9), st.integers(2, 100), st.booleans()), min_size=1, max_size=5),
    st.integers(-20, 20),
    st.sampled_from("dDкКдД"),
    st.sampled_from(["+", " + ", "\u00a0+\t"]),
)
def test_a_sum_that_is_written_out_reads_back(handfuls, number, letter, joint):
    typed = joint.join(f"{handful.count}{letter}{handful.sides}{'!' * handful.aces}" for handful in handfuls)
    assert parse_roll(f"{typed}{number:+}") == (Sum(tuple(handfuls), plus(number)), None)


@given(st.lists(st.sampled_from([*"dsekwt!+- ", "0", "1", "6", "12", "d6", "s8", "+d4", "999"]), max_size=5))
def test_whatever_is_typed_is_refused_or_can_be_rolled(pieces):
    try:
        formula = parse_roll("".join(pieces)).formula
    except Refusal as refusal:
        outcome = refusal.reason
    else:
        outcome = len(formula.roll(Dice(Random(0))).dice)
    assert outcome in (*BadRoll, *range(1, MOST_DICE + 2))
