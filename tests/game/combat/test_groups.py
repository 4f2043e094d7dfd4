"""Extras in groups. Everyone has d6 in everything, Parry 5 and Toughness 5."""

import pytest

from app.game.board.entities import Token
from app.game.combat.entities import fight_around
from app.game.combat.groups.all_attack import AllAttack
from app.rules.figures.powers import MOVING_IS_AN_ACTION, PLAYED_BY_THE_GM
from app.views.combat.all_attack import all_attack_view
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.pit import Pit
from tests.playing import refused

rule = pytest.mark.rule
MISS, HIT, WOUND = 2, 5, (5, 4)
"""An Extra's one die, and a sword's two."""


def orcs(pit, *cells, name="Orc", kit=("Short sword",), **more):
    names = (f"{name} {number}" if number > 1 else name for number in range(1, 99))
    return [pit.extra(next(names), cell, *kit, **more) for cell in cells]


def acting(pit):
    return [row.face.name for row in pit.gm.view.fight.rows if row.is_current]


def proposals(pit, seat=None, left_out=(), **wishes):
    views = all_attack_view(pit.state, (seat or pit.gm).seat, AllAttack(**wishes), frozenset(left_out))
    names = {token.id: token.name for token in pit.state.every(Token)}
    return [(one.cell.name, names.get(one.target), one.weapon) for one in views]


def test_the_order_has_the_letters_that_the_readers_tokens_have():
    pit = pit_under("deluxe")
    ann = pit.hero("Ann", "A1")
    orcs(pit, "H1", "H2", name="Lurker", hidden=True)
    orcs(pit, "J1", "J2")
    orcs(pit, "L1", "L2", name="Wolf")
    pit.start()
    for view in (pit.gm.view, ann.person.view):
        letters = {row.face.id: row.letter for row in view.fight.rows if row.letter}
        assert letters == {token.id: token.group for token in view.tokens if token.group}
    assert sorted(letters.values()) == ["A", "A", "B", "B"]


@rule("E16")
@both_editions
def test_copies_of_one_extra_share_a_card_and_act_in_any_order(edition):
    pit = pit_under(edition)
    pit.hero("Ann", "A1")
    first, second = orcs(pit, "J1", "J2")
    orcs(pit, "L1", "L2", name="Wolf")
    pit.start("2♣", "K♠", "9♦")
    assert pit.order == [("Orc", "K♠"), ("Orc 2", "K♠"), ("Wolf", "9♦"), ("Wolf 2", "9♦"), ("Ann", "2♣")]
    second.do("end_turn")
    assert acting(pit) == ["Orc"]
    first.do("end_turn")
    assert acting(pit) == ["Wolf", "Wolf 2"]


@rule("E16")
@pytest.mark.parametrize(("rules", "cards"), [({}, ["K♠", "9♦"]), ({"extras_share_cards": True}, ["K♠", "K♠"])])
def test_in_the_arena_sharing_a_card_is_a_setting(rules, cards):
    pit = Pit(**rules)
    pit.hero("Ann", "A1"), orcs(pit, "J1", "J2")
    pit.start("2♣", "K♠", "9♦")
    assert [card for name, card in pit.order if "Orc" in name] == cards


def test_a_latecomer_takes_its_groups_card_and_a_joker_helps_them_all():
    pit = pit_under("deluxe")
    pit.hero("Ann", "A1")
    (first,) = orcs(pit, "J1")
    pit.start("2♣", "★")
    (late,) = orcs(pit, "J2", name="Orc 2")
    assert (pit.order[:2], acting(pit)) == ([("Orc", "★"), ("Orc 2", "★")], ["Orc", "Orc 2"])
    assert [one.effects for one in (first, late)] == [["Joker"]] * 2


def test_strangers_who_look_alike_share_a_card_whatever_their_names():
    pit = pit_under("deluxe")
    pit.hero("Ann", "A1")
    strangers = [*orcs(pit, "J1"), *orcs(pit, "J2", name="Spy")]
    pit.gm.do("edit_tokens", tokens=[one.id for one in strangers], name_known=False)
    pit.start("2♣", "K♠")
    assert [card for _, card in pit.order] == ["K♠", "K♠", "2♣"]


def test_a_group_that_is_interrupted_gets_all_its_turns_back():
    pit = pit_under("deluxe")
    ann = pit.hero("Ann", "A1")
    orcs(pit, "J1", "J2")
    pit.start("2♣", "K♠")
    pit.gm.do("give_turn", token=ann.id)
    assert acting(pit) == ["Ann"]
    ann.do("end_turn")
    assert acting(pit) == ["Orc", "Orc 2"]


