"""Conditions in a party's fight, on the strip and on the battle map."""

import pytest

from app.rules.conditions import with_condition
from app.rules.sheet import Condition, Sheet
from app.rules.survival.rulings import SURVIVAL_HOUSE
from tests.game.expedition.test_both_spaces import Battle
from tests.playing import refused


@pytest.fixture(params=["line", "grid"])
def battle(crawl, request):
    """Ann is Bound."""
    battle = Battle(crawl, request.param == "grid").open(5)
    crawl.alter(battle.ann.who, effects=with_condition(Sheet(), Condition.BOUND, SURVIVAL_HOUSE).effects)
    return battle


def test_a_bound_explorer_can_not_run_but_can_break_free(battle):
    with refused("immobile"):
        battle.do("run")
    with battle.crawl.dice(4, 1):
        battle.do("escape")
    assert battle.ann.sheet.effects == ()


def test_a_condition_ends_with_the_fight(battle):
    battle.gm.do("end_skirmish", party=battle.ann.context.party.id)
    assert battle.ann.sheet.effects == ()
