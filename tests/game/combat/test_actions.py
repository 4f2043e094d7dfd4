import pytest

from tests.game.combat.pit import HIT, MISS, SCRATCH, duel
from tests.playing import refused


@pytest.mark.rule("A14", "A15")
def test_the_first_of_two_declared_actions_already_takes_two_off():
    _, anna, boris = duel("Short sword")
    anna.declare("attack", "other")
    report = anna.attack(boris, HIT)
    assert (report.roll.total, report.outcome_code, anna.person.view.turn.penalty) == (3, "failure", -2)


@pytest.mark.rule("A16")
def test_drawing_a_second_dagger_is_an_action_that_the_first_throw_pays_for():
    _, anna, boris = duel("Dagger", "Dagger", cell="C0", Throwing=6)
    anna.declare("attack", "draw")
    assert anna.attack(boris, HIT).roll.total == 3
    assert anna.sheet.hands == (None, None)
    anna.do("ready", item="Dagger")
    assert (anna.sheet.hands[0], anna.sheet.item("Dagger").count) == ("Dagger", 1)


@pytest.mark.rule("A16")
def test_drawing_first_penalises_the_attack_without_any_declaration():
    _, anna, boris = duel("Club", "Short sword")
    anna.do("ready", item="Short sword")
    assert anna.attack(boris, HIT).roll.total == 3


@pytest.mark.rule("A14", "A17")
def test_no_action_is_added_after_a_die_even_if_the_roll_would_survive():
    _, anna, boris = duel("Dagger", "Dagger", cell="C0", Throwing=8)
    anna.attack(boris, 7, 1, SCRATCH)
    with refused("locked"):
        anna.do("ready", item="Dagger", confirmed=True)
    with refused("locked"):
        anna.declare("attack", "draw")


@pytest.mark.rule("A17")
def test_a_declared_action_still_counts_when_it_goes_unused():
    _, anna, boris = duel("Short sword")
    anna.declare("attack", "attack", "other")
    anna.attack(boris, MISS)
    with refused("locked"):
        anna.declare("attack", "attack")


@pytest.mark.rule("A18")
def test_three_actions_take_four_off_each():
    _, anna, boris = duel("Short sword", "Club", "Ambidextrous")
    anna.edit("set_hands", item="Club", hand="off")
    anna.declare("attack", "attack", "other")
    assert [anna.attack(boris, HIT).roll.total for _ in "ab"] == [1, 1]


@pytest.mark.rule("A19")
def test_a_turn_has_three_actions_at_most():
    pit, anna, _ = duel()
    with refused("too_many_actions"):
        anna.declare(*["other"] * 4)
    for _ in range(3):
        anna.do("act", action="other")
    with refused("too_many_actions"):
        anna.do("act", action="other")
    pit.rules(most_actions=4, multi_action=1)
    anna.do("act", action="other")
    assert anna.person.view.turn.penalty == -3


@pytest.mark.rule("A15")
def test_running_is_one_of_the_actions_and_its_die_locks_them():
    pit, anna, boris = duel("Short sword")
    anna.do("run", 3)
    with refused("locked"):
        anna.attack(boris)
    pit.next_turn_of(anna)
    anna.declare("run", "attack")
    anna.do("run", 3)
    assert (anna.cells_left, anna.attack(boris, HIT).roll.total) == (9, 3)


@pytest.mark.rule("A15")
@pytest.mark.parametrize("announced", [False, True])
def test_a_trait_roll_in_a_turn_is_its_declared_other_action(announced):
    _, anna, boris = duel("Short sword")
    anna.declare("other", "attack")
    if announced:
        anna.do("act", action="other")
    assert anna.roll("Notice", HIT).total == 3
    with refused("locked"):
        anna.roll("Notice")
    assert anna.attack(boris, HIT).roll.total == 3


@pytest.mark.rule("A17")
@pytest.mark.parametrize("announced", [False, True])
def test_no_attack_is_added_after_a_trait_roll(announced):
    _, anna, boris = duel("Short sword")
    if announced:
        anna.do("act", action="other")
    assert anna.roll("Notice", HIT).total == 5
    with refused("locked"):
        anna.attack(boris)


@pytest.mark.rule("A17")
def test_no_trait_roll_is_added_after_an_attack_unless_the_gm_allows_it():
    pit, anna, boris = duel("Short sword")
    anna.attack(boris, MISS)
    with refused("locked"):
        anna.roll("Notice")
    anna.do("roll_trait", HIT, trait="Notice", by=pit.gm, confirmed=True)
    assert pit.last("rolls").roll.total == 3


