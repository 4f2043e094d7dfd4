"""The combat Edges that apply by themselves, or are a kind of attack."""

import pytest

from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, RAISE, Pit
from tests.game.combat.strikes.bout import NOTHING, add_foe, both_hands, bout, damage_of, harm, results
from tests.playing import refused
from tests.rules.covering import covers

D, A = "deluxe", "adventure"
BOW = ("Bow", "Arrow")

ROLLS = [
    ("marksman", D, BOW, {}, 2),
    ("marksman", A, BOW, {}, 1),
    ("marksman", A, BOW, {"spot": "head"}, -2),
    ("marksman", A, BOW, {"moves_after": True}, 0),
    ("marksman", A, ("Submachine gun",), {"mode": "autofire", "shots": 2}, -2),
    ("rock_and_roll", D, ("Submachine gun",), {"mode": "autofire", "shots": 2}, 0),
    ("rock_and_roll", A, ("Submachine gun",), {"mode": "autofire", "shots": 2, "moves_after": True}, -2),
    ("steady_hands", A, BOW, {"ticked": ["from an unstable platform"]}, 0),
    ("alertness", A, BOW, {"ticked": ["from an unstable platform"]}, -2),
    ("double_tap", A, ("Revolver",), {"mode": "double_tap"}, 1),
    ("improvisational_fighter", A, ("Improvised weapon",), {}, 0),
    ("alertness", A, ("Improvised weapon",), {}, -2),
    ("alertness", D, ("Improvised weapon",), {}, -1),
    ("martial_artist", D, (), {}, 0),
    ("martial_artist", A, (), {}, 1),
    ("improved_martial_artist", A, (), {}, 2),
]


@covers(*(row[0] for row in ROLLS))
@pytest.mark.parametrize(("edge", "edition", "kit", "fields", "bonus"), ROLLS)
def test_an_edge_changes_the_attack_roll(edge, edition, kit, fields, bonus):
    pit, anna, orc = bout(edition, *kit, edge, cell="F5" if kit and "Improvised weapon" not in kit else "B5")
    faces = (3, 3, 3) if "shots" in fields else (3, 3)
    assert anna.attack(orc, faces, by=pit.gm, target_number=20, **fields).roll.total == 3 + bonus


DAMAGE = [
    ("brawler", D, [6, 6], 2),
    ("improved_brawler", D, [6, 8], 2),
    ("brawler", A, [6, 4, 6], 0),
    ("improved_brawler", A, [6, 6, 6], 0),
    ("martial_artist", D, [6, 4, 6], 0),
    ("improved_martial_artist", D, [6, 6, 6], 0),
    ("improved_martial_artist", A, [6, 6, 6], 0),
]


@covers(*(row[0] for row in DAMAGE))
@pytest.mark.parametrize(("edge", "edition", "sides", "plus"), DAMAGE)
def test_an_edge_changes_a_bare_handed_raise(edge, edition, sides, plus):
    pit, anna, orc = bout(edition, edge)
    anna.attack(orc, RAISE, *[1] * len(sides))
    assert (pit.script.sides[3:], harm(pit)) == (sides, [("Orc", len(sides) + plus)])


def test_a_martial_artists_steps_add_to_a_brawlers_who_is_also_tougher():
    _, anna, orc = bout(A, "Bruiser", "Martial Artist")
    assert (damage_of(anna.card(orc))[0], anna.figure("toughness")) == ([6, 8], 7)


DEFENCES = [
    ("block", D, "Short sword", 0, 6),
    ("improved_block", D, "Short sword", 0, 7),
    ("acrobat", D, "Short sword", 0, 6),
    ("improved_acrobat", A, "Short sword", -1, 5),
    ("dodge", D, "Revolver", -1, 4),
    ("improved_dodge", D, "Revolver", -2, 4),
    ("dodge", A, "Revolver", -2, 4),
    ("dodge", A, "Short sword", 0, 5),
]


@covers(*(row[0] for row in DEFENCES))
@pytest.mark.parametrize(("edge", "edition", "weapon", "penalty", "number"), DEFENCES)
def test_an_edge_makes_its_owner_harder_to_hit(edge, edition, weapon, penalty, number):
    _, anna, orc = bout(edition, weapon, foe=("Short sword", edge), cell="F5" if weapon == "Revolver" else "B5")
    blow = anna.attack(orc, (3, 2))
    assert (blow.roll.total, blow.target) == (3 + penalty, number)


