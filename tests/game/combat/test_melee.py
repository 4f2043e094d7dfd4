import pytest

from tests.game.combat.pit import HIT, MISS, RAISE, Pit, duel
from tests.playing import refused

MASTER = "Martial Artist"


def bonus(attacker_kit, defender_kit, **fields):
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", *attacker_kit), pit.rival("Boris", "B0", *defender_kit)
    boris.edit("set_feature", name="Out of reach", to="Parry", value=9)
    return anna.attack(boris, MISS, **fields).roll.total - 2


def damage(*kit, dice, **traits):
    """The dice rolled, and what is added to them."""
    pit, anna, boris = duel(*kit, **traits)
    boris.edit("set_feature", name="Slow", to="Parry", value=-1)
    anna.attack(boris, HIT, (1,) * dice)
    return pit.script.sides[2:], pit.last("takes damage").roll.total - dice


@pytest.mark.rule("A20")
@pytest.mark.parametrize("attacker", [["Short sword"], [MASTER]])
@pytest.mark.parametrize("defender", [["Bow"], ["Crossbow"], ["Knuckles"], [], ["Bow", MASTER], ["Crossbow", MASTER]])
def test_an_armed_fighter_or_a_master_has_two_against_the_unarmed(attacker, defender):
    assert bonus(attacker, defender) == 2


@pytest.mark.rule("A20")
@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ([], ["Bow"]),
        (["Knuckles"], ["Bow"]),
        (["Club"], ["Club"]),
        (["Club"], [MASTER]),
        (["Club"], ["Pistol", MASTER]),
    ],
)
def test_there_is_no_bonus_for_the_unarmed_or_against_the_armed(attacker, defender):
    assert bonus(attacker, defender) == 0


@pytest.mark.rule("A21")
def test_a_readied_bolt_deals_strength_and_a_d4_and_counts_as_a_weapon():
    assert damage("Crossbow bolt", dice=2, Strength=8) == ([8, 4], 0)
    assert (bonus(["Club"], ["Crossbow bolt"]), bonus(["Club"], ["Crossbow", "Crossbow bolt"])) == (0, 2)


@pytest.mark.rule("A22")
def test_a_bolt_takes_one_off_the_attack_and_off_parry_while_it_is_held():
    assert bonus(["Crossbow bolt"], ["Club"]) == -1
    _, anna, _ = duel("Crossbow bolt")
    assert anna.figure("parry") == 4
    anna.do("ready", item="")
    assert anna.figure("parry") == 5


@pytest.mark.rule("A23")
def test_bare_hands_deal_strength():
    assert damage(dice=1, Strength=10) == ([10], 0)


@pytest.mark.rule("A24")
def test_a_master_adds_a_d4_to_bare_hands_alone():
    assert damage(MASTER, dice=2) == ([6, 4], 0)
    assert damage("Short sword", MASTER, dice=2) == ([6, 6], 0)


@pytest.mark.rule("A25")
def test_a_brawler_adds_two_to_bare_hands_alone():
    assert damage("Brawler", dice=1) == ([6], 2)
    assert damage("Brawler", MASTER, dice=2) == ([6, 4], 2)
    assert damage("Club", "Brawler", dice=2) == ([6, 4], 0)


@pytest.mark.rule("A26")
def test_a_master_has_one_bonus_of_two_and_only_against_an_unarmed_non_master():
    assert [bonus([MASTER], defender) for defender in ([], ["Bow"], [MASTER], ["Short sword"])] == [2, 2, 0, 0]


@pytest.mark.rule("A27")
def test_knuckles_cancel_every_unarmed_bonus():
    assert damage("Knuckles", MASTER, "Brawler", dice=2) == ([6, 4], 0)
    assert (bonus(["Knuckles", MASTER], []), bonus(["Club"], ["Knuckles", MASTER])) == (0, 2)
    _, anna, boris = duel("Knuckles", MASTER, "Brawler")
    other_hand = anna.card(boris, how="off:Fighting").damage.dice
    assert (len(other_hand.handfuls), other_hand.modifiers) == (1, ())


def test_a_weapon_s_die_is_capped_at_strength():
    assert damage("Long sword", dice=2, Strength=4) == ([4, 4], 0)


@pytest.mark.parametrize(("strength", "parry"), [(4, 5), (6, 6)])
def test_a_spear_adds_to_parry_only_with_the_strength_for_it(strength, parry):
    anna = Pit().hero("Anna", "A0", "Spear", Strength=strength)
    assert (anna.figure("parry"), "Spear" in anna.page.too_heavy) == (parry, strength == 4)


