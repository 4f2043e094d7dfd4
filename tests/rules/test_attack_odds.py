"""The odds of an attack with several dice, against `icepool`."""

import icepool
import pytest

from app.rules.attack.odds import attack_odds, chances_of_hits
from app.rules.damage import Damage
from app.rules.dice import Attempt, Handful, Modifier, Sum, dice_rules
from app.rules.house import Ruleset
from app.rules.rulesets import RULESETS
from app.rules.sheet import Sheet

HOUSES = [RULESETS[name] for name in (Ruleset.ARENA, Ruleset.DELUXE, Ruleset.ADVENTURE)]


def acing(sides, house):
    """Five aces pass any number that is needed here, so a higher total is worth no more."""
    return icepool.d(sides).explode(depth=1 if dice_rules(house).aces_once else 5).clip(None, 16)


def hits_and_raises(attempt, number, house):
    def judged(faces, wild=None):
        dice = sorted([*faces, *([wild] if wild else [])])
        ones = dice.count(1)
        is_critical = 2 * ones > len(dice) if house.is_adventure else bool(wild) and ones == len(dice)
        totals = [] if is_critical else [face + attempt.modifiers[0].value for face in dice[bool(wild) :]]
        return sum(number <= total < number + 4 for total in totals), sum(total >= number + 4 for total in totals)

    pool = acing(attempt.sides, house).pool(attempt.count).expand()
    return icepool.map(judged, pool, *([acing(attempt.wild_die, house)] if attempt.wild_die else []), star=False)


@pytest.mark.parametrize("house", HOUSES, ids=lambda house: house.ruleset)
@pytest.mark.parametrize(("count", "wild", "plus"), [(2, 6, -2), (3, 6, 0), (3, None, 4), (2, 6, 7)])
def test_the_number_of_hits_and_raises(house, count, wild, plus):
    attempt = Attempt("Shooting", 8, wild, (Modifier("", plus),), count)
    expected, found = hits_and_raises(attempt, 4, house), chances_of_hits(attempt, 4, dice_rules(house))
    for outcome in {*expected, *found}:
        assert found.get(outcome, 0) == pytest.approx(float(expected.probability(outcome)), abs=1e-12)


@pytest.mark.parametrize("house", HOUSES, ids=lambda house: house.ruleset)
@pytest.mark.parametrize("times", [1, 2])
def test_two_hits_that_only_shake_make_a_wound(house, times):
    attempt, toughness = Attempt("Fighting", 8, 6, (Modifier("", 0),), 2), 5
    damage = Damage(Sum((Handful(1, 6, aces=True),)), times=times)

    def harm(hits, raises):
        """0 for none, 1 for Shaken, and 2 or more for a Wound."""
        rolls = [(dice @ acing(6, house)) * times for dice in [1] * hits + [2] * raises]
        return sum((roll.map(lambda total: (total >= toughness) + (total >= toughness + 4)) for roll in rolls), 0)

    exact = hits_and_raises(attempt, 5, house).map(harm, star=True)
    odds = attack_odds(attempt, 5, damage, damage, Sheet(), house)
    assert odds[2:] == pytest.approx([float(exact.probability(">=", least)) for least in (1, 2)], abs=1e-12)
