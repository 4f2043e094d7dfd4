import pytest

from tests.game.combat.conditions.ring import FAIL, PASS, mark, marks, modifiers, pair, strike
from tests.game.combat.pit import duel
from tests.playing import refused


@pytest.mark.rule("E39")
def test_distracted_is_two_off_every_trait_and_vulnerable_two_for_attackers():
    _, anna, boris = pair("adventure")
    mark(boris, "distracted")
    mark(boris, "vulnerable")
    assert modifiers(boris.roll("Notice", PASS)) == {"Distracted": -2}
    assert anna.modifiers(boris) == anna.modifiers(boris, how="grapple") == {"Vulnerable target": 2}


@pytest.mark.rule("E39")
@pytest.mark.parametrize("status", ["distracted", "vulnerable"])
def test_it_ends_as_the_next_turn_ends_and_a_turn_under_way_does_not_count(status):
    pit, anna, boris = pair("adventure")
    mark(anna, status)
    mark(boris, status)
    pit.next_turn_of(boris)
    assert (marks(anna), marks(boris)) == ({status}, {status})
    pit.next_turn_of(anna)
    assert (marks(anna), marks(boris)) == ({status}, set())
    pit.next_turn_of(boris)
    assert marks(anna) == set()


@pytest.mark.rule("E39")
def test_going_on_hold_does_not_wait_a_condition_out():
    pit, anna, boris = pair("adventure")
    mark(boris, "distracted")
    pit.next_turn_of(boris)
    boris.do("hold")
    assert (pit.current, marks(boris)) == ("Anna", {"distracted"})
    boris.do("step_in", PASS, FAIL)
    anna.do("end_turn")
    assert (pit.current, marks(boris)) == ("Boris", {"distracted"})
    boris.do("end_turn")
    assert marks(boris) == set()


def test_conditions_that_imply_each_other_count_once():
    _, anna, boris = pair("adventure")
    for status in ("distracted", "vulnerable", "stunned", "bound"):
        mark(boris, status)
    assert modifiers(boris.roll("Notice", PASS)) == {"Distracted": -2}
    assert anna.modifiers(boris)["Vulnerable target"] == 2


@pytest.mark.rule("E40")
def test_the_stunned_lie_prone_and_can_only_end_their_turn():
    pit, anna, boris = pair("adventure")
    mark(boris, "stunned")
    pit.next_turn_of(boris, (5, 2))
    assert marks(boris) == {"stunned", "prone"}
    assert boris.person.view.turn.predicament.conditions == ("Stunned",)
    with refused("helpless"):
        boris.attack(anna)
    with refused("immobile"):
        boris.move("G5", confirmed=True)
    with refused("immobile"):
        boris.do("set_posture", posture="standing")
    boris.do("end_turn")


@pytest.mark.rule("E40")
@pytest.mark.parametrize(("faces", "turns"), [((6, 1, 2), 2), ((6, 4, 2), 1)])
def test_recovering_leaves_them_vulnerable_through_the_next_turn_or_with_a_raise_this_one(faces, turns):
    pit, _, boris = pair("adventure")
    mark(boris, "stunned")
    pit.next_turn_of(boris, faces)
    for _ in range(turns):
        assert marks(boris) == {"vulnerable", "prone"}
        pit.next_turn_of(boris)
    assert marks(boris) == {"prone"}


@pytest.mark.rule("E41")
def test_the_entangled_can_fight_but_not_move_and_the_bound_can_do_neither():
    _, anna, boris = pair("adventure")
    mark(anna, "entangled")
    assert (anna.cells_left, anna.card(boris).obstacle, anna.modifiers(boris)) == (0, None, {})
    with refused("immobile"):
        anna.do("run")
    mark(anna, "bound")
    assert (marks(anna), anna.card(boris).obstacle.reason.code) == ({"bound"}, "bound")
    assert anna.card(boris, how="test", trait="Taunt").obstacle is None


@pytest.mark.rule("E41", "X12")
@pytest.mark.parametrize(("faces", "left"), [((7, 2), {"bound"}), ((9, 2), {"entangled"}), ((12, 1, 2), set())])
def test_a_success_loosens_a_net_by_a_step_and_a_raise_frees(faces, left):
    pit, anna, _ = pair("adventure")
    anna.edit("set_trait", name="Strength", sides=12)
    mark(anna, "bound")
    anna.do("escape", faces)
    assert modifiers(pit.last("break free ·").roll) == {"Distracted": -2, "Brute force": -2}
    assert marks(anna) == left


def test_conditions_end_with_the_fight_and_with_falling():
    pit, anna, boris = pair("adventure")
    orc = pit.extra("Orc", "E4", "Short sword")
    for fighter in (boris, orc):
        mark(fighter, "entangled")
    strike(anna, orc, 9)
    assert orc.effects == []
    pit.gm.do("end_fight")
    assert marks(boris) == set()


def test_a_player_can_not_clear_a_condition():
    _, anna, _ = pair("adventure")
    mark(anna, "bound")
    with refused("mark_from_sheet"):
        anna.person.do("set_status", tokens=[anna.id], status="bound", on=False)


def test_in_the_arena_bound_is_still_a_mere_mark():
    _, anna, _ = duel()
    anna.person.do("set_status", tokens=[anna.id], status="bound")
    anna.edit(wounds=1)
    assert (marks(anna), anna.effects, anna.cells_left) == ({"bound", "wounded"}, [], 5)
