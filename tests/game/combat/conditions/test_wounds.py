import pytest

from app.rules.sheet import Health, Lasting
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import (
    CRITICAL,
    FAIL,
    PASS,
    RAISE,
    by_gm,
    d6,
    marks,
    modifiers,
    pair,
    strike,
)
from tests.playing import refused

GROIN = (1, 1)


def total(number):
    """Vigor d6 with three Wounds."""
    return (*d6(number + 3), 2)


def felled(edition, *faces, edges=(), **rules):
    pit, anna, boris = pair(edition, *edges, **rules)
    boris.edit(wounds=3)
    strike(anna, boris, 9, *faces)
    return pit, anna, boris


def is_asked_to_confirm_death(pit):
    return [code for prompt in pit.gm.view.prompts for code, _ in prompt.choices] == ["spare", "confirm_death"]


@pytest.mark.rule("E42", "X6")
@both_editions
@pytest.mark.parametrize(("damage", "wounds"), [(6, 1), (11, 1), (14, 2)])
def test_damage_on_the_shaken_deals_its_raises_and_at_least_one_wound(edition, damage, wounds):
    _, anna, boris = pair(edition)
    boris.edit("set_trait", name="Vigor", sides=8)
    boris.edit(shaken=True)
    strike(anna, boris, damage)
    assert boris.hurt == (wounds, True)


@pytest.mark.rule("E42", "X7")
@both_editions
@pytest.mark.parametrize(("face", "after"), [(8, (2, True)), (9, (1, False))])
def test_a_soak_takes_the_old_wounds_penalty_and_in_full_clears_shaken(edition, face, after):
    _, anna, boris = pair(edition)
    boris.edit("set_trait", name="Vigor", sides=10)
    boris.edit(wounds=1, shaken=True, bennies=1)
    strike(anna, boris, 15)
    boris.answer("soak", face, 2)
    assert boris.hurt == after


@pytest.mark.rule("E42", "E47")
@pytest.mark.parametrize(
    ("edition", "size", "most"), [("deluxe", 12, 3), ("adventure", 4, 4), ("adventure", 8, 5), ("adventure", 12, 6)]
)
def test_size_adds_wounds_but_the_penalty_stops_at_three(edition, size, most):
    _, anna, boris = pair(edition)
    boris.edit(size=size, wounds=most - 1)
    strike(anna, boris, 9 + size, target_number=4, waived=["Target's size", "Scale"])
    assert (boris.sheet.is_fit, boris.sheet.wounds, boris.page.most_wounds) == (True, most, most)
    assert modifiers(boris.roll("Notice", PASS)) == {"Wounds": -3}


def test_an_extra_with_an_extra_wound_falls_at_the_second():
    pit, anna, _ = pair("adventure")
    orc = pit.extra("Orc", "E4", "Short sword")
    orc.edit("set_feature", name="Tough", to="Extra Wounds", value=1)
    strike(anna, orc, 9)
    assert marks(orc) == {"shaken", "wounded"}
    pit.next_turn_of(anna, 2)
    strike(anna, orc, 5)
    assert marks(orc) == {"down"}


@pytest.mark.rule("E43", "X8")
def test_a_total_of_one_kills_in_deluxe_and_only_maims_in_adventure_edition():
    assert is_asked_to_confirm_death(felled("deluxe", PASS)[0])
    assert is_asked_to_confirm_death(felled("adventure", CRITICAL)[0])
    sheet = felled("adventure", PASS, GROIN)[2].sheet
    assert (sheet.health, sheet.injuries[0].lasting) == (Health.BLEEDING_OUT, Lasting.FOR_GOOD)


@pytest.mark.rule("E43")
@pytest.mark.parametrize(("edition", "has_card"), [("deluxe", False), ("adventure", True)])
def test_only_adventure_edition_deals_the_fallen_a_card(edition, has_card):
    pit, anna, _ = felled(edition, total(4), GROIN)
    anna.do("end_turn")
    assert (pit.current, bool(dict(pit.order)["Boris"])) == ("Anna", has_card)


