"""Aiming, defending, tricks and tests of will on the strip. Everyone has Parry 5."""

import pytest

from app.rules import derived
from app.rules.dice import total_of
from tests.game.expedition.test_fights import PISTOL, open_fight
from tests.playing import refused


def parry(crawl, who):
    return total_of(derived.parry(crawl.sheet(who)))


def test_aiming_ends_the_turn_and_adds_two_to_the_next_shot(crawl, ann):
    crawl.alter(ann.who, **PISTOL)
    (beast,) = open_fight(crawl, ann, gap=10)
    ann.fight("strip_act", action="aim")
    assert ann.context.fight.hostile_turn
    crawl.gm.do("strip_end_turn", fighter=beast)
    ann.fight("strip_attack", target=beast)
    assert crawl.last_roll("ATTACKS") == {"Aim": 2}


@pytest.mark.parametrize("action", ["aim", "full_defense"])
def test_aim_and_full_defense_need_a_turn_without_moving(crawl, ann, action):
    open_fight(crawl, ann)
    ann.fight("strip_move", metres=1)
    with refused("needs_stillness"):
        ann.fight("strip_act", action=action)


def test_defending_allows_a_move_but_no_other_action_and_lasts_until_the_next_turn(crawl, ann):
    (beast,) = open_fight(crawl, ann)
    ann.fight("strip_plan", actions=2)
    ann.fight("strip_act", action="defend")
    ann.fight("strip_move", metres=3)
    with refused("no_actions"):
        ann.fight("strip_run")
    ann.fight("strip_end_turn")
    assert parry(crawl, ann.who) == 7
    crawl.gm.do("strip_end_turn", fighter=beast)
    assert parry(crawl, ann.who) == 5


def test_nobody_defends_after_another_action(crawl, ann):
    open_fight(crawl, ann)
    ann.fight("strip_plan", actions=2)
    ann.fight("strip_run")
    with refused("takes_the_turn"):
        ann.fight("strip_act", action="defend")


def test_full_defense_rolls_fighting_plus_two_for_parry(crawl, ann):
    open_fight(crawl, ann)
    with crawl.dice(6, 1, 2):
        ann.fight("strip_act", action="full_defense")
    assert (ann.context.fight.hostile_turn, parry(crawl, ann.who)) == (True, 9)


@pytest.mark.parametrize(("faces", "after"), [((3, 2, 3), (5, False)), ((4, 2, 3), (3, False)), ((5, 2, 1), (3, True))])
def test_a_trick_loses_a_tie_takes_two_off_parry_and_shakes_on_a_raise(crawl, ann, faces, after):
    (beast,) = open_fight(crawl, ann)
    with crawl.dice(*faces):
        ann.fight("strip_outwit", target=beast, trait="Smarts")
    assert (parry(crawl, beast), crawl.sheet(beast).shaken) == after
    (resisted,) = (line.report for line in ann.page.log if line.report and line.report.deed_code == "resists")
    assert resisted.roll is None


def test_a_taunt_has_a_range_and_helps_the_next_attack(crawl, ann):
    crawl.alter(ann.who, **PISTOL)
    (beast,) = open_fight(crawl, ann, gap=13)
    ann.fight("strip_plan", actions=2)
    with refused("out_of_reach"):
        ann.fight("strip_outwit", target=beast, trait="Taunt")
    ann.fight("strip_move", metres=1)
    with crawl.dice(5, 2, 1):
        ann.fight("strip_outwit", target=beast, trait="Taunt")
    with refused("repeated"):
        ann.fight("strip_outwit", target=beast, trait="Taunt")
    ann.fight("strip_attack", target=beast)
    assert crawl.last_roll("ATTACKS") == {"Multi-action": -2, "The upper hand": 2}


def test_the_upper_hand_ends_with_the_fight(crawl, ann):
    (beast,) = open_fight(crawl, ann, gap=5)
    with crawl.dice(4, 2, 1):
        ann.fight("strip_outwit", target=beast, trait="Intimidation")
    assert [effect.name for effect in ann.sheet.effects] == ["The upper hand"]
    crawl.gm.do("end_skirmish", party=ann.context.party.id)
    assert ann.sheet.effects == ()


def test_a_nameless_way_has_the_same_number_in_flight_and_in_the_editor(crawl, ann):
    for name in "EFG":
        crawl.area(name)
        crawl.join("B", name)
    open_fight(crawl, ann)
    crawl.gm.do("open_area", area=crawl.areas["B"])
    numbers = {way.id: way.number for way in ann.explorer_view.around.exits}
    (escape,) = ann.explorer_view.strip.options[0].escapes
    assert escape.number == numbers[escape.id]
    assert {way.id: way.number for way in crawl.selection.gm.area.ways} == numbers
