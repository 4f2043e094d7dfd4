import icepool
import pytest

from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, SCRATCH, Pit, two_d6
from tests.game.combat.powers.casters import (
    FAILS,
    RAISES,
    SUCCUMBS,
    WORKS,
    active,
    card,
    cast,
    make_caster,
    modifiers,
    points,
    wizard,
)
from tests.playing import refused

rule = pytest.mark.rule


@rule("E53", "E54", "X11")
@pytest.mark.parametrize(("edition", "left", "shaken"), [("deluxe", 8, True), ("adventure", 9, False)])
def test_x11_a_failed_smite(edition, left, shaken):
    _, anna, _ = wizard(edition, "Smite")
    cast(anna, "Smite", None, 1, 3)
    assert (points(anna), anna.sheet.shaken, anna.effects) == (left, shaken, [])


@rule("E53")
def test_a_power_that_misses_or_is_resisted_costs_all_its_points():
    pit, anna, boris = wizard("adventure", "Bolt", "Stun", foe="C5")
    cast(anna, "Bolt", boris, 4, 2, modifiers=["More damage"])
    assert (points(anna), boris.hurt) == (7, (0, False))
    pit.next_turn_of(anna)
    cast(anna, "Stun", boris, WORKS, HIT)
    assert (points(anna), boris.effects) == (5, [])


@rule("E53")
@both_editions
def test_only_adventure_edition_casts_with_too_few_points(edition):
    _, anna, _ = wizard(edition, "Healing")
    anna.edit("set_power_points", left=1)
    if edition == "deluxe":
        with refused("no_points"):
            cast(anna, "Healing")
    else:
        assert modifiers(anna, "Healing") == {"Missing Power Points": -2}
        assert modifiers(anna, "Healing", short="3") == {"Missing Power Points": -3}
        cast(anna, "Healing", None, 7, 2)
        assert points(anna) == 0


@both_editions
def test_casting_is_an_action_with_a_range_and_needs_a_clear_head(edition):
    pit, anna, boris = wizard(edition, "Stun", "Entangle", "Smite", foe="J5")
    with refused("out_of_reach"):
        cast(anna, "Entangle", boris)
    with refused("no_target"):
        cast(anna, "Entangle")
    with refused("unknown_power"):
        cast(anna, "Bolt", boris)
    with refused("unknown_modifier"):
        cast(anna, "Smite", modifiers=["More damage"])
    anna.declare("cast", "attack")
    assert modifiers(anna, "Smite") == {"Multi-action": -2}
    anna.edit(shaken=True)
    with refused("shaken"):
        cast(anna, "Smite")
    assert (points(anna), active(pit)) == (10, [])


def test_modifiers_are_limited_and_may_exclude_each_other():
    _, anna, boris = wizard("deluxe", "Bolt")
    with refused("too_much"):
        cast(anna, "Bolt", boris, modifiers=["More bolts"] * 3)
    with refused("exclusive"):
        cast(anna, "Bolt", boris, modifiers=["More bolts", "more damage"])
    assert card(anna, "Bolt", modifiers="More bolts", buy="More bolts,More damage").command.modifiers == ["More damage"]


@rule("E54")
@pytest.mark.parametrize(
    ("background", "shaken", "told"),
    [
        ("Magic", True, "backlash"),
        ("Psionics", True, "backlash"),
        ("Miracles", False, ""),
        ("Weird Science", False, "malfunction"),
    ],
)
def test_deluxe_backlash_comes_of_a_1_even_when_the_wild_die_succeeds(background, shaken, told):
    pit, anna, _ = wizard("deluxe", "Smite", background=background)
    cast(anna, "Smite", None, 1, 5)
    assert (anna.sheet.shaken, anna.effects) == (shaken, ["Smite"])
    assert [word for word in ("backlash", "malfunction") if pit.reports(word)] == [told] * bool(told)


@rule("E54")
def test_a_critical_failure_tires_the_caster_and_ends_her_powers():
    pit, anna, boris = wizard("adventure", "Smite", "Bolt")
    cast(anna, "Smite", None, WORKS)
    pit.next_turn_of(anna)
    cast(anna, "Bolt", boris, 1, 1)
    assert (anna.sheet.fatigue, anna.effects, active(pit), points(anna)) == (1, [], [], 7)


@rule("E55")
@pytest.mark.parametrize(("edition", "rounds", "more", "penalty"), [("deluxe", 3, 1, -1), ("adventure", 5, 5, None)])
def test_a_power_counts_down_and_its_caster_is_asked_to_keep_it_up(edition, rounds, more, penalty):
    pit, anna, _ = wizard(edition, "Smite")
    cast(anna, "Smite", None, WORKS)
    for left in range(rounds, 0, -1):
        assert (anna.choices, anna.person.view.turn.caster.active[0].rounds) == ([], left)
        assert "Maintaining powers" not in modifiers(anna, "Smite")
        pit.next_turn_of(anna)
    anna.answer("keep_up")
    assert (active(pit), points(anna)) == ([("Smite", more)], 7)
    assert modifiers(anna, "Smite").get("Maintaining powers") == penalty
    for _ in range(more):
        pit.next_turn_of(anna)
    anna.answer("let_end")
    assert (active(pit), anna.effects, points(anna)) == ([], [], 7)


