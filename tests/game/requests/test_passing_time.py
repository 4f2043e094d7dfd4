import pytest

from app.game.combat.conditions.healing import HealingClock
from tests.game.requests.tables import PASS, party


def wait(pit, count, unit, *faces, **fields):
    pit.rolling(faces, lambda: pit.gm.do("pass_time", count=count, unit=unit, **fields))


def test_an_hour_of_rest_takes_away_a_level_of_fatigue():
    pit, anna, *_ = party()
    anna.edit(fatigue=2, shaken=True)
    wait(pit, 8, "hours")
    assert anna.sheet.fatigue == 2
    wait(pit, 90, "minutes", rest=True)
    assert (anna.sheet.fatigue, anna.sheet.shaken) == (1, False)


def test_someone_who_collapsed_from_fatigue_comes_round_first():
    pit, anna, boris, _ = party()
    anna.edit(fatigue=2, health="incapacitated")
    boris.edit(fatigue=2, wounds=3, health="incapacitated")
    wait(pit, 2, "hours", rest=True)
    assert (anna.sheet.is_fit, anna.sheet.fatigue, boris.sheet.is_fit) == (True, 1, False)


@pytest.mark.rule("E46")
@pytest.mark.parametrize("rules", ["deluxe", "adventure"])
def test_short_spans_add_up_to_a_natural_healing_roll(rules):
    pit, anna, *_ = party(rules)
    anna.edit(wounds=1)
    wait(pit, 4, "days")
    wait(pit, 23, "hours")
    wait(pit, 2, "hours", PASS)
    assert (anna.sheet.wounds, list(pit.state.every(HealingClock))) == (0, [])
