"""Blows, stances, Size and blasts under the two editions."""

import pytest

from app.grid.cells import UNIT
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS
from tests.game.combat.strikes.bout import NOTHING, add_foe, both_hands, bout, damage_of, harm
from tests.playing import refused

rule = pytest.mark.rule


@rule("E22")
@pytest.mark.parametrize(("edition", "parry"), [("deluxe", 7), ("adventure", 9)])
def test_defending_allows_a_walk_and_lasts_until_the_next_turn(edition, parry):
    pit, anna, orc = bout(edition, "Short sword", cell="C5")
    anna.do("act", action="defend")
    anna.move("B5")
    pit.next_turn_of(orc)
    assert orc.attack(anna, 5).target == parry
    pit.next_turn_of(anna)
    assert anna.figure("parry") == 5


@rule("E22")
def test_only_deluxe_has_full_defense():
    _, anna, _ = bout("deluxe", "Short sword")
    anna.do("act", HIT, action="full_defense")
    assert anna.figure("parry") == 7
    _, anna, _ = bout("adventure", "Short sword")
    assert not anna.person.view.turn.has_full_defense
    with refused("no_full_defense"):
        anna.do("act", action="full_defense")


@rule("E23")
@pytest.mark.parametrize(
    ("edition", "parry", "answer", "next_turn"),
    [("deluxe", 3, {}, []), ("adventure", 5, {"Vulnerable target": 2}, ["Vulnerable"])],
)
def test_a_wild_attack(edition, parry, answer, next_turn):
    pit, anna, orc = bout(edition, "Short sword")
    assert (anna.attack(orc, (3, 2), NOTHING, wild=True).roll.total, harm(pit)) == (5, [("Orc", 4)])
    assert (anna.figure("parry"), orc.modifiers(anna)) == (parry, answer)
    pit.next_turn_of(anna)
    assert anna.effects == next_turn
    anna.do("end_turn")
    assert anna.effects == []


@rule("E23")
def test_a_desperate_attack_trades_damage_for_the_roll():
    pit, anna, orc = bout("adventure", "Short sword")
    with refused("no_desperate_attack"):
        anna.attack(orc, desperate=2, wild=True)
    assert (anna.attack(orc, (2, 2), (4, 4), desperate=4).roll.total, harm(pit)) == (6, [("Orc", 4)])
    _, anna, orc = bout("deluxe", "Short sword")
    with refused("no_desperate_attack"):
        anna.attack(orc, desperate=2)


@rule("E24")
@both_editions
@pytest.mark.parametrize(
    ("spot", "penalty"), [("limb", 2), ("leg", 2), ("hand", 4), ("small", 4), ("head", 4), ("tiny", 6)]
)
def test_called_shots(edition, spot, penalty):
    pit, anna, orc = bout(edition, "Short sword", Fighting=12)
    assert anna.attack(orc, (5 + penalty, 2), NOTHING, spot=spot).roll.total == 5
    assert harm(pit) == [("Orc", 6 if spot == "head" else 2)]


@rule("E24")
def test_a_called_shot_meets_the_armour_on_that_part_and_the_parts_scale():
    pit, anna, orc = bout("adventure", "Short sword", foe=("Short sword", "Plate corselet", "Helmet"), start=False)
    for spot in ("body", "limb", "head"):
        anna.attack(orc, 5, 2, NOTHING, spot=spot, by=pit.gm, target_number=0 if spot == "head" else 3)
    assert [one.target for one in pit.reports("takes damage")] == [9, 5, 8]
    orc.edit(size=5)
    assert (anna.modifiers(orc), anna.modifiers(orc, spot="head")) == ({"Scale": 2}, {"At the head": -4})


