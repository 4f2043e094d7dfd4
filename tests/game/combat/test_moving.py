import pytest

from app.grid.cells import parse_cell
from tests.game.combat.pit import HIT, MISS, Pit, duel, walled_pit
from tests.playing import refused


def walker(kilograms=0, *kit, **traits):
    _, anna, boris = duel(*kit, cell="Z9", **traits)
    anna.edit("set_item", name="Sack", kilograms=kilograms)
    return anna, boris


def shot_at(posture, cell, *kit, **traits):
    _, anna, boris = duel(*kit, cell=cell, **traits)
    boris.edit(posture=posture)
    return anna.attack(boris, MISS).roll.total - 2


@pytest.mark.rule("A36")
@pytest.mark.parametrize(("strength", "limit"), [(4, 10), (6, 15), (8, 20), (10, 25), (12, 30)])
def test_the_load_limit_is_two_and_a_half_kilograms_for_each_side_of_strength(strength, limit):
    assert [walker(load, Strength=strength)[0].cells_left for load in (limit, limit + 0.1)] == [6, 5]


@pytest.mark.rule("A37")
@pytest.mark.parametrize(("strength", "limit"), [(4, 16), (6, 24), (12, 48)])
def test_brawny_carries_four_for_each_side(strength, limit):
    assert [walker(load, "Brawny", Strength=strength)[0].cells_left for load in (limit, limit + 0.1)] == [6, 5]


@pytest.mark.rule("A38")
def test_overload_hinders_strength_agility_and_their_skills_alone():
    traits = ("Strength", "Agility", "Fighting", "Climbing", "Stealth", "Vigor", "Spirit", "Notice")
    # A roll is the turn's action, so each has a fight of its own.
    totals = [walker(16, Climbing=6, Stealth=6)[0].roll(trait, HIT).total for trait in traits]
    assert totals == [4, 4, 4, 4, 4, 5, 5, 5]


@pytest.mark.rule("A38")
def test_overload_reaches_neither_damage_nor_parry():
    anna, boris = walker(16)
    boris.put("B0")
    anna.attack(boris, 6, 1, 1, 3)
    assert (anna.pit.last("takes damage").roll.total, anna.figure("parry")) == (3, 5)


@pytest.mark.rule("A39")
def test_overload_takes_one_off_pace_until_the_load_is_dropped():
    anna, _ = walker(16)
    with refused("too_far"):
        anna.move("G0")
    anna.do("drop_item", item="Sack")
    anna.move("G0")
    assert anna.cell == "G0"


@pytest.mark.rule("A40", "A43", "A44")
@pytest.mark.parametrize(("load", "pace", "runs"), [(0, 6, [7, 8, 9, 10, 11, 12]), (16, 5, [6, 6, 7, 8, 9, 10])])
def test_a_run_adds_its_die_less_overload_and_always_a_cell(load, pace, runs):
    for face, cells in enumerate(runs, 1):
        anna, _ = walker(load)
        assert anna.cells_left == pace
        anna.do("run", face)
        assert anna.cells_left == cells


@pytest.mark.rule("A41")
@pytest.mark.parametrize(("load", "figures"), [(30, (4, 5, 9)), (30.1, (3, 4, 7))])
def test_more_than_twice_the_limit_doubles_every_penalty(load, figures):
    anna, _ = walker(load)
    agility, pace = walker(load)[0].roll("Agility", HIT).total, anna.cells_left
    anna.do("run", 5)
    assert (agility, pace, anna.cells_left) == figures


@pytest.mark.rule("A42")
def test_a_triple_load_is_warned_of_and_is_no_worse_than_a_double_one():
    (heavy, _), (absurd, _) = walker(45), walker(45.1)
    assert (heavy.page.load.is_absurd, absurd.page.load.is_absurd, absurd.cells_left) == (False, True, 4)