@pytest.mark.rule("E44")
@pytest.mark.parametrize(
    ("edition", "faces", "name"),
    [
        ("adventure", (1, 1), "Hurt groin"),
        ("adventure", (2, 2), "Useless arm"),
        ("adventure", (2, 3, 2), "Broken ribs"),
        ("adventure", (4, 5, 3), "Battered guts"),
        ("deluxe", (4, 5, 5), "Torn muscles"),
        ("deluxe", (5, 5), "Lame leg"),
        ("adventure", (5, 6), "Lame leg"),
        ("deluxe", (5, 6, 2), "Scarred face"),
        ("deluxe", (5, 6, 3), "Lost eye"),
        ("deluxe", (6, 6, 5), "Cracked skull"),
        ("adventure", (6, 6, 3), "Scarred face"),
        ("adventure", (6, 6, 5), "Lost eye"),
        ("adventure", (6, 6, 6), "Cracked skull"),
    ],
)
def test_the_injury_table(edition, faces, name):
    (injury,) = felled(edition, total(4), faces)[2].sheet.injuries
    assert (injury.name, bool(injury.bonuses)) == (name, name != "Hurt groin")


@pytest.mark.rule("E44")
def test_an_injury_has_its_effect_until_the_last_wound_heals():
    _, _, boris = felled("adventure", total(4), (4, 5, 3))
    boris.edit(wounds=1, health="fit")
    assert (boris.page.rolls["Vigor"].attempt.sides, boris.figure("toughness")) == (4, 4)
    boris.edit(wounds=0)
    assert (boris.page.rolls["Vigor"].attempt.sides, boris.sheet.injuries) == (6, ())


@pytest.mark.rule("E44")
def test_a_lame_leg_slows_and_a_useless_arm_holds_nothing():
    assert felled("deluxe", total(4), (5, 5))[2].figure("pace") == 1
    _, _, boris = felled("deluxe", total(4), (2, 2))
    boris.edit("set_item", name="Shield")
    boris.edit("set_hands", item="Shield", hand="off")
    assert boris.sheet.hands == ("Short sword", None)


@pytest.mark.rule("E44")
def test_a_days_injury_ends_with_the_day_and_a_lasting_one_when_the_gm_says():
    _, _, boris = felled("deluxe", total(8), GROIN)
    by_gm(boris, "heal_naturally", days=1)
    assert (boris.sheet.wounds, boris.sheet.injuries) == (3, ())
    pit, _, boris = felled("deluxe", total(2), GROIN)
    pit.gm.do("end_fight", restore=True)
    assert [injury.name for injury in boris.page.sheet.injuries] == ["Hurt groin"]
    boris.edit("remove_from_sheet", part="injuries", name="Hurt groin")
    assert boris.sheet.injuries == ()


@pytest.mark.rule("E45")
@pytest.mark.parametrize(("edition", "round_"), [("deluxe", 2), ("adventure", 1)])
@pytest.mark.parametrize(("rolled", "outcome"), [(2, "dies"), (4, "is Bleeding Out"), (8, "stops bleeding")])
def test_bleeding_out_is_rolled_as_the_round_or_the_turn_begins(edition, round_, rolled, outcome):
    pit, anna, _ = felled(edition, total(2), GROIN)
    anna.do("end_turn", total(rolled))
    deeds = [(report.deed, report.number) for report in pit.reports()]
    last_roll = max(place for place, (deed, _) in enumerate(deeds) if "fights for life" in deed)
    assert [number for deed, number in deeds[:last_roll] if "Round" in deed][-1] == round_
    assert is_asked_to_confirm_death(pit) if outcome == "dies" else outcome in deeds[last_roll + 1][0]


def test_what_never_bleeds_is_only_incapacitated():
    _, anna, boris = pair("adventure")
    boris.edit("set_feature", name="Bloodless", to="Never bleeds out", value=1)
    boris.edit(wounds=3)
    strike(anna, boris, 9, total(2), GROIN)
    assert boris.sheet.health is Health.INCAPACITATED


