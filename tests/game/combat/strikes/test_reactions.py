"""First Strike, Counterattack, Extraction and Chi: the questions, and the standing order that answers them."""

import pytest

from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, RAISE
from tests.game.combat.strikes.bout import NOTHING, add_foe, bout, harm
from tests.rules.covering import covers

D, A = "deluxe", "adventure"


def foes_turn(edition, *kit, cell, more=()):
    pit, anna, orc = bout(edition, "Club", *kit, cell=cell, start=False)
    others = [add_foe(pit, name, place, "Club") for name, place in more]
    pit.rules(most_gang_up=0)
    pit.start()
    pit.next_turn_of(orc)
    return pit, anna, orc, others


def first_strike():
    pit, _, orc, _ = foes_turn(D, "First Strike", cell="D5")
    orc.move("B5")
    return pit


def choice_of_foe():
    pit, anna, _ = bout(A, "Club", "Extraction", start=False)
    anna.put("C5"), add_foe(pit, "Goblin", "B4")
    pit.start()
    anna.move("E5", confirmed=True)
    return pit


def chi():
    pit, anna, orc = bout(A, "Club", "Chi")
    anna.attack(orc, MISS)
    return pit


def volley():
    pit, anna, orc = bout(A, "Submachine gun", cell="F5", bennies=1)
    add_foe(pit, "Goblin", "G5")
    anna.attack(orc, (2, 5, 5, 3), mode="autofire")
    return pit


OPEN_QUESTIONS = {"first strike": first_strike, "extraction": choice_of_foe, "chi": chi, "volley": volley}


@covers("first_strike")
@both_editions
def test_a_walk_waits_for_a_first_strike_and_ends_if_that_fells_the_walker(edition):
    pit, anna, orc, _ = foes_turn(edition, "First Strike", cell="D5")
    orc.move("A4", via=["B5"])
    assert (orc.cell, anna.choices) == ("B5", ["let_pass", "react"])
    anna.answer("react", HIT, (5, 3))
    assert (orc.cell, harm(pit), orc.hurt) == ("A4", [("Orc", 8)], (0, True))
    pit, anna, orc, _ = foes_turn(edition, "First Strike", cell="D5")
    orc.edit(size=-1)
    orc.move("A4", via=["B5"])
    anna.answer("react", HIT, (5, 3))
    assert (orc.cell, orc.sheet.is_fit) == ("B5", False)


@covers("improved_first_strike")
@pytest.mark.parametrize(
    ("edition", "edge", "strikes"),
    [(D, "First Strike", 1), (D, "Improved First Strike", 4), (A, "Improved First Strike", 3)],
)
def test_first_strikes_in_a_round_by_standing_order(edition, edge, strikes):
    more = [("P1", "D4"), ("P2", "D6"), ("P3", "A8")]
    pit, anna, orc, others = foes_turn(edition, edge, cell="D5", more=more)
    anna.do("set_orders", react="spend")
    for place, (foe, cell) in enumerate(zip((orc, *others), ("B5", "B4", "B6", "A6"), strict=True)):
        pit.gm.do("give_turn", token=foe.id) if place else None
        foe.move(cell, *[MISS] * (place < strikes))
    assert (len(pit.reports("with a First Strike")), anna.choices) == (strikes, [])


def test_no_first_strike_comes_from_the_shaken_or_against_the_order_and_the_mover_is_not_warned():
    pit, anna, orc, _ = foes_turn(D, "First Strike", cell="D5")
    anna.do("set_orders", react="save")
    orc.move("B5")
    pit, anna, orc, _ = foes_turn(D, "First Strike", cell="D5")
    anna.edit(shaken=True)
    orc.move("B5")
    assert (orc.cell, pit.gm.view.prompts) == ("B5", ())