@rule("E55")
def test_a_power_can_be_paid_ahead_or_dropped_and_undo_brings_it_back():
    pit, anna, boris = wizard("adventure", "Smite")
    cast(anna, "Smite", None, WORKS)
    power = anna.page.powers.caster.active[0].id
    with refused("not_found"):
        boris.do("drop_power", power=power)
    anna.do("keep_up_power", power=power)
    anna.do("drop_power", power=power)
    assert anna.effects == []
    pit.gm.do("undo", confirmed=True)
    assert (active(pit), anna.effects, points(anna)) == ([("Smite", 10)], ["Smite"], 7)


def test_a_power_cast_again_does_not_add_to_itself():
    pit, anna, _ = wizard("adventure", "Protection", fighting=False)
    cast(anna, "Protection", None, WORKS)
    cast(anna, "Protection", None, WORKS)
    assert (anna.figure("toughness"), active(pit)) == (7, [("Protection", 5)])


def test_a_power_ends_with_its_effect_or_its_caster_and_is_not_copied():
    pit, anna, _ = wizard("adventure", "Smite", fighting=False)
    dog = pit.extra("Dog", "C5", side="party")
    cast(anna, "Smite", dog, WORKS)
    pit.gm.do("duplicate_tokens", tokens=[dog.id])
    copies = [one for one in pit.gm.view.tokens if one.face.name.startswith("Dog") and one.id != dog.id]
    assert [type(dog)(pit, pit.gm, one.id, "").effects for one in copies] == [[]]
    dog.edit("remove_from_sheet", part="effects", name="Smite")
    assert active(pit) == []
    cast(anna, "Smite", dog, WORKS)
    pit.gm.do("remove_character", character=anna.id)
    assert (active(pit), dog.effects) == ([], [])


def maintaining(edition, **rules):
    """Anna keeps up Smite, and it is the turn of Boris, who stands beside her."""
    pit, anna, boris = wizard(edition, "Smite", foe="C5", rules=rules)
    cast(anna, "Smite", None, WORKS)
    anna.do("keep_up_power", power=anna.page.powers.caster.active[0].id)
    pit.next_turn_of(boris)
    return pit, anna, boris


@rule("E56")
@pytest.mark.parametrize(("faces", "effects"), [((7, 2), ["Smite"]), ((6, 2), [])])
def test_a_damaged_caster_rolls_her_arcane_skill_against_the_damage(faces, effects):
    pit, anna, boris = maintaining("deluxe")
    boris.attack(anna, HIT, two_d6(7), faces)
    assert (pit.last("maintain their powers").target, anna.effects) == (7, effects)


@rule("E56")
def test_a_caster_who_is_shaken_otherwise_rolls_smarts_and_a_scratch_is_nothing():
    pit, anna, boris = maintaining("deluxe")
    boris.attack(anna, HIT, SCRATCH)
    pit.rolling(MISS, lambda: anna.edit(shaken=True))
    assert (pit.last("maintain their powers").term, pit.last("maintain their powers").target, anna.effects) == (
        "Smarts",
        4,
        [],
    )


@rule("E56")
def test_the_roll_waits_for_soaking():
    _, anna, boris = maintaining("deluxe")
    anna.edit(bennies=1)
    boris.attack(anna, HIT, two_d6(9))
    anna.answer("take", 8, 3, 2)
    assert anna.effects == ["Smite"]


@rule("E56")
def test_in_adventure_edition_only_incapacitation_ends_powers_unless_the_early_rule_is_set():
    _, anna, boris = maintaining("adventure")
    boris.attack(anna, HIT, two_d6(9))
    assert anna.effects == ["Smite"]
    anna.edit(health="incapacitated")
    assert anna.effects == []
    pit, anna, _ = maintaining("adventure", harm_disrupts=True)
    pit.rolling(MISS, lambda: anna.edit(fatigue=1))
    assert anna.effects == []


@rule("E57")
@pytest.mark.parametrize(("edition", "after"), [("deluxe", [0, 1, 3]), ("adventure", [2, 5, 10])])
def test_points_return_as_the_gm_lets_time_pass(edition, after):
    pit, anna, _ = wizard(edition, fighting=False)
    anna.edit("set_power_points", left=0)
    left = []
    for count, unit in ((30, "minutes"), (30, "minutes"), (2, "hours")):
        pit.gm.do("pass_time", count=count, unit=unit)
        left.append(points(anna))
    assert left == after


