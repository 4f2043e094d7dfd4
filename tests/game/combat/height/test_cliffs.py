"""Climbing, jumping and being pushed off."""

import pytest

from app.render.environment import macro
from app.rules.sheet import Posture
from tests.game.combat.height.balcony import balcony, height_of, notes, paint, route
from tests.game.combat.pit import HIT, MISS, SNAKE_EYES
from tests.playing import refused

rule = pytest.mark.rule


def at_the_cliff(cell, height=2, bennies=0, **rules):
    pit = balcony(height, **rules)
    anna = pit.hero("Anna", cell, Climbing=6, bennies=bennies)
    pit.rival("Boris", "Z9")
    pit.start()
    return pit, anna


@rule("H4")
def test_stairs_cost_one_more_going_up_and_need_no_roll():
    _, anna = at_the_cliff("D3", 1)
    anna.move("F3")
    assert (anna.cells_left, height_of(anna)) == (3, 1)
    anna.move("D3")
    assert (anna.cells_left, height_of(anna)) == (1, 0)


@rule("H5", "H6")
def test_a_climb_is_previewed_paid_for_and_rolled():
    _, anna = at_the_cliff("D3")
    assert notes(route(anna, "F3")) == [("rolled_climb", {"height": 2, "cost": 4})]
    with refused("too_far"):
        anna.move("G3")
    assert anna.move("F3", HIT) == {"cell": "F3", "cost": 6, "stopped": False}
    assert (anna.cells_left, height_of(anna)) == (0, 2)


@rule("H5")
def test_a_failed_climb_gets_nowhere_unless_a_benny_mends_it():
    _, anna = at_the_cliff("C3")
    anna.move("E3", MISS)
    assert (anna.cell, anna.cells_left, anna.hurt) == ("D3", 0, (0, False))
    _, anna = at_the_cliff("C3", bennies=1)
    anna.move("E3", MISS)
    anna.answer("reroll", HIT)
    assert (anna.cell, anna.cells_left) == ("E3", 0)


@rule("H5", "H8")
@pytest.mark.parametrize(("roll", "rules"), [(SNAKE_EYES, {}), (MISS, {"failed_climbs_fall": True})])
def test_a_disastrous_climb_is_a_fall_from_halfway(roll, rules):
    pit = balcony(7, **rules)
    anna = pit.hero("Anna", "D3", Climbing=6)
    anna.move("E3", roll, (2, 2))
    assert (anna.cell, anna.hurt, anna.sheet.posture) == ("D3", (0, True), Posture.PRONE)


@rule("H6")
def test_a_path_takes_the_stairs_when_there_is_time():
    pit = balcony(2)
    paint(pit, 1, "D9")
    anna = pit.hero("Anna", "E3")
    assert notes(route(anna, "C3")) == []
    assert notes(route(anna, "D3")) == [("drop", {"height": 2})]
    pit.rival("Boris", "Z9")
    pit.start()
    assert notes(route(anna, "C3")) == [("drop", {"height": 2})]


@rule("H7", "H8")
def test_a_jump_is_asked_about_and_its_wounds_can_be_soaked():
    _, anna = at_the_cliff("F3", 3, bennies=1)
    anna.move("C3")
    assert (anna.cell, anna.choices) == ("E3", ["stay_up", "jump_down"])
    anna.answer("jump_down", (4, 4))
    assert (anna.cell, height_of(anna), anna.choices) == ("D3", 0, ["take", "soak"])
    anna.answer("take")
    assert (anna.hurt, anna.sheet.posture) == ((1, True), Posture.PRONE)


def test_the_card_says_that_walking_up_goes_over_a_drop():
    pit = balcony(2)
    anna, boris = pit.hero("Anna", "E3", "Short sword"), pit.rival("Boris", "B3")
    pit.start()
    card = macro("en", "combat/target.card")(anna.card(boris), "player")
    assert '<p class="callout">A drop of 2 cells' in card


@rule("H5", "H7")
def test_one_may_stay_at_the_edge_or_climb_down():
    _, anna = at_the_cliff("E3")
    anna.move("C3")
    anna.answer("stay_up")
    assert (anna.cell, anna.cells_left) == ("E3", 6)
    anna.move("C3")
    anna.answer("climb_down", HIT)
    assert (anna.cell, anna.cells_left, anna.hurt) == ("C3", 0, (0, False))


@rule("H8", "H9")
def test_whoever_is_pushed_over_the_edge_falls_by_the_tables_figures():
    pit = balcony(6)
    pit.gm.do("choose_rules", rules="deluxe")
    pit.rules(action_cards=False, cells_per_fall_die=1, most_fall_dice=4)
    anna, boris = pit.hero("Anna", "F3"), pit.rival("Boris", "E3")
    pit.start()
    anna.do("push", HIT, MISS, (1, 1, 1, 1), target=boris.id)
    assert (boris.cell, height_of(boris), boris.hurt) == ("D3", 0, (0, True))


@rule("H14")
def test_with_no_referee_nobody_rolls_or_falls():
    pit = balcony(6)
    anna = pit.hero("Anna", "D3")
    pit.gm.do("edit_table", referee=False)
    anna.move("E3")
    assert height_of(anna) == 6
    anna.move("D3")
    anna.do("fly", height=2)
    assert height_of(anna) == 2


@rule("H7")
def test_a_drop_is_asked_about_once_and_can_be_answered_after_a_fight_starts():
    pit = balcony()
    boris, _ = pit.hero("Boris", "E3"), pit.hero("Anna", "A0")
    assert boris.move("D3") == {"cell": "E3", "cost": 0, "stopped": True, "at_cliff": True}
    with refused("waiting"):
        boris.move("D3")
    pit.start(confirmed=True)
    boris.answer("jump_down", (1, 1))
    assert boris.cell == "D3"


@rule("H10")
def test_a_wall_walker_needs_no_roll():
    spider = balcony().hero("Spider", "D3", "Wall Walker")
    assert spider.move("E3")["cost"] == 4


@rule("H5")
def test_a_long_climb_takes_the_whole_move_of_several_turns_and_is_rolled_in_the_last():
    pit, anna = at_the_cliff("D3", 7)
    assert notes(route(anna, "E3")) == [("long_climb", {"height": 7, "cost": 14})]
    for to_go in (9, 3):
        anna.move("E3")
        assert (anna.cell, anna.cells_left, pit.last("still climbing").number) == ("D3", 0, to_go)
        pit.next_turn_of(anna)
    anna.move("E3", HIT)
    assert (anna.cell, anna.cells_left, height_of(anna)) == ("E3", 0, 7)
    for faces in ((), (), (HIT,)):
        pit.next_turn_of(anna)
        anna.move("D3")
        anna.answer("climb_down", *faces)
    assert (anna.cell, anna.hurt) == ("D3", (0, False))


@rule("H5")
def test_a_long_climb_begins_again_after_a_turn_spent_otherwise():
    pit, anna = at_the_cliff("D3", 4)
    anna.move("E3")
    pit.next_turn_of(anna)
    anna.move("D4")
    with refused("too_far"):
        anna.move("E4")
    anna.move("D3")
    pit.next_turn_of(anna)
    anna.move("E3")
    assert (anna.cell, pit.last("still climbing").number) == ("D3", 3)
