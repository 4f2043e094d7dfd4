"""Edges and Hindrances that change a roll or a figure."""

import pytest

from app.rules.house import House
from app.rules.survival.body import resisting
from app.rules.survival.rulings import Rulings
from app.rules.survival.supplies import Illness
from tests.game.combat.by_the_book import pit_under
from tests.playing import refused
from tests.rules.covering import covers

D, A = "deluxe", "adventure"
ROLLS = [
    # Entry, edition, trait, what is ticked, and what it adds.
    ("alertness", D, "Notice", (), 2),
    ("attractive", D, "Streetwise", (), 2),
    ("attractive", A, "Performance", (), 1),
    ("very_attractive", D, "Persuasion", (), 4),
    ("very_attractive", A, "Persuasion", (), 2),
    ("fame", A, "Persuasion", ("when recognised",), 1),
    ("famous", A, "Persuasion", ("when recognised",), 2),
    ("free_runner", A, "Athletics", ("climbing",), 2),
    ("noble", D, "Persuasion", (), 2),
    ("noble", A, "Common Knowledge", ("among elites",), 2),
    ("danger_sense", D, "Notice", ("foreseeing an ambush",), -2),
    ("danger_sense", A, "Notice", ("against surprise",), 2),
    ("ace", D, "Piloting", (), 2),
    ("investigator", D, "Investigation", (), 2),
    ("investigator", A, "Notice", ("looking for clues",), 2),
    ("jack_of_all_trades", D, "Repair", (), 2),
    ("jack_of_all_trades", D, "Riding", (), 0),
    ("jack_of_all_trades", D, "Notice", (), 0),
    ("mr_fix_it", A, "Repair", (), 2),
    ("scholar (Knowledge (Arcana), History)", D, "Knowledge (Arcana)", (), 2),
    ("scholar (Occult)", A, "Occult", (), 2),
    ("scholar", A, "Science", ("in their own field",), 2),
    ("thief", D, "Lockpicking", (), 2),
    ("thief", D, "Stealth", ("in a city",), 2),
    ("thief", A, "Athletics", ("climbing", "in a city"), 1),
    ("woodsman", D, "Tracking", (), 2),
    ("woodsman", A, "Stealth", ("in the wild",), 2),
    ("all_thumbs", D, "Repair", (), -2),
    ("all_thumbs", A, "Electronics", ("with a device",), -2),
    ("anemic", D, "Vigor", ("against Fatigue", "against poison or disease"), -2),
    ("anemic", A, "Vigor", ("against Fatigue",), -2),
    ("bad_eyes", D, "Notice", ("at a distance",), -2),
    ("bad_eyes (Major)", A, "Notice", ("by sight",), -2),
    ("blind", D, "Taunt", (), -2),
    ("blind", A, "Notice", ("by sight",), -6),
    ("bloodthirsty", D, "Persuasion", (), -4),
    ("bloodthirsty", A, "Persuasion", (), 0),
    ("cant_swim", A, "Athletics", ("swimming",), -2),
    ("clueless", D, "Smarts", ("on common knowledge",), -2),
    ("clueless", A, "Common Knowledge", (), -1),
    ("clumsy", A, "Stealth", (), -2),
    ("elderly", A, "Agility", (), -1),
    ("habit", D, "Persuasion", (), -1),
    ("hard_of_hearing", D, "Notice", ("by ear",), -2),
    ("hard_of_hearing", A, "Notice", ("by ear",), -4),
    ("lame (Major)", A, "Athletics", (), -2),
    ("mean", D, "Persuasion", (), -2),
    ("mean", A, "Persuasion", (), -1),
    ("mild_mannered", A, "Intimidation", (), -2),
    ("one_arm", A, "Athletics", ("when it takes both hands",), -4),
    ("one_eye", D, "Agility", ("judging depth",), -2),
    ("one_leg", D, "Climbing", ("when it takes both legs",), -2),
    ("outsider", A, "Persuasion", (), -2),
    ("phobia (Major, rats)", D, "Spirit", ("near what they fear",), -4),
    ("phobia", A, "Spirit", ("near what they fear",), -1),
    ("tongue_tied", A, "Taunt", (), -1),
    ("ugly", D, "Persuasion", (), -2),
    ("ugly (Major)", A, "Persuasion", (), -2),
]
FIGURES = [
    # Entry, edition, Pace, running die, Toughness and Bennies.
    ("brawny", D, 6, 6, 6, 3),
    ("brawny", A, 6, 6, 6, 3),
    ("fleet_footed", D, 8, 10, 5, 3),
    ("fleet_footed", A, 8, 8, 5, 3),
    ("luck", D, 6, 6, 5, 4),
    ("great_luck", A, 6, 6, 5, 5),
    ("bad_luck", A, 6, 6, 5, 2),
    ("elderly", D, 5, 6, 4, 3),
    ("lame", D, 4, 4, 5, 3),
    ("lame", A, 5, 4, 5, 3),
    ("obese", D, 5, 4, 6, 3),
    ("one_leg", D, 2, 6, 5, 3),
    ("small_hindrance", D, 6, 6, 4, 3),
    ("young", D, 6, 6, 5, 4),
    ("young (Major)", A, 6, 6, 4, 5),
]