def test_the_gm_regroups_and_gives_a_group_to_a_player():
    pit = pit_under("adventure")
    ann = pit.hero("Ann", "A1")
    first, second = orcs(pit, "J1", "J2")
    (wolf,) = orcs(pit, "L1", name="Wolf")
    pit.start("A♠", "K♠", "9♦")
    with refused("extras_only"):
        pit.gm.do("form_group", tokens=[ann.id, wolf.id])
    pit.gm.do("form_group", tokens=[wolf.id, second.id])
    assert pit.order[1:] == [("Orc", "K♠"), ("Orc 2", "9♦"), ("Wolf", "9♦")]
    pit.gm.do("edit_tokens", tokens=[wolf.id, second.id], owner=ann.person.id)
    ann.do("end_turn"), first.do("end_turn")
    assert ann.person.view.turn.extras == 2
    assert [target for _, target, _ in proposals(pit, ann.person)] == ["Orc", "Orc"]


@rule("E36")
@both_editions
def test_a_group_rolls_one_trait_die_and_a_wild_die(edition):
    pit = pit_under(edition)
    group = [*orcs(pit, "J1", Stealth=4), *orcs(pit, "J2", Stealth=8), *orcs(pit, "J3", Stealth=12)]
    pit.rolling((2, 5), lambda: pit.gm.do("roll_for_group", tokens=[one.id for one in group], trait="stealth"))
    assert (pit.script.sides, pit.last("whole group").roll.totals) == ([8, 6], (5,))


def test_all_attack_proposes_a_cell_of_its_own_for_each_and_shoots_from_afar():
    pit = pit_under("deluxe")
    pit.hero("Ann", "C3")
    swords = orcs(pit, "H2", "H3", "Z3")
    (archer,) = orcs(pit, "H9", name="Orc 4", kit=("Bow", "Arrow"))
    pit.start("2♣", "K♠")
    planned = dict(
        zip((one.id for one in fight_around(pit.state, archer.id).combatants[1:]), proposals(pit), strict=True)
    )
    near = {planned[one.id] for one in swords[:2]}
    assert (len(near), {cell[0] for cell, _, _ in near}, {rest[1:] for rest in near}) == (
        2,
        {"D"},
        {("Ann", "Short sword")},
    )
    assert (planned[swords[2].id], planned[archer.id]) == (("T3", "Ann", ""), ("H9", "Ann", "Bow"))


def test_an_extra_goes_only_for_what_it_can_see():
    pit = pit_under("deluxe", "\n".join(["...#.....", "...#.....", "...#.....", "...#....."]))
    pit.hero("Ann", "C1"), pit.hero("Bob", "I1")
    orcs(pit, "E1", "E3")
    pit.start("2♣", "3♣", "K♠")
    assert [target for _, target, _ in proposals(pit)] == ["Bob", "Bob"]


@pytest.mark.parametrize(
    ("edition", "weapons"), [("adventure", ["Short sword", "Bow"]), ("deluxe", ["Short sword", ""])]
)
def test_one_who_is_too_far_for_its_sword_draws_its_bow_where_that_is_free(edition, weapons):
    pit = pit_under(edition)
    pit.hero("Ann", "A1")
    near, far = orcs(pit, "E1", "L2", kit=("Short sword", "Bow", "Arrow"))
    pit.start("2♣", "K♠")
    assert [weapon for _, _, weapon in proposals(pit)] == weapons
    pit.rolling([MISS for weapon in weapons if weapon], lambda: pit.gm.do("all_attack"))
    assert (near.sheet.hands[0], far.sheet.hands[0], acting(pit)) == (weapons[0], weapons[1] or weapons[0], ["Ann"])


@both_editions
@pytest.mark.parametrize(("die", "chosen"), [(4, "Short sword"), (8, "Claws")])
def test_all_attack_strikes_with_the_heavier_of_claws_and_a_sword(edition, die, chosen):
    pit = pit_under(edition)
    pit.hero("Ann", "A1")
    (orc,) = orcs(pit, "B1")
    orc.edit("set_item", name="Claws", hands=0, skill="Fighting", with_strength=True, dice=[die])
    pit.start("2♣", "K♠")
    assert proposals(pit) == [("B1", "Ann", chosen)]


def test_a_group_goes_by_its_own_name_when_its_first_has_fallen():
    pit = pit_under("adventure")
    ann = pit.hero("Ann", "A1")
    first, *_ = orcs(pit, "J1", "J2", "J3")
    pit.start()
    pit.gm.do("set_status", tokens=[first.id], status="down")
    assert [(row.title, len(row.group)) for row, _ in ann.person.view.fight.places] == [("Ann", 0), ("Orc", 2)]


def test_the_gm_adjusts_a_target_or_a_cell_or_leaves_one_out():
    pit = pit_under("deluxe")
    pit.hero("Ann", "F1")
    bob = pit.hero("Bob", "F7")
    group = orcs(pit, "H1", "H2", "H3")
    pit.start("2♣", "3♣", "K♠")
    wishes = {"tokens": [one.id for one in group], "targets": [bob.id, "", ""], "cells": ["", "E2", ""]}
    planned = proposals(pit, left_out=[group[2].id], **wishes)
    assert (planned[0][1], planned[1], planned[2]) == ("Bob", ("E2", "Ann", "Short sword"), ("H3", None, ""))
    pit.rolling((MISS, MISS), lambda: pit.gm.do("all_attack", **{name: one[:2] for name, one in wishes.items()}))
    assert ([one.cell for one in group], acting(pit)) == ([planned[0][0], "E2", "H3"], ["Orc 3"])