def test_a_roll_out_of_turn_and_the_gm_s_secret_roll_are_no_actions():
    pit, anna, boris = duel("Short sword")
    assert boris.roll("Vigor", HIT).total == 5
    seen = anna.person.view
    anna.do("roll_trait", HIT, trait="Notice", secret=True, by=pit.gm)
    assert anna.person.view == seen


@pytest.mark.rule("A15")
def test_a_punch_after_a_sword_takes_the_other_hand():
    _, anna, boris = duel("Short sword")
    anna.declare("attack", "attack")
    anna.attack(boris, MISS)
    anna.do("ready")
    with refused("hand_used"):
        anna.attack(boris, arm="main:Fighting")
    assert anna.attack(boris, HIT).roll.total == 5 - 2 - 2


@pytest.mark.rule("A15")
def test_a_two_handed_weapon_uses_up_both_hands():
    _, anna, boris = duel("Spear")
    anna.declare("attack", "attack")
    anna.attack(boris, MISS)
    anna.do("drop_item", item="Spear")
    with refused("hand_used"):
        anna.attack(boris, arm="off:Fighting")


@pytest.mark.rule("A15", "A16")
def test_a_hand_attacks_again_with_a_weapon_that_it_draws():
    _, anna, boris = duel("Short sword", "Club")
    anna.declare("attack", "draw", "attack")
    anna.attack(boris, MISS)
    anna.do("ready", item="Club")
    assert anna.attack(boris, HIT, arm="main:Fighting").roll.total == 5 - 4


def test_an_action_is_not_repeated_with_the_same_weapon():
    _, anna, boris = duel("Short sword")
    with refused("repeated"):
        anna.declare("run", "run")
    anna.declare("attack", "attack")
    anna.attack(boris, MISS)
    with refused("weapon_used"):
        anna.attack(boris, arm="main:Fighting")
    assert anna.modifiers(boris) == {"Multi-action": -2, "Off hand": -2}


def test_dropping_a_spare_does_not_let_a_weapon_strike_again():
    _, anna, boris = duel("Dagger", "Dagger")
    anna.declare("attack", "attack")
    anna.attack(boris, MISS)
    anna.do("drop_item", item="Dagger")
    with refused("weapon_used"):
        anna.attack(boris, arm="main:Fighting")


def test_a_crossbow_is_reloaded_with_an_action_and_a_bolt():
    pit, anna, boris = duel("Crossbow", "Crossbow bolt", cell="K0", Shooting=6)
    anna.attack(boris, MISS)
    pit.next_turn_of(anna)
    assert anna.card(boris).obstacle.reason.code == "not_loaded"
    with refused("not_loaded"):
        anna.attack(boris)
    anna.do("reload")
    assert (anna.attack(boris, HIT).roll.total, anna.sheet.item("Crossbow bolt").count) == (3, 9)


def test_a_bow_uses_up_its_arrows():
    pit, anna, boris = duel("Bow", cell="K0", Shooting=6)
    anna.edit("set_item", name="Arrow", count=1)
    anna.attack(boris, MISS)
    pit.next_turn_of(anna)
    with refused("not_carried"):
        anna.attack(boris)


def test_aiming_takes_a_still_turn_and_helps_the_next_shot_alone():
    pit, anna, boris = duel("Bow", "Arrow", cell="K0", Shooting=6)
    anna.do("act", action="aim")
    with refused("move_is_over"):
        anna.move("A1")
    pit.next_turn_of(anna)
    assert anna.attack(boris, 1, 2, SCRATCH).roll.total == 4
    assert anna.effects == []
    pit.next_turn_of(anna)
    anna.move("A1")
    with refused("needs_stillness"):
        anna.do("act", action="aim")


def test_defending_adds_two_to_parry_until_the_next_turn():
    pit, anna, _ = duel()
    with refused("takes_the_turn"):
        anna.declare("defend", "attack")
    anna.do("act", action="defend")
    anna.do("end_turn")
    assert anna.figure("parry") == 7
    pit.next_turn_of(anna)
    assert anna.figure("parry") == 5


@pytest.mark.parametrize(("faces", "parry"), [((6, 2, 1), 10), (MISS, 5)])
def test_full_defense_puts_a_higher_fighting_roll_plus_two_in_place_of_parry(faces, parry):
    _, anna, _ = duel()
    anna.do("act", faces, action="full_defense")
    assert anna.figure("parry") == parry


def test_a_wild_attack_gives_two_to_hit_and_damage_and_costs_two_parry_until_the_next_turn():
    pit, anna, boris = duel("Short sword")
    assert anna.attack(boris, 3, 1, SCRATCH, wild=True).roll.total == 5
    assert (pit.last("takes damage").roll.total, anna.figure("parry")) == (4, 3)
    pit.next_turn_of(anna)
    assert anna.figure("parry") == 5