@pytest.mark.rule("E25")
@pytest.mark.parametrize(
    ("edition", "spot", "faces", "is_fit"),
    [
        ("deluxe", "body", (), True),
        ("adventure", "body", PASS, True),
        ("adventure", "body", FAIL, False),
        ("adventure", "head", (5, 2), False),
    ],
)
def test_the_drop_may_knock_out(edition, spot, faces, is_fit):
    _, anna, boris = pair(edition)
    boris.edit("set_feature", name="Stout", to="Toughness", value=4 * (1 + (spot == "head")))
    strike(anna, boris, 5, *faces, drop=True, spot=spot, target_number=5 + 4 * (spot == "body"))
    assert (boris.sheet.is_fit, boris.sheet.wounds) == (is_fit, 0)


def patient(edition, wounds=2, **fields):
    pit, anna, boris = pair(edition, started=False)
    boris.edit(wounds=wounds, **fields)
    return pit, anna, boris


@pytest.mark.rule("E46")
@pytest.mark.parametrize(
    ("edition", "lines"),
    [("deluxe", {"Patient's wounds": -2, "No healer's kit": -2}), ("adventure", {"No healer's kit": -1})],
)
def test_each_healer_has_one_try(edition, lines):
    pit, anna, boris = patient(edition)
    anna.do("heal", RAISE, target=boris.id)
    assert (modifiers(pit.last("tends to").roll), boris.sheet.wounds) == (lines, 1)
    with refused("has_tried"):
        anna.do("heal", target=boris.id)
    by_gm(boris, "heal_naturally", days=1)
    with refused("nothing_fresh"):
        anna.do("heal", target=boris.id)


@pytest.mark.rule("E46")
@pytest.mark.parametrize(
    ("edition", "faces", "wounds"), [("adventure", RAISE, 0), ("adventure", CRITICAL, 3), ("deluxe", CRITICAL, 2)]
)
def test_a_raise_heals_two_and_a_critical_failure_may_add_one(edition, faces, wounds):
    _, anna, boris = patient(edition)
    anna.do("heal", faces, target=boris.id, kit=True)
    assert boris.sheet.wounds == wounds


@pytest.mark.rule("E46")
@pytest.mark.parametrize(("edition", "wounds"), [("deluxe", 3), ("adventure", 2)])
def test_in_deluxe_coming_round_takes_a_roll_of_its_own(edition, wounds):
    _, anna, boris = patient(edition, 3, health="incapacitated")
    anna.do("heal", (6, 1, 2), target=boris.id, kit=True)
    assert (boris.sheet.is_fit, boris.sheet.wounds) == (True, wounds)


def test_there_is_no_time_to_treat_wounds_in_a_fight():
    pit, anna, boris = patient("adventure")
    pit.start()
    with refused("no_time"):
        anna.do("heal", target=boris.id)


@pytest.mark.rule("E46")
@both_editions
@pytest.mark.parametrize(
    ("days", "faces", "wounds"), [(4, [], 2), (5, [CRITICAL], 3), (11, [(6, 1, 2), FAIL], 1), (15, [(6, 4, 2)], 0)]
)
def test_natural_healing_is_a_roll_every_five_days(edition, days, faces, wounds):
    _, _, boris = patient(edition)
    by_gm(boris, "heal_naturally", *faces, days=days)
    assert boris.sheet.wounds == wounds


@pytest.mark.rule("E52")
@both_editions
@pytest.mark.parametrize(("cells", "dice"), [(1, 1), (2, 1), (5, 3), (99, 10)])
def test_a_fall_deals_a_die_and_one_for_every_two_cells(edition, cells, dice):
    pit, _, boris = pair(edition)
    boris.edit(size=20)
    by_gm(boris, "fall", *[2] * dice, cells=cells)
    assert pit.last("takes damage").roll.total == 3 * dice