def test_a_walk_and_an_attack_sent_together_go_on_after_the_first_strike():
    pit, anna, orc = bout(D, "Club", cell="D5", foe=("Club", "First Strike"))
    steps = [{"type": "move_token", "to": "C5"}, {"type": "attack", "target": orc.id}]
    anna.do("play_turn", steps=[{**step, "token": anna.id} for step in steps])
    orc.answer("react", 2, MISS)
    assert [one.actor for one in pit.reports("attacks")] == ["Orc", "Anna"]


@covers("counterattack", "improved_counterattack")
@pytest.mark.parametrize(
    ("edition", "edge", "totals"),
    [
        (D, "Counterattack", [0]),
        (D, "Improved Counterattack", [2]),
        (A, "Counterattack", [2]),
        (A, "Improved Counterattack", [2, 2]),
    ],
)
def test_a_melee_miss_invites_a_counterattack(edition, edge, totals):
    pit, anna, orc, (goblin,) = foes_turn(edition, edge, cell="B5", more=[("Goblin", "B4")])
    for foe in (orc, goblin):
        foe.attack(anna, 2, confirmed=True)
        if anna.choices:
            anna.answer("react", MISS)
    assert [one.roll.total for one in pit.reports("counterattacks")] == totals


def test_no_counterattack_answers_a_hit_or_a_blow_from_out_of_reach():
    pit, anna, orc, _ = foes_turn(A, "Counterattack", cell="B5")
    orc.attack(anna, 5, NOTHING)
    orc.put("C5"), orc.edit("set_item", name="Spear"), orc.edit("set_hands", item="Spear")
    orc.attack(anna, 2, confirmed=True)
    assert pit.gm.view.prompts == ()


def surrounded(edition, edge):
    pit, anna, _ = bout(edition, "Club", edge, start=False)
    add_foe(pit, "Goblin", "B4", "Club")
    pit.rules(most_gang_up=0)
    pit.start()
    return pit, anna


def strikers(pit):
    return [one.actor for one in pit.reports("free attack on")]


@covers("extraction", "improved_extraction")
def test_in_deluxe_extraction_is_an_agility_roll():
    pit, anna = surrounded(D, "Extraction")
    anna.move("A7", MISS, 2, 2, via=["A6"], confirmed=True)
    assert strikers(pit) == ["Goblin", "Orc"]
    for edge, left in (("Extraction", ["Orc"]), ("Improved Extraction", [])):
        pit, anna = surrounded(D, edge)
        anna.move("A7", RAISE, *[2] * len(left), via=["A6"], confirmed=True)
        assert (strikers(pit), anna.cell) == (left, "A7")


def test_in_adventure_it_denies_the_foe_of_ones_choice_or_up_to_three():
    pit, anna, orc = bout(A, "Club", "Extraction", start=False)
    anna.put("C5"), add_foe(pit, "Goblin", "B4", "Club")
    pit.start()
    anna.move("E5", confirmed=True)
    assert anna.choices == ["allow", "deny"]
    anna.answer("allow", 2)
    assert (strikers(pit), anna.cell) == (["Goblin"], "E5")
    anna.edit("set_feature", name="Improved Extraction"), anna.put("C5")
    pit.next_turn_of(anna)
    anna.move("E5")
    assert (len(strikers(pit)), anna.cell, orc.cell) == (1, "E5", "B5")


@covers("chi")
def test_chi_rerolls_a_miss_or_a_foes_hit_or_adds_a_die_but_once_a_fight():
    pit, anna, orc = bout(A, "Club", "Chi")
    anna.attack(orc, MISS)
    anna.answer("use_chi", HIT, NOTHING)
    pit.next_turn_of(anna)
    anna.attack(orc, MISS)
    assert (harm(pit), anna.choices) == ([("Orc", 2)], [])

    pit, anna, orc, _ = foes_turn(A, "Chi", cell="B5")
    orc.attack(anna, 5)
    anna.answer("use_chi", 2)
    assert harm(pit) == []

    pit, anna, orc = bout(A, "Chi")
    anna.attack(orc, HIT, NOTHING, mode="chi")
    assert (pit.script.sides[2:], anna.card(orc).options.modes) == ([6, 6], ())
