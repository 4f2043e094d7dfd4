"""Shots under the two editions."""

import pytest

from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, NOOK, VIEWPOINTS, Pit
from tests.game.combat.strikes.bout import NOTHING, add_foe, bout, damage_of, harm, results
from tests.playing import refused

rule = pytest.mark.rule
BOW = ("Bow", "Arrow")


def light(pit, lighting):
    pit.gm.do("edit_scene", lighting=lighting)


@rule("E14")
@pytest.mark.parametrize(("edition", "penalty"), [("deluxe", -2), ("adventure", -4)])
def test_lying_prone_protects_from_three_inches_away_and_does_not_add_to_cover(edition, penalty):
    pit, anna, orc = bout(edition, *BOW, cell="C5")
    orc.edit(posture="prone")
    assert anna.modifiers(orc) == {}
    orc.put("D5")
    assert anna.modifiers(orc, by=pit.gm, cover="1") == {"Target is prone": penalty}
    assert anna.attack(orc, HIT).roll.total == 5 + penalty


@rule("E14")
@both_editions
def test_the_prone_fight_and_parry_at_two_less_and_stand_for_two_cells(edition):
    _, anna, orc = bout(edition, "Short sword")
    anna.edit(posture="prone")
    assert (anna.modifiers(orc), anna.figure("parry")) == ({"Prone": -2}, 3)
    anna.do("set_posture", posture="standing")
    assert (anna.cells_left, anna.attack(orc, HIT, NOTHING).roll.total) == (4, 5)


@rule("E17")
@both_editions
@pytest.mark.parametrize(("cell", "total"), [("E5", 5), ("F5", 3), ("J5", 1)])
def test_range_costs_two_and_then_four(edition, cell, total):
    _, anna, orc = bout(edition, "Sling", "Sling stone", cell=cell)
    assert anna.attack(orc, HIT, *[NOTHING] * (total > 3)).roll.total == total


@rule("E17")
def test_extreme_range_needs_aim_and_is_closed_to_throws_and_to_deluxe():
    pit, anna, orc = bout("adventure", "Flintlock pistol", "Dagger", cell="Z5")
    with refused("needs_aim"):
        anna.attack(orc)
    anna.do("act", action="aim")
    pit.next_turn_of(anna)
    assert anna.modifiers(orc) == {"Extreme range": -8, "Aim": 4}
    assert anna.attack(orc, (6, 2, 1), NOTHING).outcome_code == "success"
    for edition, weapon in (("adventure", "Dagger"), ("deluxe", "Flintlock pistol")):
        _, anna, orc = bout(edition, weapon, cell="Z5")
        with refused("out_of_reach"):
            anna.attack(orc, arm="main:Throwing" if weapon == "Dagger" else "main:Shooting")


@rule("E18")
@pytest.mark.parametrize(("edition", "code"), [("deluxe", "engaged"), ("adventure", "engaged_two_handed")])
def test_a_pistol_fires_in_melee_against_parry_and_a_bow_does_not(edition, code):
    _, anna, orc = bout(edition, "Pistol")
    shot = anna.attack(orc, (4, 2))
    assert (shot.target, shot.outcome_code, anna.effects) == (5, "failure", [])
    _, anna, orc = bout(edition, *BOW)
    with refused(code):
        anna.attack(orc, arm="main:Shooting")


@rule("E18")
def test_in_adventure_any_one_handed_weapon_may_and_shooting_past_a_foe_leaves_one_vulnerable():
    pit, anna, _ = bout("adventure", "Javelin")
    far = add_foe(pit, "Far", "D5")
    assert (anna.attack(far, MISS).target, anna.effects) == (4, ["Vulnerable"])


@rule("E19")
@pytest.mark.parametrize(("edition", "penalties"), [("deluxe", (1, 2, 4, 6)), ("adventure", (2, 4, 6, 8))])
def test_cover_by_the_corners_and_near_total_by_the_gms_word(edition, penalties):
    pit, anna, orc = bout(edition, "Hunting rifle", cell=NOOK, start=False)
    pit.wall([10, 0], [10, 5.5])
    for corners, penalty in enumerate(penalties, 1):
        anna.put(VIEWPOINTS[corners])
        chosen = {"by": pit.gm, "cover": 4} if corners == 4 else {}
        assert anna.attack(orc, (3, 2), **chosen).roll.total == 3 - penalty
    with refused("gm_only"):
        anna.attack(orc, cover=0)


@rule("E20")
@pytest.mark.parametrize(("edition", "penalties"), [("deluxe", (1, 2, 4)), ("adventure", (2, 4, 6))])
def test_poor_light(edition, penalties):
    pit, anna, orc = bout(edition, "Short sword", start=False)
    for lighting, penalty in zip(("dim", "dark", "pitch"), penalties, strict=True):
        light(pit, lighting)
        assert anna.attack(orc, HIT).roll.total == 5 - penalty