def hero_with(entry, edition, *kit, **more):
    anna = pit_under(edition).hero("Anna", "A0", *kit, **more)
    anna.edit("set_feature", name=entry)
    return anna


def tick(fighter, *circumstances, on=True):
    for circumstance in circumstances:
        fighter.do("set_circumstance", circumstance=circumstance, on=on)


@covers(*(row[0].split()[0] for row in ROLLS))
@pytest.mark.parametrize(("entry", "edition", "trait", "ticked", "added"), ROLLS)
def test_it_changes_a_roll_by_name(entry, edition, trait, ticked, added):
    anna = pit_under(edition).hero("Anna", "A0")
    plain = anna.roll(trait, 3, 2).total
    anna.edit("set_feature", name=entry)
    if ticked:
        assert anna.roll(trait, 3, 2).total == plain
    tick(anna, *ticked)
    roll = anna.roll(trait, 3, 2)
    assert roll.total - plain == added
    assert (anna.sheet.features[-1].name in [line.label for line in roll.modifiers]) == bool(added)


@covers(*(row[0].split()[0] for row in FIGURES))
@pytest.mark.parametrize(("entry", "edition", "pace", "die", "toughness", "bennies"), FIGURES)
def test_it_changes_a_figure(entry, edition, pace, die, toughness, bennies):
    anna = hero_with(entry, edition)
    anna.edit(wild_card=False)
    anna.edit(wild_card=True)
    figures = anna.figure("pace"), anna.page.running_die, anna.figure("toughness"), anna.sheet.bennies
    assert figures == (pace, die, toughness, bennies)


def test_a_tick_counts_on_the_card_until_it_is_taken_off():
    anna = hero_with("Phobia (rats)", D, "Dagger")
    rat = anna.pit.extra("Rat", "B0", "Dagger")
    tick(anna, "near what they fear")
    assert anna.modifiers(rat) == {"Phobia": -2}
    tick(anna, "near what they fear", on=False)
    assert anna.modifiers(rat) == {}


def test_only_what_the_sheet_offers_can_be_ticked():
    anna = hero_with("Thief", D)
    with refused("not_found"):
        tick(anna, "with the Drop")


@pytest.mark.parametrize(
    ("entry", "edition", "near", "far"),
    [
        ("Bad Eyes", D, 0, -2),
        ("Bad Eyes", A, -1, -1),
        ("One Eye", D, -2, -2),
        ("One Eye", A, 0, -2),
        ("Blind", A, -6, -6),
    ],
)
def test_poor_sight_spoils_a_shot(entry, edition, near, far):
    anna = hero_with(entry, edition, "Bow", "Arrow", Shooting=6)
    foes = anna.pit.extra("Near", "D0"), anna.pit.extra("Far", "J0")
    assert [anna.modifiers(foe).get(entry, 0) for foe in foes] == [near, far]


