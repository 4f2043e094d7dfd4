"""Stopping a companion's bleeding, on the strip and on the battle map."""

import pytest

from app.game.board.entities import Token
from app.rules.sheet import Health
from tests.game.expedition.test_both_spaces import Battle
from tests.playing import refused

pytestmark = pytest.mark.rule("S73")
STILL_BLEEDING = (6, 1, 1)
"""Vigor at three wounds: a success with no raise."""


@pytest.fixture(params=["line", "grid"])
def battle(crawl, request):
    """Bob is Bleeding Out, 8 metres behind Ann."""
    battle = Battle(crawl, request.param == "grid").open(5)
    crawl.alter(battle.bob.who, wounds=3, health=Health.BLEEDING_OUT)
    return battle


def bring_bob_beside_ann(battle):
    if battle.on_grid:
        cell = battle.crawl.state.get(Token, battle.ann.who).cell.shifted(0, 1)
        battle.gm.do("move_token", token=battle.bob.who, to=cell.name, place=True)
    else:
        battle.gm.do("place_fighter", fighter=battle.bob.who, metres=0)


def test_in_a_fight_it_is_an_action_beside_the_patient(battle):
    with refused("not_beside"):
        battle.do("stabilise", target=battle.bob.who)
    bring_bob_beside_ann(battle)
    with battle.crawl.dice(4, 1):
        battle.do("stabilise", target=battle.bob.who)
    assert (battle.bob.sheet.health, battle.bob.sheet.wounds) == (Health.INCAPACITATED, 3)
    with refused("locked"):
        battle.do("run")


def test_the_strip_shows_how_far_away_the_patient_is(crawl):
    battle = Battle(crawl, on_grid=False).open(5)
    crawl.alter(battle.bob.who, health=Health.BLEEDING_OUT)
    (options,) = battle.ann.explorer_view.strip.options
    assert [(one.name, one.gap) for one in options.patients] == [("Bob", 8)]


def test_after_the_fight_a_companion_tries_before_each_vigor_roll(battle):
    battle.crawl.alter(battle.ann.who, traits={"Healing": 12})
    hour = battle.ann.clock
    with battle.crawl.dice(3, 1, *STILL_BLEEDING, 4, 1) as sides:
        battle.gm.do("edit_sheet", character=battle.beast, health="dead")
        if battle.on_grid:
            battle.gm.do("end_fight")
    assert sides == [12, 6, 6, 6, 6, 12, 6]
    assert (battle.bob.sheet.health, battle.ann.clock, battle.ann.context.fight) == (Health.INCAPACITATED, hour, None)


def test_the_best_healer_tries_first_and_a_reroll_comes_before_the_vigor_roll(crawl):
    ann, bob = crawl.pair()
    cat = crawl.hero("Cat", traits={"Healing": 10})
    cat.act("join_party", party=ann.context.party.id)
    beast = crawl.foe("B")
    ann.go("B")
    ann.act("open_fight")
    crawl.alter(bob.who, wounds=3, health=Health.BLEEDING_OUT)
    crawl.alter(ann.who, bennies=1)
    with crawl.dice(2, 1, 2, 1) as sides:
        crawl.gm.do("edit_sheet", character=beast, health="dead")
    with crawl.dice(5, 1):
        ann.answer("reroll")
    assert (sides, bob.sheet.health, ann.context.is_busy) == ([10, 6, 6, 6], Health.INCAPACITATED, False)