def test_a_defence_is_named_only_to_those_who_may_read_the_sheet():
    pit, anna, orc = bout(A, "Revolver", foe=("Dodge",), cell="F5")
    assert anna.modifiers(orc) == {"Dodge": -2}
    pit.gm.do("share_sheet", character=orc.id, open=False)
    assert anna.modifiers(orc) == {}
    anna.attack(orc, (3, 2))
    assert [part.label for part in pit.reports("attacks", anna.person)[-1].roll.modifiers] == ["Evasive target"]


@both_editions
def test_improved_dodge_helps_to_dive_clear(edition):
    pit, anna, orc = bout(edition, "Grenade", foe=("Improved Dodge",), cell="F5")
    anna.attack(orc, HIT, 4)
    assert (pit.last("tries to dive").roll.total, harm(pit)) == (4, [])


def test_improved_block_cancels_gang_up_and_no_more():
    pit, anna, orc = bout(A, "Short sword", foe=("Short sword", "Improved Block"), start=False)
    pit.extra("Friend", "C5", side="party")
    assert anna.modifiers(orc) == {"Gang-up": 1, "Block": -1}


@covers("acrobat")
def test_an_acrobat_is_better_at_acrobatics():
    _, anna, _ = bout(D, "Acrobat", start=False)
    anna.do("set_circumstance", circumstance="on acrobatics", on=True)
    assert anna.roll("Agility", MISS).total == 4
    pit, anna, _ = bout(A, "Acrobat", start=False)
    anna.do("set_circumstance", circumstance="on acrobatics", on=True)
    anna.do("roll_trait", MISS, HIT, trait="Athletics")
    assert [one.roll.total for one in pit.reports() if one.roll] == [2, 5]


def test_standing_still_for_an_edge_ends_the_move_and_a_step_spoils_it():
    _, anna, orc = bout(D, *BOW, "Marksman", cell="H5")
    anna.attack(orc, (1, 1))
    assert anna.cells_left == 0
    _, anna, orc = bout(D, *BOW, "Marksman", cell="H5")
    anna.move("B5")
    assert anna.modifiers(orc) == {}


@both_editions
def test_steady_hands_halve_the_cost_of_running(edition):
    _, anna, orc = bout(edition, *BOW, "Steady Hands", cell="H5")
    anna.declare("run", "attack")
    anna.do("run", 3)
    assert anna.attack(orc, (3, 2)).roll.total == 2


@covers("trademark_weapon", "improved_trademark_weapon")
@pytest.mark.parametrize(("edition", "parry"), [(D, 5), (A, 7)])
def test_a_trademark_weapon_is_the_one_named(edition, parry):
    _, anna, orc = bout(edition, "Short sword", "Dagger", "Improved Trademark Weapon (короткий меч)", start=False)
    assert (anna.attack(orc, MISS).roll.total, anna.figure("parry")) == (4, parry)
    anna.edit("set_hands", item="Dagger")
    assert (anna.attack(orc, MISS).roll.total, anna.figure("parry")) == (2, 5)


@covers("florentine")
def test_florentine_needs_two_weapons():
    pit, anna, orc = bout(D, "Short sword", "Dagger", "Florentine", start=False)
    add_foe(pit, "Goblin", "A4")
    assert (anna.modifiers(orc), orc.modifiers(anna)) == ({}, {"Gang-up": 1})
    both_hands(anna, "Dagger")
    assert (anna.attack(orc, MISS).roll.total, orc.attack(anna, 2).roll.total) == (3, 2)


@covers("ambidextrous")
def test_the_ambidextrous_use_either_hand_and_in_adventure_parry_with_both():
    _, anna, orc = bout(A, "Rapier", foe=("Rapier", "Shield"), start=False)
    both_hands(orc, "Shield")
    anna.edit("set_item", name="Main gauche", skill="Fighting", dice=[4], to="Parry", value=1)
    both_hands(anna, "Main gauche")
    assert (anna.attack(orc, MISS, arm="off:Fighting").roll.total, anna.figure("parry")) == (0, 6)
    anna.edit("set_feature", name="Ambidextrous")
    assert (anna.attack(orc, MISS, arm="off:Fighting").roll.total, anna.figure("parry")) == (2, 7)