@rule("X3")
@pytest.mark.parametrize(("edition", "total", "outcome"), [("deluxe", 4, "success"), ("adventure", 1, "failure")])
def test_medium_cover_in_dim_light(edition, total, outcome):
    pit, anna, orc = bout(edition, *BOW, cell=NOOK, start=False, Shooting=8)
    pit.wall([10, 0], [10, 5.5])
    anna.put(VIEWPOINTS[2])
    light(pit, "dim")
    shot = anna.attack(orc, (7, 2), *[NOTHING] * (total == 4))
    assert (shot.roll.total, shot.outcome_code) == (total, outcome)


@rule("E21")
@pytest.mark.parametrize(("edition", "at_the_head"), [("deluxe", 2), ("adventure", 4)])
def test_aim_adds_two_or_in_adventure_cancels_four(edition, at_the_head):
    pit, anna, orc = bout(edition, *BOW, cell="F5")
    anna.do("act", action="aim")
    pit.next_turn_of(anna)
    assert anna.modifiers(orc) == {"Aim": 2}
    assert anna.attack(orc, (3, 2), spot="head").roll.total == 3 - 4 + at_the_head
    assert anna.effects == []


@rule("E21")
@pytest.mark.parametrize(("edition", "counts"), [("deluxe", True), ("adventure", False)])
def test_in_adventure_aim_helps_only_the_first_action(edition, counts):
    pit, anna, orc = bout(edition, *BOW, cell="F5")
    anna.do("act", action="aim")
    pit.next_turn_of(anna)
    anna.do("act", action="other")
    assert ("Aim" in anna.modifiers(orc)) is counts


@rule("E29")
@rule("X5")
@pytest.mark.parametrize(("edition", "rounds"), [("deluxe", 9), ("adventure", 10)])
def test_three_dice_and_a_wild_die_give_two_hits(edition, rounds):
    pit, anna, orc = bout(edition, "Submachine gun", cell="F5", Shooting=8)
    anna.attack(orc, (7, 5, 3), (6, 1), NOTHING, NOTHING, mode="autofire")
    assert results(pit) == [("Orc", 5, "success"), ("Orc", 3, "failure"), ("Orc", 5, "success")]
    assert (len(harm(pit)), anna.sheet.item("Submachine gun").loaded) == (2, 30 - rounds)


@rule("E29")
@both_editions
def test_each_die_meets_its_own_target_with_its_own_modifiers(edition):
    pit, anna, orc = bout(edition, "Submachine gun", cell="F5", Shooting=8)
    far = add_foe(pit, "Far", "R1")
    card = anna.card(orc, mode="autofire", shots="2", also=far.id)
    assert [(row.face.name, row.modifier, row.hit) for row in card.options.victims] == [
        ("Orc", -2, pytest.approx(3 / 8)),
        ("Far", -4, pytest.approx(1 / 8)),
    ]
    anna.attack(orc, (7, 7), 2, NOTHING, mode="autofire", shots=2, also=[far.id])
    assert results(pit) == [("Orc", 5, "success"), ("Far", 3, "failure")]
    assert anna.sheet.item("Submachine gun").loaded == (26 if edition == "deluxe" else 25)


@rule("E29")
def test_a_burst_needs_its_rounds_and_a_weapon_that_fires_it():
    _, anna, orc = bout("adventure", "Submachine gun", cell="F5", start=False)
    for _ in range(3):
        anna.attack(orc, (3, 3, 3, 3), mode="autofire")
    anna.edit("set_item", name="Cartridge", count=4)
    anna.do("reload")
    with refused("too_few_rounds"):
        anna.attack(orc, mode="autofire")
    with refused("no_such_mode"):
        anna.attack(orc, mode="burst")


@rule("E29")
@pytest.mark.parametrize(
    ("edition", "weapon", "mode", "bonus", "left"),
    [
        ("deluxe", "Pistol", "double_tap", 1, 15),
        ("deluxe", "Assault rifle", "burst", 2, 27),
        ("adventure", "Assault rifle", "burst", 1, 27),
    ],
)
def test_a_double_tap_and_a_burst_add_to_the_roll_and_the_damage(edition, weapon, mode, bonus, left):
    pit, anna, orc = bout(edition, weapon, cell="F5")
    assert anna.attack(orc, (3, 2), NOTHING, mode=mode).roll.total == 3 + bonus
    assert (harm(pit), anna.sheet.item(weapon).loaded) == ([("Orc", 2 + bonus)], left)


