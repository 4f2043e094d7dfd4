"""Deluxe's combat Edges in an expedition's fight, on the strip and on the battle map."""

import pytest

from tests.game.expedition.test_both_spaces import Battle


@pytest.fixture(params=[False, True], ids=["strip", "grid"])
def battle(crawl, request):
    return Battle(crawl, request.param)


def deeds(battle):
    return [line.report.deed_code for line in battle.gm.view.log if line.report]


def test_a_frenzy_rolls_two_dice(battle):
    battle.gm.do("set_feature", character=battle.ann.who, name="Frenzy")
    battle.gm.do("set_orders", character=battle.ann.who, reroll="save")
    battle.open(0).gm.do("enter_dice", totals=[2, 2, 2])
    battle.do("attack", target=battle.beast, mode="frenzy")
    assert deeds(battle).count("against") == 2


def test_closing_in_meets_a_first_strike(battle):
    battle.gm.do("set_feature", character=battle.beast, name="First Strike")
    battle.open(3).move(3)
    assert [code for code, _ in battle.gm.view.prompts[0].choices] == ["let_pass", "react"]
