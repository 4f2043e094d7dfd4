"""Each power of the catalogue, in both editions."""

import pytest

from app.game.board.entities import Token, Wall
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT, MISS, SCRATCH, two_d6
from tests.game.combat.powers.casters import (
    RAISES,
    RESISTS,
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
from tests.rules.covering import covers

D, A = "deluxe", "adventure"
cases = pytest.mark.parametrize


@covers("power:armor")
@cases(
    ("edition", "faces", "toughness", "armour", "left"),
    [(D, WORKS, 7, 2, 8), (D, RAISES, 9, 4, 8), (A, WORKS, 7, 2, 9), (A, RAISES, 7, 0, 9)],
)
def test_armor(edition, faces, toughness, armour, left):
    _, anna, _ = wizard(edition, "Armor")
    cast(anna, "Armor", None, faces)
    assert (anna.figure("toughness"), anna.sheet.figure("Armour"), points(anna)) == (toughness, armour, left)


@covers("power:bolt")
@both_editions
def test_a_bolt_is_a_shot_whose_raise_adds_a_die(edition):
    pit, anna, boris = wizard(edition, "Bolt", foe="H5")
    boris.edit(posture="prone")
    assert modifiers(anna, "Bolt") == {"Target is prone": -2 if edition == D else -4}
    boris.edit(posture="standing")
    cast(anna, "Bolt", boris, RAISES, 3, 3, 3)
    assert (boris.hurt, points(anna), pit.script.sides[-3:]) == ((1, True), 9, [6, 6, 6])


def test_each_of_deluxes_bolts_hits_by_itself():
    _, anna, boris = wizard(D, "Bolt", foe="P5")
    assert modifiers(anna, "Bolt") == {"Medium range": -2}
    cast(anna, "Bolt", boris, 7, 3, 6, 2, two_d6(5), two_d6(5), modifiers=["More bolts"] * 2)
    assert (boris.hurt, points(anna)) == ((1, True), 7)


@covers("power:blast")
@cases(("edition", "left"), [(D, 4), (A, 4)])
def test_a_blast_catches_all_under_its_template(edition, left):
    pit, anna, boris = wizard(edition, "Blast", foe="J5")
    clara, far = pit.rival("Clara", "L5"), pit.rival("Dan", "N5")
    cast(anna, "Blast", None, WORKS, 2, 2, 1, 3, 3, 3, at=[9, 5], modifiers=["Large template", "More damage"])
    assert (boris.hurt, clara.hurt, far.hurt, points(anna)) == ((0, True), (1, True), (0, False), left)


@covers("power:burst")
@cases(
    ("edition", "faces", "hurt"), [(D, (SUCCUMBS, 5, 4), (1, True)), (D, (HIT,), (0, False)), (A, (5, 4), (1, True))]
)
def test_a_burst_fills_a_cone(edition, faces, hurt):
    pit, anna, boris = wizard(edition, "Burst")
    behind = pit.rival("Clara", "A5")
    cast(anna, "Burst", boris, WORKS, *faces)
    assert (boris.hurt, behind.hurt, points(anna)) == (hurt, (0, False), 8)


@covers("power:boost_lower_trait")
@both_editions
def test_boost_and_lower_trait(edition):
    pit, anna, boris = wizard(edition, "Boost/Lower Trait")
    with refused("which_trait"):
        cast(anna, "Boost Trait")
    cast(anna, "Boost Trait", None, RAISES, trait="сила")
    pit.next_turn_of(anna)
    cast(anna, "Lower Trait", boris, WORKS, *[SUCCUMBS] * (edition == D), trait="Vigor")
    assert (anna.sheet.die("Strength").sides, boris.figure("toughness")) == (10, 4)


def test_a_lowered_trait_is_shaken_off_with_spirit_after_a_turn():
    pit, anna, boris = wizard(A, "Lower Trait")
    cast(anna, "Lower Trait", boris, WORKS, trait="Fighting")
    assert anna.person.view.turn.caster.active == ()
    pit.next_turn_of(boris)
    pit.next_turn_of(boris, MISS)
    assert boris.figure("parry") == 4
    pit.next_turn_of(boris, HIT)
    assert (boris.figure("parry"), active(pit)) == (5, [])


@covers("power:confusion", "power:stun", "power:entangle")
@cases(
    ("edition", "power", "faces", "shaken", "effects"),
    [
        (D, "Confusion", (WORKS, HIT), True, []),
        (D, "Confusion", (WORKS, RESISTS), False, []),
        (A, "Confusion", (RAISES, HIT), False, ["Distracted", "Vulnerable"]),
        (A, "Confusion", (WORKS, HIT), False, []),
        (D, "Stun", (RAISES, HIT), True, []),
        (D, "Stun", (WORKS, HIT), False, []),
        (A, "Stun", (WORKS, SUCCUMBS), False, ["Stunned"]),
        (D, "Entangle", (WORKS, SUCCUMBS), False, ["Entangled"]),
        (D, "Entangle", (RAISES, HIT), False, ["Bound"]),
        (D, "Entangle", (WORKS, HIT), False, []),
        (A, "Entangle", (WORKS,), False, ["Entangled"]),
        (A, "Entangle", (RAISES,), False, ["Bound"]),
    ],
)
def test_powers_that_bring_a_condition(edition, power, faces, shaken, effects):
    _, anna, boris = wizard(edition, power, foe="G5")
    cast(anna, power, boris, *faces)
    assert (boris.sheet.shaken, boris.effects) == (shaken, effects)


def test_an_area_bought_for_a_power_catches_several():
    pit, anna, boris = wizard(A, "Entangle", foe="G5")
    clara = pit.rival("Clara", "G4")
    cast(anna, "Entangle", boris, WORKS, modifiers=["Medium template"])
    assert (boris.effects, clara.effects, points(anna)) == (["Entangled"], ["Entangled"], 6)


@covers("power:deflection")
@cases(
    ("edition", "use", "faces", "penalty"),
    [
        (D, "Deflection", WORKS, -2),
        (D, "Deflection", RAISES, -4),
        (A, "Deflect blows", WORKS, -2),
        (A, "Deflect shots", WORKS, 0),
        (A, "Deflect shots", RAISES, -2),
    ],
)
def test_deflection(edition, use, faces, penalty):
    _, anna, boris = wizard(edition, "Deflection", foe="C5")
    cast(anna, use, None, faces)
    assert sum(boris.modifiers(anna).values()) == penalty


@covers("power:dispel")
@both_editions
@cases(
    ("background", "holds", "effects"),
    [("Magic", (4, 2), []), ("Magic", (5, 2), ["Smite"]), ("Miracles", (3, 2), ["Smite"])],
)
def test_dispel_is_opposed_and_harder_across_backgrounds(edition, background, holds, effects):
    _, anna, boris = wizard(edition, "Dispel", fighting=False)
    cast(make_caster(boris, "Smite", background=background), "Smite", None, WORKS)
    cast(anna, "Dispel", boris, WORKS, holds)
    assert boris.effects == effects


def test_a_barrier_can_be_dispelled():
    pit, anna, boris = wizard(A, "Dispel", fighting=False, foe="H5")
    cast(make_caster(boris, "Barrier"), "Barrier", None, WORKS, at=[5, 5.5])
    cast(anna, "Dispel", None, WORKS, SUCCUMBS, at=[4.5, 5.5])
    assert list(pit.state.every(Wall)) == []


@covers("power:fear")
@both_editions
def test_fear_forces_a_check_that_a_raise_makes_harder(edition):
    pit, anna, boris = wizard(edition, "Fear", foe="H5")
    cast(anna, "Fear", boris, RAISES, RESISTS)
    assert pit.last("Fear check").roll.total == 9


@covers("power:havoc")
@both_editions
def test_havoc_throws_its_victims_as_far_as_a_wall_allows(edition):
    pit, anna, boris = wizard(edition, "Havoc", foe="H5")
    pit.wall([11, 0], [11, 12])
    cast(anna, "Havoc", None, WORKS, SUCCUMBS, 4, 4, at=[6, 5])
    assert (boris.cell[0], boris.sheet.posture, boris.effects) == ("K", "prone", ["Distracted"] * (edition == A))


@covers("power:healing")
@cases(("edition", "faces", "wounds"), [(D, (6, 2), 1), (D, RAISES, 1), (A, WORKS, 1), (A, RAISES, 0)])
def test_healing(edition, faces, wounds):
    pit, anna, _ = wizard(edition, "Healing", fighting=False)
    clara = pit.hero("Clara", "C5")
    clara.edit(wounds=2)
    cast(anna, "Healing", clara, faces)
    assert clara.sheet.wounds == wounds


def test_healing_does_nothing_for_a_wound_that_is_an_hour_old():
    pit, anna, _ = wizard(A, "Healing", fighting=False)
    anna.edit(wounds=1)
    for _ in range(2):
        pit.gm.do("pass_time", count=30, unit="minutes")
    anna.edit(wounds=2)
    cast(anna, "Healing", None, 8, 7, 2)
    assert anna.sheet.wounds == 1


@covers("power:invisibility")
@both_editions
def test_the_invisible_vanish_from_an_enemys_board_and_are_hard_to_hit(edition):
    pit, anna, boris = wizard(edition, "Invisibility", foe="C5", fighting=False, rules={"passive_notice": True})
    cast(anna, "Invisibility", None, RAISES, MISS)
    assert "Anna" not in boris.person.sees
    anna.do("unhide")
    assert sum(boris.modifiers(anna).values()) == -6
    anna.do("hide", 3, 4)
    pit.gm.do("pass_time", unit="minutes")
    assert "Anna" in boris.person.sees


@covers("power:light_darkness")
@both_editions
def test_light_shows_what_the_dark_hid_until_it_runs_out(edition):
    pit, anna, _ = wizard(edition, "Light", foe="H5", fighting=False)
    pit.gm.do("edit_scene", fog="sight", lighting="pitch")
    assert "Boris" not in anna.person.sees
    cast(anna, "Light", None, WORKS, at=[7, 5])
    pit.gm.do("pass_time", count=9, unit="minutes")
    assert "Boris" in anna.person.sees
    pit.gm.do("pass_time")
    assert "Boris" not in anna.person.sees


@cases(("edition", "faces", "is_seen"), [(D, WORKS, False), (A, WORKS, True), (A, RAISES, False)])
def test_darkness_hinders_and_pitch_darkness_hides(edition, faces, is_seen):
    pit, anna, boris = wizard(edition, "Darkness", "Bolt", foe="H5", fighting=False)
    pit.gm.do("edit_scene", fog="sight")
    cast(anna, "Darkness", boris, faces)
    assert ("Boris" in anna.person.sees, len(anna.person.view.darkness)) == (is_seen, 1)
    if is_seen:
        assert modifiers(anna, "Bolt", boris) == {"Poor light": -4}
    pit.gm.do("pass_time")
    assert ("Boris" in anna.person.sees, anna.person.view.darkness) == (True, ())


@covers("power:barrier")
@cases(("edition", "bought", "left"), [(D, ["More sections"] * 4, 5), (A, [], 8)])
def test_a_barrier_is_a_real_wall_until_it_ends(edition, bought, left):
    pit, anna, _ = wizard(edition, "Barrier", fighting=False)
    pit.gm.do("edit_scene", fog="sight")
    cast(anna, "Barrier", None, WORKS, at=[3, 5.5], modifiers=bought)
    assert (len(list(pit.state.every(Wall))), "Boris" in anna.person.sees, points(anna)) == (5, False, left)
    anna.do("drop_power", power=anna.page.powers.caster.active[0].id)
    assert (list(pit.state.every(Wall)), "Boris" in anna.person.sees) == ([], True)


@covers("power:teleport")
@cases(
    ("edition", "faces", "to", "cell"),
    [(D, WORKS, 11, "L5"), (D, WORKS, 12, "B5"), (D, RAISES, 16, "Q5"), (A, WORKS, 13, "N5"), (A, RAISES, 25, "Z5")],
)
def test_a_teleport_passes_walls_and_goes_further_with_a_raise(edition, faces, to, cell):
    pit, anna, _ = wizard(edition, "Teleport", foe="C5")
    pit.wall([8, 0], [8, 12])
    with refused("too_far"):
        cast(anna, "Teleport", at=[26.5, 5.5])
    cast(anna, "Teleport", None, faces, at=[to + 0.5, 5.5])
    assert anna.cell == cell


@covers("power:puppet")
@both_editions
def test_a_puppet_is_played_by_its_master_who_does_not_read_the_gms_notes(edition):
    pit, anna, _ = wizard(edition, "Puppet", fighting=False)
    orc = pit.extra("Orc", "D5")
    orc.edit(notes="Knows the way")
    cast(anna, "Puppet", orc, WORKS, 3)
    orc.move("D7", by=anna.person)
    assert (orc.cell, orc.sheet.notes) == ("D7", "")
    pit.gm.do("pass_time")
    token = pit.state.get(Token, orc.id)
    assert (token.owner, token.side, orc.sheet.notes) == (None, "hostile", "Knows the way")


def test_a_hero_who_is_a_puppet_is_played_by_the_gm():
    pit, anna, boris = wizard(A, "Puppet")
    cast(anna, "Puppet", boris, WORKS, SUCCUMBS)
    pit.next_turn_of(boris)
    with refused("controlled"):
        boris.move("F5")
    boris.move("F5", by=pit.gm)
    assert boris.cell == "F5"


@covers("power:slow")
@cases(
    ("edition", "faces", "pace", "declared"), [(D, (WORKS, SUCCUMBS), 6, 1), (A, (WORKS,), 3, 0), (A, (RAISES,), 3, 1)]
)
def test_slow(edition, faces, pace, declared):
    pit, anna, boris = wizard(edition, "Slow")
    cast(anna, "Slow", boris, *faces)
    pit.next_turn_of(boris)
    boris.move("F5")
    boris.move("G5")
    assert (boris.figure("pace"), len(boris.person.view.turn.slots)) == (pace, declared)


def test_deluxes_slow_deals_a_high_card_again_after_a_raise():
    pit, anna, boris = wizard(D, "Slow", fighting=False)
    cast(anna, "Slow", boris, RAISES, SUCCUMBS)
    pit.start("A♠", "K♠", "9♠")
    assert pit.order == [("Anna", "A♠"), ("Boris", "9♠")]


@covers("power:slumber")
@both_editions
def test_a_sleeper_does_nothing_until_a_blow_wakes_him(edition):
    pit, anna, boris = wizard(edition, "Slumber", "Bolt", foe="F5")
    cast(anna, "Slumber", boris, WORKS, SUCCUMBS)
    pit.next_turn_of(boris)
    assert "asleep" in pit.state.get(Token, boris.id).statuses
    with refused("helpless"):
        boris.do("act", action="other")
    pit.next_turn_of(anna)
    boris.edit(posture="standing")
    cast(anna, "Bolt", boris, WORKS, SCRATCH)
    assert (boris.effects, "asleep" in pit.state.get(Token, boris.id).statuses) == ([], False)


@covers("power:smite")
@both_editions
@cases(("faces", "bonus"), [(WORKS, 2), (RAISES, 4)])
def test_smite_adds_to_a_weapon_and_not_to_a_bolt(edition, faces, bonus):
    _, anna, boris = wizard(edition, "Smite", "Bolt", foe="C5")
    cast(anna, "Smite", None, faces)
    assert [(line.label, line.value) for line in anna.card(boris).damage.dice.modifiers] == [("Smite", bonus)]
    assert card(anna, "Bolt").figures.damage.dice.modifiers == ()


@covers("power:speed")
@both_editions
@cases(("faces", "penalty"), [(WORKS, -2), (RAISES, 0)])
def test_speed(edition, faces, penalty):
    pit, anna, boris = wizard(edition, "Speed", foe="C5")
    cast(anna, "Speed", None, faces)
    pit.next_turn_of(anna)
    assert anna.cells_left == 12
    anna.declare("run", "attack")
    assert sum(anna.modifiers(boris).values()) == penalty


@covers("power:fly")
@cases(("edition", "faces", "pace"), [(D, WORKS, 6), (A, WORKS, 12), (A, RAISES, 24)])
def test_fly(edition, faces, pace):
    pit, anna, _ = wizard(edition, "Fly", foe="E9")
    pit.gm.do("paint_ground", ground="difficult", shape="rectangle", cells=["C0", "H11"])
    cast(anna, "Fly", None, faces)
    anna.move("F5")
    assert anna.cells_left == pace - 4