@covers("two_fisted", "two_gun_kid")
@pytest.mark.parametrize(
    ("edition", "edge", "weapon", "is_free"),
    [
        (D, "Two-Fisted", "Club", True),
        (D, "Two-Fisted", "Revolver", True),
        (A, "Two-Fisted", "Club", True),
        (A, "Two-Fisted", "Revolver", False),
        (A, "Two-Gun Kid", "Revolver", True),
    ],
)
def test_the_second_hand_attacks_for_free_once(edition, edge, weapon, is_free):
    _, anna, orc = bout(edition, weapon, weapon, edge, foe=("Club", "Shield"))
    both_hands(anna, weapon), both_hands(orc, "Shield")
    assert anna.attack(orc, (3, 3)).roll.total == 3
    if is_free:
        assert anna.attack(orc, (3, 3)).roll.total == 1
    with refused("locked"):
        anna.attack(orc)


@covers("quick_draw")
def test_quick_draw_takes_no_action():
    _, anna, orc = bout(D, "Club", "Dagger", "Quick Draw")
    anna.do("ready", item="Dagger")
    assert anna.attack(orc, MISS).roll.total == 2


@covers("giant_killer")
@both_editions
def test_a_giant_killer_adds_a_die_from_three_sizes_up(edition):
    pit, anna, orc = bout(edition, "Club", "Giant Killer", start=False)
    for size, dice in ((2, 2), (3, 3)):
        orc.edit(size=size)
        anna.attack(orc, HIT, *[1] * dice)
    assert harm(pit) == [("Orc", 2), ("Orc", 3)]


@covers("assassin")
@pytest.mark.parametrize(("edition", "against_the_wild"), [(D, {}), (A, {"Assassin": 2})])
def test_an_assassin_strikes_harder_at_an_opening(edition, against_the_wild):
    pit, anna, orc = bout(edition, "Club", "Assassin", start=False)
    orc.edit("set_trait", name="Vigor", sides=12)
    orc.edit(size=3)
    anna.attack(orc, (3, 2), NOTHING, by=pit.gm, drop=True)
    orc.attack(anna, 2, wild=True)
    assert (harm(pit), damage_of(anna.card(orc))[1]) == ([("Orc", 8)], against_the_wild)


@covers("champion")
@pytest.mark.parametrize(("edition", "toughness"), [(D, 7), (A, 5)])
def test_a_champion_against_evil(edition, toughness):
    pit, anna, orc = bout(edition, "Club", "Champion", start=False)
    assert "against supernatural evil" in anna.card(orc).options.ticks
    anna.attack(orc, HIT, NOTHING, ticked=["against supernatural evil"])
    orc.edit("set_feature", name="Demonic", to="Is supernatural evil", value=1)
    anna.attack(orc, HIT, NOTHING)
    orc.attack(anna, 5, NOTHING)
    assert (harm(pit)[:2], pit.last("takes damage").target) == ([("Orc", 4)] * 2, toughness)


@covers("no_mercy")
@pytest.mark.parametrize(("edition", "total"), [(D, 4), (A, 6)])
def test_no_mercy_rerolls_damage(edition, total):
    pit, anna, orc = bout(edition, "Club", "No Mercy", bennies=1)
    anna.attack(orc, HIT)
    anna.answer("accept", NOTHING)
    anna.answer(anna.choices[-1], (2, 2))
    assert [one.roll.total for one in pit.reports() if one.roll][-1] == total