@rule("E25")
@both_editions
def test_the_drop_adds_four_to_both_and_does_not_add_to_vulnerable(edition):
    pit, anna, orc = bout(edition, "Short sword")
    orc.attack(anna, 2, wild=True, confirmed=True)
    assert anna.modifiers(orc, by=pit.gm, drop="true") == {"The Drop": 4}
    assert damage_of(anna.card(orc, by=pit.gm, drop="true"))[1] == {"The Drop": 4}
    orc.edit("set_trait", name="Vigor", sides=12)
    assert (anna.attack(orc, (2, 2), NOTHING, by=pit.gm, drop=True).roll.total, harm(pit)) == (6, [("Orc", 6)])


@rule("E25")
@both_editions
def test_an_attack_from_hiding_has_the_drop_once(edition):
    pit, anna, orc = bout(edition, "Bow", "Arrow", cell="A9", start=False, Stealth=12)
    anna.put("L4")
    pit.wall([10, 0], [10, 5.5])
    pit.rules(passive_notice=True)
    pit.start()
    anna.do("hide", (11, 2))
    pit.next_turn_of(anna)
    assert (anna.modifiers(orc).get("The Drop"), damage_of(anna.card(orc))[1]) == (4, {"The Drop": 4})
    assert "From hiding" not in anna.modifiers(orc)
    orc.edit("set_trait", name="Vigor", sides=12)
    anna.attack(orc, (2, 2), by=pit.gm, target_number=20)
    assert "The Drop" not in anna.modifiers(orc)


@rule("E26")
@pytest.mark.parametrize(("edition", "guards"), [("deluxe", {}), ("adventure", {"Target's allies": -1})])
def test_gang_up_and_the_allies_who_cancel_it(edition, guards):
    pit, anna, orc = bout(edition, "Short sword", start=False)
    for cell in ("C4", "C5"):
        pit.extra(f"Friend {cell}", cell, side="party")
    add_foe(pit, "Beside both", "A4"), add_foe(pit, "Beside the orc", "C6")
    assert anna.modifiers(orc) == {"Gang-up": 2, **guards}
    assert anna.attack(orc, (2, 2)).roll.total == 4 + sum(guards.values())


@rule("E26")
def test_the_stunned_do_not_gang_up():
    pit, anna, orc = bout("adventure", "Short sword", start=False)
    friend = pit.extra("Friend", "C5", side="party")
    pit.gm.do("set_status", tokens=[friend.id], status="stunned", on=True)
    assert anna.attack(orc, MISS).roll.total == 2


@rule("E27")
@both_editions
def test_an_unarmed_defender_is_two_easier_unless_it_has_claws(edition):
    _, anna, orc = bout(edition, "Short sword", foe=(), start=False)
    assert anna.attack(orc, MISS).roll.total == 4
    orc.edit("set_item", name="Claws", hands=0, skill="Fighting", dice=[4])
    assert anna.attack(orc, MISS).roll.total == 2


@rule("E28")
@pytest.mark.parametrize(("edition", "bonus"), [("deluxe", 0), ("adventure", 1)])
def test_two_weapons_are_two_actions_and_in_adventure_one_better_against_one(edition, bonus):
    _, anna, orc = bout(edition, "Short sword", "Dagger", foe=("Short sword", "Shield"))
    both_hands(anna, "Dagger")
    anna.declare("attack", "attack")
    assert anna.attack(orc, HIT).roll.total == 3 + bonus
    assert anna.attack(orc, HIT, arm="off:Fighting").roll.total == 1 + bonus
    both_hands(orc, "Shield")
    assert "Two weapons" not in anna.modifiers(orc)


@rule("E47")
@pytest.mark.parametrize(
    ("edition", "bonuses"), [("deluxe", (-2, -2, -2, 0, 2, 4, 4)), ("adventure", (-6, -4, -2, 0, 2, 4, 6))]
)
def test_size_changes_the_roll_and_toughness(edition, bonuses):
    _, anna, orc = bout(edition, "Short sword", start=False)
    for size, bonus in zip((-4, -3, -2, 3, 4, 8, 12), bonuses, strict=True):
        orc.edit(size=size)
        assert (sum(anna.modifiers(orc).values()), orc.figure("toughness")) == (bonus, 5 + size)