def test_a_spear_has_reach_only_with_the_strength_for_it():
    _, anna, boris = duel("Spear", cell="C0", Strength=4)
    with refused("out_of_reach"):
        anna.attack(boris)
    anna.edit("set_trait", name="Strength", sides=6)
    assert anna.attack(boris, MISS).outcome_code == "failure"


@pytest.mark.parametrize(("strength", "piercing"), [(8, 0), (10, 1)])
def test_a_weapon_that_is_too_heavy_stops_piercing_and_keeps_its_drawbacks(strength, piercing):
    _, anna, boris = duel("Great axe", Strength=strength)
    assert (anna.card(boris).damage.piercing, anna.figure("parry")) == (piercing, 4)


@pytest.mark.parametrize(("face", "outcome"), [(4, "failure"), (5, "success")])
def test_melee_is_against_parry_and_equalling_it_hits(face, outcome):
    _, anna, boris = duel()
    report = anna.attack(boris, face, 1, (1,) * (face == 5))
    assert (report.target, report.outcome_code) == (5, outcome)


@pytest.mark.parametrize("faces", [RAISE, (12, 12, 1)])
def test_any_number_of_raises_adds_one_d6(faces):
    pit, anna, boris = duel(Fighting=faces[0], Strength=8)
    anna.attack(boris, faces, 1, 1)
    assert pit.script.sides[3:] == [8, 6]


def test_gang_up_is_one_for_each_further_adjacent_ally_up_to_four():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A1"), pit.rival("Boris", "B1", "Club")
    pit.extra("Spear at reach", "D1", "Spear", side="party")
    pit.extra("Third party", "C2")
    pit.extra("Fallen", "A2", side="party").edit(health="incapacitated")
    bonuses = []
    for cell in ("A0", "B0", "C0", "C1", "B2"):
        bonuses.append(anna.modifiers(boris).get("Gang-up", 0))
        pit.extra("Friend", cell, side="party")
    assert bonuses == [0, 1, 2, 3, 4]
    assert anna.attack(boris, MISS, 1).roll.total == 6


def test_called_shots_and_the_drop():
    pit, anna, boris = duel("Short sword")
    assert (anna.modifiers(boris, spot="limb"), anna.modifiers(boris, spot="head")) == (
        {"At a limb": -2},
        {"At the head": -4},
    )
    with refused("gm_only"):
        anna.attack(boris, drop=True)
    assert anna.attack(boris, HIT, 1, 1, spot="head", drop=True, by=pit.gm).roll.total == 5
    assert pit.last("takes damage").roll.total == 10


@pytest.mark.parametrize(("size", "expected"), [(-2, -2), (-1, 0), (3, 0), (4, 2), (8, 4)])
def test_size_changes_the_chance_to_be_hit_and_toughness(size, expected):
    _, anna, boris = duel()
    boris.edit(size=size)
    assert (sum(anna.modifiers(boris).values()), boris.figure("toughness")) == (expected, 5 + size)


def test_withdrawing_is_warned_of_and_gives_each_unshaken_neighbour_a_free_attack():
    pit = Pit()
    anna = pit.hero("Anna", "B1", "Club")
    pit.extra("Thug", "A0"), pit.extra("Bully", "A2"), pit.extra("Spear at reach", "B3", "Spear")
    pit.extra("Dazed", "A1").edit(shaken=True)
    pit.start()
    with refused("provokes"):
        anna.move("E1")
    anna.move("E1", 2, 2, confirmed=True)
    assert ([report.actor for report in pit.reports("free attack")], anna.cell) == (["Thug", "Bully"], "E1")


def test_circling_a_foe_provokes_nothing():
    _, anna, _ = duel()
    anna.move("B1")
    assert anna.cell == "B1"


def test_a_wound_from_a_free_attack_shortens_the_move_that_waited_for_it():
    _, anna, _ = duel("Club", bennies=1)
    anna.move("A6", HIT, 4, 5, confirmed=True)
    assert anna.cell == "A1"
    anna.answer("take")
    assert (anna.cell, anna.hurt) == ("A5", (1, True))


def test_a_waiting_move_is_given_up_if_the_gm_puts_the_token_elsewhere():
    _, anna, _ = duel("Club", bennies=1)
    anna.move("A6", HIT, 4, 5, confirmed=True)
    anna.put("K9")
    anna.answer("take")
    assert anna.cell == "K9"