@covers("mighty_blow", "dead_shot")
@pytest.mark.parametrize(("edition", "second"), [(D, 8), (A, 4)])
@pytest.mark.parametrize(
    ("kit", "mode", "cell"),
    [(("Club", "Mighty Blow", "Frenzy"), "frenzy", "B5"), (("Submachine gun", "Dead Shot"), "autofire", "F5")],
)
def test_a_joker_doubles_damage_and_in_adventure_only_the_first_hits(edition, second, kit, mode, cell):
    pit, anna, orc = bout(edition, *kit, cell=cell, cards=["★"])
    orc.edit("set_trait", name="Vigor", sides=12)
    orc.edit(size=3)
    pit.rules(damage_rerolls=False), anna.edit(bennies=0)
    anna.attack(orc, (5, 5, 2), NOTHING, NOTHING, mode=mode, shots=2)
    assert harm(pit) == [("Orc", 8), ("Orc", second)]
    pit.next_turn_of(anna)
    assert anna.card(orc).damage.times == 1


@covers("frenzy", "improved_frenzy")
@pytest.mark.parametrize(
    ("edition", "edge", "totals"),
    [(D, "Frenzy", [2, 1]), (D, "Frenzy+", [4, 3]), (A, "Frenzy", [4, 3]), (A, "Improved Frenzy", [4, 3, 3])],
)
def test_a_frenzy_rolls_more_dice_once_a_turn(edition, edge, totals):
    pit, anna, orc = bout(edition, "Club", edge)
    anna.attack(orc, (4, 3, 3)[: len(totals)], 2, mode="frenzy")
    assert [total for _, total, _ in results(pit)] == totals
    assert anna.card(orc).options.modes == ()
    pit.next_turn_of(anna)
    assert [one.mode for one in anna.card(orc).options.modes] == ["plain", "frenzy"]


@covers("sweep", "improved_sweep")
@pytest.mark.parametrize(
    ("edition", "edge", "weapon", "total", "victims"),
    [
        (D, "Sweep", "Staff", 2, ["Orc", "Friend"]),
        (D, "Improved Sweep", "Staff", 4, ["Orc", "Friend"]),
        (A, "Sweep", "Club", 2, ["Orc", "Friend"]),
        (A, "Sweep", "Staff", 4, ["Orc", "Friend", "Further"]),
        (A, "Improved Sweep", "Staff", 4, ["Orc", "Further"]),
    ],
)
def test_a_sweep_is_one_roll_against_everyone_around(edition, edge, weapon, total, victims):
    pit, anna, orc = bout(edition, weapon, edge, start=False)
    pit.extra("Friend", "A4", "Club", side="party"), add_foe(pit, "Further", "A7", "Club")
    pit.extra("Lurker", "A6", hidden=True)
    pit.rules(most_gang_up=0)
    assert [row.face.name for row in anna.card(orc, mode="sweep").options.victims] == victims
    anna.attack(orc, (4, 2), mode="sweep")
    assert results(pit) == [(name, total, "failure") for name in victims]


def test_a_sweep_that_walks_up_counts_those_around_where_it_stops():
    pit, anna, orc = bout(D, "Club", "Sweep", cell="E5", start=False)
    add_foe(pit, "Behind", "A4"), add_foe(pit, "Goblin", "E4")
    pit.start()
    card = anna.card(orc, mode="sweep")
    assert [row.face.name for row in card.options.victims] == ["Orc", "Goblin"]


@covers("rapid_fire", "improved_rapid_fire")
@pytest.mark.parametrize(("edge", "times"), [("Rapid Fire", 1), ("Improved Rapid Fire", 2)])
def test_rapid_fire_raises_the_rate_of_fire(edge, times):
    pit, anna, orc = bout(A, "Pistol", edge, cell="F5")
    anna.declare("attack", "attack", "attack")
    for _ in range(times):
        anna.attack(orc, (5, 4, 3), mode="rapid_fire")
    assert ([total for _, total, _ in results(pit)], anna.sheet.item("Pistol").loaded) == (
        [-1, -2] * times,
        17 - 5 * times,
    )
    with refused("mode_used"):
        anna.attack(orc, mode="rapid_fire")


def test_the_arena_gets_deluxes_edges_and_keeps_its_own_armoury():
    pit = Pit()
    anna, orc = pit.hero("Anna", "A5", "Рапира", "Pistol", "Frenzy"), pit.extra("Orc", "B5", "Club")
    anna.attack(orc, (4, 3, 2), mode="frenzy")
    assert [total for _, total, _ in results(pit)] == [2, 1]
    assert (anna.sheet.item("Rapier").entry, anna.sheet.item("Pistol").magazine) == ("rapier", 7)