def test_the_deaf_cannot_listen():
    anna = hero_with("Hard of Hearing (Major)", D)
    tick(anna, "by ear")
    with refused("ruled_out"):
        anna.roll("Notice")


@covers("thin_skinned", "yellow")
@pytest.mark.parametrize(("entry", "skill"), [("Thin Skinned", "Taunt"), ("Yellow", "Intimidation")])
def test_some_resist_a_test_worse(entry, skill):
    anna = hero_with(entry, A)
    boris = anna.pit.rival("Boris", "B0", **{skill: 6})
    boris.do("test_will", 3, 2, 6, 2, 2, target=anna.id, skill=skill)
    assert [(line.label, line.value) for line in anna.pit.last("resists").roll.modifiers] == [(entry, -2)]


@covers("suspicious")
def test_the_suspicious_are_harder_to_support():
    anna = hero_with("Suspicious", A)
    anna.pit.hero("Boris", "B0").do("support", 5, 2, target=anna.id, helps="Notice")
    assert anna.effects == []


@covers("doubting_thomas")
@pytest.mark.parametrize(
    ("entry", "supernatural", "total"),
    [("Doubting Thomas", True, 6), ("Doubting Thomas", False, 8), ("Yellow", False, 6)],
)
def test_some_check_fear_worse(entry, supernatural, total):
    anna = hero_with(entry, D)
    anna.do("fear_check", 6, 2, 2, by=anna.pit.gm, tokens=[anna.id], supernatural=supernatural)
    assert anna.pit.reports()[-1].roll.total == total


@covers("brute")
def test_a_brute_throws_further_and_learns_athletics_by_strength():
    anna = hero_with("Alertness", A, "Dagger", Athletics=6, Strength=10)
    foe = anna.pit.extra("Orc", "E0")
    before = anna.card(foe).attempt.modifiers
    anna.edit("set_feature", name="Brute")
    assert ([line.value for line in before], anna.modifiers(foe)) == ([-2], {})
    assert anna.sheet.linked_attribute("Athletics") == "Strength"


def test_a_free_runner_crosses_difficult_ground_at_full_pace():
    anna = hero_with("Free Runner", A)
    anna.pit.gm.do("paint_ground", ground="difficult", cells=["B0", "C0", "B1", "C1"])
    anna.pit.start()
    anna.move("C0")
    assert anna.cells_left == 4


def test_the_elderly_run_slower_and_the_one_legged_not_at_all():
    anna, boris = hero_with("Elderly", A), hero_with("One Leg", D)
    anna.pit.start()
    anna.do("run", 3)
    assert anna.cells_left == 5 + 3 - 1
    boris.pit.start()
    with refused("cannot_run"):
        boris.do("run")


def test_the_anemic_resist_an_expedition_s_poison_worse():
    attempt = resisting(hero_with("Anemic", D).sheet, Illness.POISON, House(), Rulings())
    assert [(line.label, line.value) for line in attempt.modifiers] == [("Anemic", -2)]


def test_an_ace_ignores_two_points_of_penalty_at_the_wheel():
    anna = hero_with("Ace", A, Driving=6)
    totals = []
    for wounds in (0, 1, 3):
        anna.edit(wounds=wounds)
        totals.append((anna.roll("Driving", 5, 2).total, anna.roll("Notice", 5, 2).total))
    assert totals == [(5, 5), (5, 4), (4, 2)]


def test_a_jack_of_all_trades_borrows_one_skill_at_a_time():
    anna = hero_with("Jack-of-All-Trades", A)
    anna.do("pick_up_skill", 6, 3, 2, trait="ремонт")
    assert (anna.roll("Repair", 5, 2).total, anna.pit.script.sides) == (5, [6, 6])
    anna.do("pick_up_skill", 5, 2, trait="Riding")
    assert (anna.roll("Riding", 3, 2).total, anna.pit.script.sides) == (3, [4, 6])
    assert anna.roll("Repair", 3, 2).total == 1
    with refused("already_trained"):
        anna.do("pick_up_skill", trait="Fighting")


@covers("beast_master")
def test_a_note_is_not_marked_as_played():
    assert not hero_with("Beast Master", D).sheet.features[0].is_played