def test_dice_left_over_for_a_fallen_target_roll_no_damage():
    pit, anna, orc = bout("deluxe", "Submachine gun", cell="F5", Shooting=8)
    anna.attack(orc, (7, 7, 7, 2), (5, 5), mode="autofire")
    assert (len(results(pit)), harm(pit), orc.sheet.is_fit) == (3, [("Orc", 10)], False)


def test_the_gms_amendment_reaches_every_die_and_a_reroll_is_judged_by_its_hits():
    pit, anna, orc = bout("deluxe", "Submachine gun", cell="F5", Shooting=8, bennies=2)
    anna.attack(orc, (6, 6, 3, 3), mode="autofire")
    anna.answer("reroll", (7, 3, 3, 3))
    pit.gm.do("amend_prompt", prompt=pit.gm.view.prompts[0].id, by=1)
    anna.answer("accept", NOTHING, NOTHING)
    assert [total for _, total, _ in results(pit)] == [5, 5, 2]


@rule("E30")
@both_editions
@pytest.mark.parametrize(("cell", "dice", "total"), [("F5", 3, 6), ("P5", 2, 4), ("AB5", 1, 2)])
def test_a_shotgun_gains_two_and_loses_a_die_with_each_band(edition, cell, dice, total):
    _, anna, orc = bout(edition, "Shotgun", cell=cell)
    assert damage_of(anna.card(orc))[0] == [6] * dice
    assert anna.attack(orc, (4, 3), *[1] * dice * (total > 3)).roll.total == total


@rule("E30")
def test_both_barrels_and_slugs():
    pit, anna, orc = bout("adventure", "Double-barrelled shotgun", cell="F5")
    slug = anna.card(orc, mode="slug")
    assert (damage_of(slug), slug.attempt.modifiers) == (([10, 10], {}), ())
    anna.attack(orc, (3, 3), (1, 1, 1), mode="both_barrels")
    assert (harm(pit), anna.sheet.item("Double-barrelled shotgun").loaded) == ([("Orc", 7)], 0)


@rule("E31")
@both_editions
def test_a_miss_with_a_one_on_the_skill_die_hits_someone_beside_the_target(edition):
    pit, anna, orc = bout(edition, *BOW, cell="F5", start=False)
    add_foe(pit, "Goblin", "G4"), pit.extra("Friend", "G6", side="party"), pit.extra("Lurker", "F6", hidden=True)
    anna.attack(orc, (2, 1))
    anna.attack(orc, (1, 4), NOTHING)
    anna.attack(orc, (1, 2), 2, NOTHING, spot="head")
    assert (harm(pit), pit.script.sides[2]) == ([("Orc", 2), ("Friend", 2)], 2)


@rule("E31")
@pytest.mark.parametrize(("edition", "victims"), [("deluxe", ["Goblin"]), ("adventure", ["Goblin", "Friend"])])
def test_automatic_fire_strays_on_a_two_and_in_adventure_for_each_die_and_along_its_line(edition, victims):
    pit, anna, orc = bout(edition, "Submachine gun", cell="H5", start=False)
    add_foe(pit, "Goblin", "I5"), pit.extra("Friend", "D5", side="party"), pit.extra("Aside", "D6", side="party")
    strays = (1, NOTHING, 2, NOTHING) if edition == "adventure" else (NOTHING,)
    anna.attack(orc, (2, 2, 3, 2), *strays, mode="autofire")
    assert [name for name, _ in harm(pit)] == victims


def test_the_arena_has_no_bystanders_unless_it_asks_for_them():
    pit = Pit()
    anna, orc, _ = pit.hero("Anna", "A5", *BOW, Shooting=6), pit.extra("Orc", "F5"), pit.extra("Goblin", "G5")
    anna.attack(orc, (1, 2))
    pit.rules(bystanders=True)
    anna.attack(orc, (1, 2), NOTHING)
    assert harm(pit) == [("Goblin", 2)]


@rule("E48")
@both_editions
def test_a_ranged_weapon_costs_one_for_each_missing_step_of_strength(edition):
    _, anna, orc = bout(edition, "Long bow", "Arrow", cell="F5", Strength=4)
    assert anna.modifiers(orc) == {"Minimum Strength": -2}
    assert anna.attack(orc, HIT).roll.total == 3


def test_the_card_offers_each_kind_of_fire_with_its_odds_and_forgets_one_that_the_weapon_lacks():
    _, anna, orc = bout("deluxe", "Assault rifle", cell="F5")
    modes = anna.card(orc).options.modes
    assert [(one.mode, one.dice, one.rounds) for one in modes] == [("plain", 1, 1), ("autofire", 3, 9), ("burst", 1, 3)]
    assert [one.odds for one in modes] == [anna.card(orc, mode=one.mode).odds for one in modes]
    assert anna.card(orc, how="main:Fighting", mode="burst", also="gone").command.mode == "plain"
