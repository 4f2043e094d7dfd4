"""The GM's last word: overruling the referee, and adding to the rules."""

import pytest
from pydantic import ValidationError

from app.engine.log import Event
from tests.game.combat.pit import HIT, MISS, SCRATCH, Pit, duel, two_d6
from tests.playing import refused


def test_the_gm_is_warned_where_a_player_is_refused():
    pit, anna, boris = duel("Short sword", cell="Z0")
    with refused("too_far"):
        anna.move("K0", confirmed=True)
    with refused("out_of_reach"):
        anna.attack(boris, confirmed=True)
    with refused("too_far"):
        anna.move("K0", by=pit.gm)
    anna.move("K0", by=pit.gm, confirmed=True)
    assert (anna.cell, anna.attack(boris, MISS, by=pit.gm, confirmed=True).roll.total) == ("K0", 2)


def test_the_gm_unlocks_a_mistaken_declaration():
    pit, anna, boris = duel("Short sword", "Club")
    anna.attack(boris, MISS)
    anna.do("declare", actions=["attack"], by=pit.gm, confirmed=True)
    anna.do("ready", item="Club")
    assert anna.sheet.hands[0] == "Club"


def test_the_gm_waives_a_modifier_adds_one_and_sets_the_target_number():
    pit, anna, boris = duel("Bow", "Arrow", cell="Z0", Shooting=6)
    overrules = {"waived": ["Medium range"], "ruling": 1, "target_number": 7}
    for name, value in overrules.items():
        with refused("gm_only"):
            anna.attack(boris, **{name: value})
    report = anna.attack(boris, HIT, by=pit.gm, **overrules)
    assert (report.roll.total, report.target, report.outcome_code) == (6, 7, "failure")


def test_the_gm_amends_a_roll_and_wounds_and_answers_for_an_absent_player():
    pit, anna, boris = duel("Short sword", bennies=1, foe_bennies=1)
    anna.attack(boris, 4, 1)
    with refused("gm_only"):
        anna.person.do("amend_prompt", prompt=anna.person.view.prompts[0].id, by=1)
    pit.gm.do("amend_prompt", prompt=pit.gm.view.prompts[0].id, by=1)
    anna.answer("accept", two_d6(17), by=pit.gm)
    assert pit.reports("GM changes", to=boris.person)[0].roll.total == 5
    pit.gm.do("amend_prompt", prompt=pit.gm.view.prompts[0].id, by=-2)
    boris.answer("take", by=pit.gm)
    assert boris.hurt == (1, True)


def test_a_question_is_answered_once_by_its_own_player_and_holds_up_the_fight():
    _, anna, boris = duel("Short sword", bennies=3)
    anna.attack(boris, MISS)
    asked = anna.person.view.prompts[0].id
    with refused("not_found"):
        boris.person.do("answer", prompt=asked, choice="accept")
    with refused("waiting"):
        anna.do("end_turn")
    anna.answer("reroll", MISS)
    with refused("not_found"):
        anna.person.do("answer", prompt=asked, choice="reroll")


def test_undo_takes_back_a_whole_attack_and_says_so():
    pit, anna, boris = duel("Bow", "Arrow", cell="K0", Shooting=6)
    before = anna.sheet, boris.sheet, anna.person.view.turn
    anna.attack(boris, HIT, two_d6(9))
    pit.gm.do("undo")
    assert (anna.sheet, boris.sheet, anna.person.view.turn) == before
    assert boris.person.view.log[-1].event is Event.UNDONE


def test_undoing_a_move_in_a_fight_is_logged_for_those_who_saw_it():
    pit, anna, boris = duel(cell="K0")
    anna.move("C0")
    pit.gm.do("undo")
    assert (anna.cells_left, boris.person.view.log[-1].event) == (6, Event.UNDONE)


def test_the_gm_gives_the_turn_and_its_holder_gets_it_back():
    pit, anna, boris = duel(cell="K0")
    anna.move("B0")
    pit.gm.do("give_turn", token=boris.id)
    boris.do("end_turn")
    assert anna.cells_left == 5


def test_a_fight_is_ended_over_an_open_question_once_the_gm_confirms():
    pit, anna, boris = duel("Short sword", bennies=1)
    anna.attack(boris, MISS)
    with refused("gm_only"):
        anna.person.do("end_fight", confirmed=True)
    with refused("drops_questions"):
        pit.gm.do("end_fight")
    pit.gm.do("end_fight", confirmed=True)
    assert (pit.gm.view.fight, pit.gm.view.prompts) == (None, ())