def test_each_wound_takes_one_off_pace_down_to_one():
    anna, _ = walker()
    anna.edit(wounds=2)
    assert anna.cells_left == 4
    anna.edit(wounds=3, pace=2)
    assert anna.cells_left == 1


@pytest.mark.rule("A45", "A47")
@pytest.mark.parametrize(("posture", "figures"), [("prone", [3, 3, 5, 3]), ("crouched", [4, 5, 5, 4])])
def test_a_low_posture_hinders_fighting_and_parry_and_lying_hinders_throwing(posture, figures):
    rolls = []
    for skill in ("Fighting", "Throwing", "Shooting"):
        anna, _ = walker(Throwing=6, Shooting=6)
        anna.do("set_posture", posture=posture)
        rolls.append(anna.roll(skill, HIT).total)
    assert [*rolls, anna.figure("parry")] == figures


@pytest.mark.rule("A46", "A48")
@pytest.mark.parametrize(("posture", "penalty"), [("prone", -2), ("crouched", -1)])
def test_a_low_posture_shelters_from_four_empty_cells_away(posture, penalty):
    assert [shot_at(posture, cell, "Bow", "Arrow", Shooting=6) for cell in ("E0", "F0")] == [0, penalty]
    medium_range = -2
    assert shot_at(posture, "F0", "Dagger", Throwing=6) == medium_range + penalty


@pytest.mark.parametrize(("stacks", "penalty"), [(True, -6), (False, -4)])
def test_posture_adds_to_cover_unless_the_table_takes_the_better(stacks, penalty):
    pit = walled_pit(posture_stacks=stacks)
    anna, boris = pit.hero("Anna", "A9", "Bow", "Arrow", Shooting=6), pit.rival("Boris", "L4")
    boris.do("set_posture", posture="prone")
    assert anna.attack(boris, HIT).roll.total == 5 + penalty


@pytest.mark.rule("A49")
def test_crouching_costs_one_cell():
    anna, _ = walker()
    anna.edit(pace=7)
    anna.do("set_posture", posture="crouched")
    assert anna.cells_left == 3
    anna, _ = walker()
    anna.do("set_posture", posture="crouched")
    assert (anna.cells_left, anna.person.view.turn.slots) == (2, ())


@pytest.mark.rule("A49")
def test_there_is_no_crouching_once_pace_is_spent():
    anna, _ = walker()
    anna.move("G0")
    with refused("no_pace"):
        anna.do("set_posture", posture="crouched")


@pytest.mark.rule("A50")
def test_rising_from_a_crouch_costs_one_cell_and_no_action():
    anna, _ = walker()
    anna.edit(posture="crouched")
    anna.do("set_posture", posture="standing")
    assert (anna.cells_left, anna.person.view.turn.slots) == (5, ())


@pytest.mark.rule("A51")
@pytest.mark.parametrize("posture", ["standing", "crouched"])
def test_rising_from_prone_is_an_action(posture):
    _, anna, boris = duel("Bow", "Arrow", cell="C0", Shooting=6)
    anna.edit(posture="prone")
    anna.do("set_posture", posture=posture)
    assert anna.attack(boris, HIT).roll.total == 3


@pytest.mark.rule("A52")
def test_dropping_prone_is_free_at_any_point_of_one_s_own_turn():
    _, anna, boris = duel("Bow", "Arrow", cell="K0", Shooting=6)
    anna.move("G0")
    anna.attack(boris, MISS)
    anna.do("set_posture", posture="prone")
    assert anna.sheet.posture == "prone"
    with refused("not_your_turn"):
        boris.do("set_posture", posture="prone")


@pytest.mark.rule("A53")
def test_a_crawl_is_two_cells_a_turn_or_pace_if_less_and_is_never_a_run():
    anna, _ = walker()
    anna.do("set_posture", posture="prone")
    with refused("no_running_prone"):
        anna.do("run")
    anna.move("C0")
    with refused("too_far"):
        anna.move("D0")
    anna.pit.next_turn_of(anna)
    anna.edit(pace=1)
    assert anna.cells_left == 1