@rule("E57")
def test_nothing_returns_while_a_power_is_kept_up_in_adventure_edition():
    pit, anna, boris = wizard("adventure", "Slumber", fighting=False)
    cast(anna, "Slumber", boris, WORKS, SUCCUMBS)
    pit.gm.do("pass_time")
    assert (points(anna), boris.effects) == (8, [])


@both_editions
def test_a_power_outlasts_the_fight_until_time_passes(edition):
    pit, anna, _ = wizard(edition, "Smite")
    cast(anna, "Smite", None, WORKS)
    with refused("fight_is_on"):
        pit.gm.do("pass_time")
    pit.gm.do("end_fight")
    pit.gm.do("pass_time", count=2, unit="rounds")
    assert anna.effects == ["Smite"]
    pit.gm.do("pass_time", unit="minutes")
    assert (anna.effects, active(pit)) == ([], [])


@both_editions
def test_a_benny_buys_five_points_in_adventure_edition_alone(edition):
    _, anna, _ = wizard(edition)
    anna.edit("set_power_points", left=2)
    anna.edit(bennies=1)
    if edition == "deluxe":
        with refused("no_benny_for_points"):
            anna.do("regain_points")
        return
    anna.do("regain_points")
    assert (points(anna), anna.sheet.bennies) == (7, 0)
    with refused("no_bennies"):
        anna.do("regain_points")


def test_a_reroll_is_paid_for_once():
    _, anna, _ = wizard("adventure", "Smite")
    anna.edit(bennies=1)
    cast(anna, "Smite", None, FAILS)
    anna.answer("reroll", RAISES)
    assert (points(anna), anna.effects) == (8, ["Smite"])


def test_the_arena_has_deluxes_powers_and_sheets_follow_a_change_of_edition():
    pit = Pit()
    anna = make_caster(pit.hero("Anna", "B5"), "armour")
    assert [(power.name, power.uses[0].cost) for power in anna.sheet.powers] == [("Armor", 2)]
    pit.gm.do("choose_rules", rules="adventure")
    assert [(power.name, power.uses[0].cost) for power in anna.sheet.powers] == [("Protection", 1)]


def test_the_card_picks_a_likely_target_and_gives_exact_odds():
    _, anna, boris = wizard("adventure", "Bolt", "Smite", "Stun")
    assert [card(anna, power).command.target for power in ("", "Smite")] == [boris.id, anna.id]
    odds = card(anna, "Stun").figures.odds
    success, with_raise = 1 - 3 / 8 * 3 / 6, 1 - 7 / 8 * (1 - 1 / 6 * 5 / 6)
    assert (odds.success, odds.with_raise) == pytest.approx((success, with_raise))
    assert odds.takes_hold == pytest.approx((success - with_raise) * (3 / 6) ** 2 + with_raise * (5 / 6) ** 2)


def test_the_odds_of_an_opposed_power_agree_with_icepool():
    _, anna, _ = wizard("deluxe", "Entangle")
    d6, d8 = (icepool.d(sides).explode(depth=8) for sides in (6, 8))
    wins = icepool.map(lambda mine, his: mine >= 4 and mine > his, icepool.highest(d8, d6), icepool.highest(d6, d6))
    assert card(anna, "Entangle").figures.odds.takes_hold == pytest.approx(float(wins.probability(True)), abs=1e-5)


def test_the_gm_makes_a_power_keeps_it_and_changes_it_on_every_sheet():
    pit, anna, boris = wizard("adventure")
    frost = {"name": "Frost", "cost": 2, "rounds": 3, "resisted_with": "выносливость", "damage_dice": 2, "to": "Pace"}
    pit.gm.do("set_own_power", **frost, value=-1, character=anna.id)
    pit.gm.do("set_own_power", **frost, value=-2, conditions="distracted")
    cast(anna, "frost", boris, WORKS, SUCCUMBS, two_d6(5))
    assert (boris.figure("pace"), boris.hurt, sorted(boris.effects)) == (4, (0, True), ["Distracted", "Frost"])
    assert (points(anna), active(pit)) == (8, [("Frost", 3)])


def test_a_secret_power_is_offered_to_no_player():
    pit, anna, _ = wizard("adventure")
    pit.gm.do("set_own_power", name="Doom", secret=True)
    pit.gm.do("set_own_power", name="Spark")
    assert {"Doom", "Spark"}.intersection(anna.page.powers.learnable) == {"Spark"}
    with refused("not_a_power"):
        anna.do("set_power", name="Doom")


@both_editions
def test_a_power_reaches_as_many_inches_as_its_range(edition):
    _, anna, boris = wizard(edition, "Entangle")
    furthest = anna.sheet.die("Smarts").sides
    boris.put(f"{chr(ord('B') + furthest + 1)}5")
    with refused("out_of_reach"):
        cast(anna, "Entangle", boris)
    boris.put(f"{chr(ord('B') + furthest)}5")
    cast(anna, "Entangle", boris, 3, 2)
    assert points(anna) < 10