def test_an_edge_of_the_gm_s_own_is_a_named_modifier():
    pit, anna, boris = duel("Short sword")
    anna.edit("set_feature", name="Mighty", to="Attacks", value=3)
    anna.edit("set_feature", name="Mighty", to="Damage", value=1)
    assert anna.modifiers(boris) == {"Mighty": 3}
    anna.attack(boris, MISS, SCRATCH)
    assert pit.last("takes damage").roll.total == 3


def test_a_weapon_of_the_gm_s_own_has_its_range_dice_piercing_and_ammunition():
    pit, anna, boris = duel(cell="G0", Shooting=6)
    anna.edit("set_item", name="Stone", count=2)
    anna.edit("set_item", name="Sling", skill="Shooting", dice="4,8", plus=1, piercing=1, reach=4, ammunition="stone")
    anna.edit("set_hands", item="Sling")
    boris.edit("set_item", name="Mail shirt")
    assert anna.attack(boris, (6, 1, 1), SCRATCH).roll.total == 5
    damage = pit.last("takes damage")
    assert (pit.script.sides[3:], damage.roll.total, damage.target, anna.sheet.item("Stone").count) == ([4, 8], 3, 6, 1)


def test_a_timed_effect_ends_as_that_many_of_its_bearer_s_turns_have_begun():
    pit, anna, _ = duel()
    anna.edit("set_effect", name="Haste", to="Pace", value=2, turns=2)
    pit.next_turn_of(anna)
    assert anna.cells_left == 8
    pit.next_turn_of(anna)
    assert anna.cells_left == 6


@pytest.mark.parametrize(
    ("skill", "edge", "bow", "parry"), [("fighting", "BRAWNY", " bow", "parry"), ("Драка", "бугай", "Лук", "Защита")]
)
def test_built_in_names_are_known_in_any_case_and_in_russian(skill, edge, bow, parry):
    def sheet(skill, edge, bow, parry):
        anna = Pit().hero("Anna", "A0")
        anna.edit("set_trait", name=skill, sides=10)
        anna.edit("set_feature", name=edge)
        anna.edit("set_item", name=bow)
        anna.do("ready", item=bow)
        anna.edit("set_effect", name="Ward", to=parry, value=1)
        return anna.sheet, anna.roll(skill, 9, 1)

    assert sheet(skill, edge, bow, parry) == sheet("Fighting", "Brawny", "Bow", "Parry")


def test_a_player_edits_only_an_unlocked_sheet_of_their_own():
    _, anna, boris = duel()
    with refused("sheet_locked"):
        anna.do("edit_sheet", bennies=9)
    with refused("mark_from_sheet"):
        anna.person.do("set_status", tokens=[anna.id], status="prone")
    anna.edit("share_sheet", unlocked=True)
    anna.do("edit_sheet", bennies=9)
    with refused("not_yours"):
        anna.do("edit_sheet", bennies=0, by=boris.person)
    assert anna.sheet.bennies == 9


def test_with_the_referee_off_tokens_just_move():
    pit, anna, boris = duel("Short sword")
    with refused("not_in_a_fight"):
        pit.gm.do("edit_table", referee=False)
    pit.gm.do("end_fight")
    pit.gm.do("edit_table", referee=False)
    for action in (lambda: anna.attack(boris), lambda: anna.do("hide"), lambda: anna.card(boris), pit.start):
        with refused("referee_off"):
            action()
    anna.move("Z9")
    anna.person.do("set_status", tokens=[anna.id], status="prone")
    assert (anna.cell, anna.sheet.posture, anna.roll("Notice", HIT).total) == ("Z9", "prone", 5)


@pytest.mark.parametrize(
    ("rule", "value"), [("most_actions", 0), ("load_factor", "nan"), ("heavy_cover", 1.5), ("soaking", "never")]
)
def test_a_setting_out_of_its_bounds_is_refused(rule, value):
    with pytest.raises(ValidationError):
        Pit(**{rule: value})


def test_settings_take_a_decimal_comma_and_are_reset_together():
    pit = Pit(load_factor="1,5")
    anna = pit.hero("Anna", "A0")
    assert anna.page.load.limit == 9
    pit.gm.do("reset_rules")
    assert anna.page.load.limit == 15
