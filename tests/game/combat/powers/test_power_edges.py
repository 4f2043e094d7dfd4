import pytest

from app.rules.powers.points import arcane_skill
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, two_d6
from tests.game.combat.powers.casters import (
    FAILS,
    RAISES,
    SUCCUMBS,
    WORKS,
    active,
    card,
    cast,
    modifiers,
    points,
    wizard,
)
from tests.playing import refused
from tests.rules.covering import covers

D, A = "deluxe", "adventure"
cases = pytest.mark.parametrize
NOVICE_POWERS = ("Bolt", "Smite", "Healing", "Stun", "Burst", "Fear")


def learns(caster):
    """How many powers its player can add to the locked sheet."""
    for count, power in enumerate(NOVICE_POWERS):
        if not caster.page.powers.learnable:
            with refused("no_room"):
                caster.do("set_power", name=power)
            return count
        caster.do("set_power", name=power)
    return None


@covers("arcane_background")
@cases(
    ("edition", "background", "skill", "powers", "most"),
    [
        (D, "Magic", "Spellcasting", 3, 10),
        (D, "Psionics", "Psionics", 3, 10),
        (D, "Miracles", "Faith", 2, 10),
        (D, "Weird Science", "Weird Science", 1, 10),
        (D, "Super", "Focus", 1, 20),
        (A, "Magic", "Spellcasting", 3, 10),
        (A, "Miracles", "Faith", 3, 10),
        (A, "Psionics", "Psionics", 3, 10),
        (A, "Weird Science", "Weird Science", 2, 15),
        (A, "Gifted", "Focus", 1, 15),
    ],
)
def test_an_arcane_background_gives_a_skill_powers_and_points(edition, background, skill, powers, most):
    _, anna, _ = wizard(edition, background=background, fighting=False)
    with refused("rank_too_low"):
        anna.do("set_power", name="Teleport")
    assert (arcane_skill(anna.sheet), learns(anna), points(anna)) == (skill, powers, most)


@covers("new_power", "power_points")
@cases(("edition", "powers"), [(D, 4), (A, 5)])
def test_new_power_and_power_points(edition, powers):
    _, anna, _ = wizard(edition, edges=("New Power", "Power Points"), fighting=False)
    assert (learns(anna), points(anna)) == (powers, 15)


@covers("arcane_resistance", "improved_arcane_resistance")
@both_editions
@cases(("edge", "by"), [("Arcane Resistance", 2), ("Improved Arcane Resistance", 4)])
def test_arcane_resistance(edition, edge, by):
    pit, anna, boris = wizard(edition, "Bolt", "Confusion", fighting=False)
    boris.edit("set_feature", name=edge)
    assert modifiers(anna, "Bolt") == ({"Target resists powers": -by} if edition == A else {})
    cast(anna, "Bolt", boris, *((7, 2) if by == 2 or edition == D else RAISES), two_d6(4 + by))
    assert (pit.last("takes damage").target, boris.hurt, boris.figure("toughness")) == (5 + by, (0, False), 5)
    if edition == D:
        cast(anna, "Confusion", boris, WORKS, HIT)
        assert pit.last("to resist").roll.total == 3 + by


def test_the_card_names_the_friends_under_a_harmful_template():
    pit, anna, boris = wizard(A, "Blast", foe="C5", fighting=False)
    pit.hero("Clara", "B4")
    assert [face.name for face in card(anna, "Blast", boris).figures.friends_caught] == ["Clara", "Anna"]
    assert card(anna, "Blast", at="4,5").figures.friends_caught == ()


def test_the_log_says_why_a_template_passed_over_someone_with_a_ward():
    pit, anna, boris = wizard(A, "Blast", foe="J5")
    boris.edit("set_feature", name="Arcane Resistance")
    cast(anna, "Blast", boris, WORKS)
    assert (pit.last("is unaffected").term, boris.hurt) == ("Arcane Resistance", (0, False))


@covers("power_surge")
@cases(("edition", "faces", "left"), [(D, (3, 4), 7), (A, (), 10)])
def test_power_surge_comes_once_with_a_joker(edition, faces, left):
    pit, anna, _ = wizard(edition, edges=["Power Surge"], fighting=False)
    anna.edit("set_power_points", left=0)
    pit.rolling(faces, lambda: pit.start("★"))
    assert points(anna) == left
    anna.edit("set_power_points", left=1)
    assert points(anna) == 1


@covers("channeling", "wizard")
@cases(
    ("edition", "edge", "faces", "left"),
    [
        (A, "Channeling", WORKS, 7),
        (A, "Channeling", (8, 5, 2), 8),
        (D, "Wizard", RAISES, 8),
        (D, "Wizard", (8, 5, 2), 9),
    ],
)
def test_a_raise_saves_points(edition, edge, faces, left):
    _, anna, _ = wizard(edition, "Healing", edges=[edge])
    cast(anna, "Healing", None, faces)
    assert points(anna) == left