@pytest.mark.rule("A54")
def test_a_crawler_is_shot_at_as_prone():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0"), pit.rival("Boris", "K0", "Bow", "Arrow", Shooting=6)
    pit.start()
    anna.do("set_posture", posture="prone")
    anna.move("C0")
    anna.do("end_turn")
    assert boris.attack(anna, HIT).roll.total == 3


@pytest.mark.rule("A55")
@pytest.mark.parametrize(
    ("rules", "cells", "actions"), [({}, 4, 1), ({"standing_cells": 0}, 6, 1), ({"standing_is_an_action": False}, 4, 0)]
)
def test_standing_up_takes_an_action_and_two_cells(rules, cells, actions):
    anna, _ = walker()
    anna.pit.rules(**rules)
    anna.edit(posture="prone")
    anna.do("set_posture", posture="standing")
    assert (anna.cells_left, len(anna.person.view.turn.slots)) == (cells, actions)


@pytest.mark.rule("A56")
@pytest.mark.parametrize(("pace", "last", "beyond"), [(6, "D0", "E0"), (5, "C0", "D0")])
def test_a_crouch_halves_pace_rounding_down(pace, last, beyond):
    anna, _ = walker()
    anna.edit(posture="crouched", pace=pace)
    anna.move(last)
    with refused("too_far"):
        anna.move(beyond)


@pytest.mark.rule("A43", "A57")
@pytest.mark.parametrize(("face", "cells"), [(1, 4), (2, 4), (3, 4), (4, 5), (6, 6)])
def test_a_crouched_run_halves_the_total_and_still_gains_a_cell(face, cells):
    anna, _ = walker()
    anna.edit(posture="crouched")
    anna.do("run", face)
    anna.move(f"A{cells}")
    assert anna.cells_left == 0


@pytest.mark.rule("A58")
def test_actions_come_before_and_after_the_move():
    _, anna, boris = duel("Club", "Short sword", cell="E0")
    anna.do("ready", item="Short sword")
    anna.move("D0")
    assert anna.attack(boris, HIT).roll.total == 3


@pytest.mark.rule("A59")
def test_an_action_after_a_move_ends_the_move():
    anna, _ = walker()
    anna.move("B0")
    anna.move("C0")
    anna.do("act", action="other")
    with refused("move_is_over"):
        anna.move("D0")
    assert anna.person.view.reach == frozenset()


@pytest.mark.rule("A59")
def test_a_change_of_posture_does_not_end_the_move():
    anna, _ = walker()
    anna.move("B0")
    anna.do("set_posture", posture="crouched")
    anna.move("D0")
    assert (anna.cell, anna.cells_left) == ("D0", 0)


@pytest.mark.rule("A64")
def test_diagonals_alternate_through_a_split_move_and_start_afresh_each_turn():
    anna, _ = walker()
    left = []
    for cell in ("B1", "C2", "D3", "E4"):
        anna.move(cell)
        left.append(anna.cells_left)
    assert left == [5, 3, 2, 0]
    for cell in ("F5", "G6"):
        anna.pit.next_turn_of(anna)
        anna.move(cell)
        assert anna.cells_left == 5


@pytest.mark.rule("A64")
def test_the_count_of_diagonals_survives_a_straight_step_and_shapes_the_reach():
    anna, _ = walker()
    anna.move("B1")
    anna.move("E1")
    reach = anna.person.view.reach
    assert (parse_cell("F2") in reach, parse_cell("G2") in reach) == (True, False)
    anna.move("F2")
    assert anna.cells_left == 0


@pytest.mark.rule("A64")
def test_difficult_ground_doubles_each_step():
    anna, _ = walker()
    anna.pit.gm.do("paint_ground", ground="difficult", shape="rectangle", cells=["A0", "K9"])
    anna.move("B1")
    assert anna.cells_left == 4
    anna.move("C2")
    assert anna.cells_left == 0