@rule("E47")
@rule("X10")
def test_the_small_and_the_huge_trade_blows():
    _, anna, orc = bout("adventure", "Short sword", start=False, Fighting=8)
    orc.edit("set_trait", name="Fighting", sides=8)
    orc.edit(size=8)
    small, large = anna.attack(orc, (6, 2), (1, 1, 1)), orc.attack(anna, 6)
    assert [(one.roll.total, one.target, one.outcome_code) for one in (small, large)] == [
        (10, 6, "raise"),
        (2, 6, "failure"),
    ]


@rule("E47")
@pytest.mark.parametrize(("edition", "reaches"), [("deluxe", False), ("adventure", True)])
def test_the_large_reach_further_in_adventure(edition, reaches):
    _, anna, orc = bout(edition, cell="C5", start=False)
    orc.edit(size=4)
    assert (orc.card(anna).obstacle is None) is reaches


@rule("E48")
@both_editions
def test_a_melee_weapon_that_is_too_heavy_is_capped_and_loses_its_bonuses(edition):
    pit, anna, orc = bout(edition, "Spear", Strength=4)
    anna.attack(orc, HIT, NOTHING)
    assert (pit.script.sides[-2:], anna.figure("parry")) == ([4, 4], 5)


@rule("E48")
@pytest.mark.parametrize(("edition", "burden"), [("deluxe", 0), ("adventure", 1)])
def test_armour_that_is_too_heavy_slows_and_hinders_in_adventure(edition, burden):
    _, anna, orc = bout(edition, "Short sword", start=False)
    anna.edit("set_item", name="Helmet")
    assert (anna.attack(orc, MISS).roll.total, anna.figure("pace")) == (2 - burden, 6 - burden)
    assert (anna.roll("Agility", MISS).total, anna.roll("Vigor", MISS).total) == (2 - burden, 2)


@rule("E32")
@pytest.mark.parametrize(("edition", "toughness", "total"), [("deluxe", 5, 3), ("adventure", 9, -1)])
def test_a_blast_finds_the_lowest_armour_in_deluxe_and_spares_the_prone_in_adventure(edition, toughness, total):
    pit, anna, orc = bout(edition, "Grenade launcher", cell="K5", foe=("Short sword", "Plate corselet"))
    orc.edit(posture="prone")
    anna.edit("set_item", name="Grenade launcher", skill="Shooting", dice=[6, 6, 6], reach=24, area="medium")
    anna.attack(orc, HIT, (1, 1, 1))
    assert (pit.last("takes damage").target, harm(pit)) == (toughness, [("Orc", total)])


@rule("E32")
@pytest.mark.parametrize(
    ("edition", "weapon", "dice", "sides"),
    [
        ("deluxe", "Grenade", (2,), [6]),
        ("deluxe", "Grenade launcher", (2,), [10]),
        ("adventure", "Grenade", (2,), [6]),
        ("adventure", "Grenade launcher", (1, 1), [6, 6]),
    ],
)
def test_a_blast_deviates_by_its_editions_dice(edition, weapon, dice, sides):
    pit, anna, _ = bout(edition, weapon, cell="Z0")
    anna.do("attack", MISS, dice, 3, at=[6, 5])
    assert (pit.script.sides[2:], pit.gm.view.templates[0].origin[0] / UNIT) == ([*sides, 12], 8)


@rule("E33")
@pytest.mark.parametrize(
    ("edition", "weapon", "dives"),
    [("deluxe", "Fire bomb", True), ("adventure", "Fire bomb", False), ("adventure", "Grenade", True)],
)
def test_evasion_is_agility_at_two_less_and_in_adventure_only_where_the_weapon_allows(edition, weapon, dives):
    pit, anna, orc = bout(edition, weapon, cell="F5")
    orc.edit("set_trait", name="Agility", sides=8)
    anna.attack(orc, HIT, 6 if dives else NOTHING)
    assert (orc.cell != "F5", bool(harm(pit))) == (dives, not dives)