def test_a_wizard_changes_a_trapping_for_a_point():
    _, anna, boris = wizard(A, "Bolt")
    with refused("fixed_trapping"):
        cast(anna, "Bolt", boris, trapping="Fire")
    anna.edit("set_feature", name="Wizard")
    assert "fire" in card(anna, "Bolt", trapping="Fire").figures.damage.circumstances
    cast(anna, "Bolt", boris, WORKS, 1, 1, trapping="Fire")
    assert points(anna) == 8


@covers("concentration")
def test_concentration():
    pit, anna, _ = wizard(A, "Smite", edges=["Concentration"])
    cast(anna, "Smite", None, WORKS)
    assert active(pit) == [("Smite", 10)]


@covers("extra_effort")
@cases(("faces", "left"), [(FAILS, 12), ((2, 2), 10)])
def test_extra_effort_is_offered_when_it_would_help(faces, left):
    _, anna, _ = wizard(A, "Smite", background="Gifted", edges=["Extra Effort"], fighting=False)
    cast(anna, "Smite", None, faces)
    anna.answer("spend_points")
    assert (anna.effects, points(anna)) == (["Smite"], left)
    cast(anna, "Smite", None, WORKS)
    assert anna.choices == []


@covers("adept")
def test_an_adept_hardens_her_fists_and_casts_one_power_with_no_action():
    _, anna, boris = wizard(D, "Armor", "Smite", foe="C5", background="Miracles", edges=["Adept (Smite)"])
    anna.edit("set_hands", item="")
    anna.do("harden_fists")
    cast(anna, "Smite", None, WORKS)
    assert (anna.card(boris).damage.piercing, anna.person.view.turn.slots, points(anna)) == (2, (), 7)
    cast(anna, "Armor", None, WORKS)
    assert len(anna.person.view.turn.slots) == 1


@covers("rapid_recharge", "improved_rapid_recharge")
@cases(("edition", "edge", "left"), [(D, "", 2), (D, "Improved ", 4), (A, "", 10), (A, "Improved ", 20)])
def test_rapid_recharge(edition, edge, left):
    pit, anna, _ = wizard(edition, edges=[f"{edge}Rapid Recharge"], fighting=False)
    anna.edit("set_power_points", most=30, left=0)
    pit.gm.do("pass_time")
    assert points(anna) == left


@covers("soul_drain")
@cases(("edition", "faces", "after"), [(D, (6, 1, 2), (3, 0, 0)), (D, HIT, (0, 1, 0)), (A, (), (5, 0, 1))])
def test_soul_drain(edition, faces, after):
    _, anna, boris = wizard(edition, edges=["Soul Drain"])
    anna.edit("set_power_points", left=0)
    anna.do("drain_soul", faces, points=3)
    assert (points(anna), anna.sheet.wounds, anna.sheet.fatigue) == after
    with refused("lacks_edge"):
        boris.do("drain_soul")


@covers("holy_warrior")
def test_a_holy_warrior_repels_only_evil_within_her_spirit():
    pit, anna, boris = wizard(D, background="Miracles", edges=["Holy Warrior"])
    near, far = pit.extra("Ghoul", "H5"), pit.extra("Far ghoul", "I5")
    for ghoul in (near, far):
        pit.gm.do("set_own_feature", name="Unholy", to="Is supernatural evil", value=1, character=ghoul.id)
    anna.do("repel_evil", 3)
    assert ([one.sheet.shaken for one in (boris, near, far)], points(anna)) == ([False, True, False], 9)


def test_a_holy_warrior_adds_points_to_a_soak():
    pit, anna, boris = wizard(A, foe="C5", background="Miracles", edges=["Holy Warrior"])
    anna.edit(bennies=1)
    pit.next_turn_of(boris)
    boris.attack(anna, HIT, two_d6(9))
    anna.answer("soak", MISS)
    anna.answer("spend_points")
    assert (anna.hurt, points(anna)) == ((0, False), 8)


@covers("mentalist")
@both_editions
def test_a_mentalist_has_2_more_on_opposed_rolls_alone(edition):
    _, anna, boris = wizard(edition, "Puppet", "Smite", background="Psionics", edges=["Mentalist"])
    assert (modifiers(anna, "Puppet"), modifiers(anna, "Smite")) == ({"Mentalist": 2}, {})
    cast(anna, "Puppet", boris, FAILS, SUCCUMBS)
    assert boris.effects == ["Puppet"]