@both_editions
def test_each_victim_answers_before_the_next_extra_attacks(edition):
    pit = pit_under(edition)
    ann = pit.hero("Ann", "C3", "Short sword", bennies=3)
    orcs(pit, "F2", "F3", "F4")
    pit.start("2♣", "K♠")
    pit.rolling((HIT, *WOUND), lambda: pit.gm.do("all_attack"))
    with refused("waiting"):
        pit.gm.do("all_attack")
    assert len(pit.reports("attacks")) == 1
    ann.answer("take", MISS, HIT, 5, 5)
    assert (len(pit.reports("attacks")), ann.sheet.wounds) == (3, 1)
    ann.answer("take", 2, 2)
    assert (acting(pit), ann.sheet.wounds) == (["Ann"], 2)


def test_an_extra_whose_target_has_fallen_picks_another_and_undo_takes_back_the_whole_group():
    pit = pit_under("deluxe")
    (guard,) = orcs(pit, "D3", name="Guard", side="party")
    pit.hero("Ann", "B3", "Short sword")
    group = orcs(pit, "F2", "F3")
    pit.start("2♣", "3♣", "K♠")
    orders = {"tokens": [one.id for one in group], "targets": [guard.id] * 2}
    pit.rolling((HIT, *WOUND, MISS), lambda: pit.gm.do("all_attack", **orders))
    assert [report.other for report in pit.reports("attacks")] == ["Guard", "Ann"]
    pit.gm.do("undo")
    assert ([one.cell for one in group], acting(pit)) == (["F2", "F3"], ["Orc", "Orc 2"])


@pytest.mark.parametrize(
    ("edition", "mark"), [("adventure", "entangled"), ("adventure", "stunned"), ("arena", "shaken")]
)
def test_all_attack_ends_the_turn_of_one_who_cannot_get_up(edition, mark):
    pit = pit_under(edition, extras_share_cards=True)
    pit.hero("Ann", "A1")
    group = orcs(pit, "T1", "T2")
    pit.start("2♣", "K♠")
    for status in ("prone", mark):
        pit.gm.do("set_status", tokens=[group[0].id], status=status)
    pit.gm.do("all_attack")
    assert (acting(pit), group[0].cell, group[0].sheet.posture) == (["Ann"], "T1", "prone")


def test_all_attack_proposes_no_weapon_that_has_already_struck():
    pit = pit_under("deluxe")
    ann = pit.hero("Ann", "C3")
    first, _ = orcs(pit, "D3", "T2")
    pit.start("2♣", "K♠")
    first.declare("attack", "attack")
    first.attack(ann, MISS)
    assert proposals(pit)[0] == ("D3", "Ann", "Bare hands")


@pytest.mark.parametrize("ability", ["Ethereal", "Burrow"])
def test_no_plan_or_reach_ends_in_rock(ability):
    pit = pit_under("deluxe")
    pit.hero("Ann", "C3")
    pit.gm.do("paint_ground", ground="rock", shape="rectangle", cells=["D4", "D4"])
    (ghost,) = orcs(pit, "G3")
    ghost.edit("set_feature", name=ability)
    pit.start("2♣", "K♠")
    if ability == "Burrow":
        ghost.do("burrow")
    assert {cell.name for cell in pit.gm.view.reach} & {"D3", "D4", "D5"} == {"D3", "D5"}
    assert proposals(pit, tokens=[ghost.id], cells=["D4"]) == [("D3", "Ann", "Short sword")]


def test_the_slowed_are_offered_no_move_once_their_actions_are_spent():
    pit = pit_under("deluxe")
    pit.hero("Ann", "A3")
    (orc,) = orcs(pit, "F3")
    orc.edit("set_effect", name="Slow", to=MOVING_IS_AN_ACTION, value=1)
    pit.start("2♣", "K♠")
    assert pit.gm.view.reach
    orc.roll("Notice", MISS)
    assert (pit.gm.view.reach, proposals(pit)[0][0]) == (frozenset(), "F3")


def test_a_player_is_proposed_nothing_for_an_extra_whom_the_gm_plays():
    pit = pit_under("deluxe")
    ann = pit.hero("Ann", "A1")
    guards = orcs(pit, "C3", "C4", name="Guard", side="party")
    pit.gm.do("edit_tokens", tokens=[one.id for one in guards], owner=ann.person.id)
    guards[0].edit("set_effect", name="Puppet", to=PLAYED_BY_THE_GM, value=1)
    pit.start("2♣", "K♠")
    assert [cell for cell, _, _ in proposals(pit, ann.person)] == ["C4"]
    assert [cell for cell, _, _ in proposals(pit)] == ["C3", "C4"]


def test_nobody_sends_anothers_extras():
    pit = pit_under("deluxe")
    ann = pit.hero("Ann", "C3")
    group = orcs(pit, "F2", "F3")
    pit.start("2♣", "K♠")
    assert proposals(pit, ann.person) == []
    with refused("not_your_turn"):
        ann.person.do("all_attack", tokens=[one.id for one in group])
