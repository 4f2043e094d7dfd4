"""Flying, swimming, burrowing and passing through walls."""

import pytest

from tests.game.combat.conditions.ring import FAIL, modifiers
from tests.game.combat.monsters.lair import give, lair, play, strike
from tests.playing import refused
from tests.rules.covering import covers
from tests.turn_text.skirmish import Skirmish


def mover(edition, *abilities, cell="P5", **more):
    pit, anna, monster = lair(edition, *abilities, cell=cell, monster_first=True, **more)
    pit.gm.do("paint_ground", ground="difficult", shape="rectangle", cells=["Q0", "Z11"])
    return pit, anna, monster


WAYS = {"flight": ("Flight 12", 10), "wall_walker": ("Wall Walker", 4), "hardy": ("Hardy", 2)}


@covers("flight", "wall_walker")
@pytest.mark.parametrize(("ability", "left"), WAYS.values())
def test_some_creatures_pass_over_difficult_ground(ability, left):
    _, _, monster = mover("deluxe", ability)
    monster.move("R5")
    assert monster.cells_left == left


@covers("aquatic", "semi_aquatic")
@pytest.mark.parametrize("ability", ["Aquatic: Pace 10", "Semi-Aquatic 10"])
def test_a_swimmer_has_its_own_pace_in_the_water(ability):
    _, _, monster = mover("adventure", ability)
    assert monster.cells_left == 6
    monster.do("swim")
    monster.do("swim")
    monster.move("R5")
    assert monster.cells_left == 8
    monster.do("swim", in_water=False)
    assert monster.cells_left == 4


def test_a_fish_with_no_pace_on_land_always_swims():
    _, _, fish = mover("deluxe", "Aquatic 9")
    fish.edit(pace=0)
    assert fish.cells_left == 9


@pytest.mark.parametrize(("command", "reason"), [("swim", "no_swimmer"), ("burrow", "no_burrower")])
def test_others_can_do_neither(command, reason):
    _, anna, _ = lair("deluxe")
    with refused(reason):
        anna.do(command)


@covers("fast_runner")
def test_a_fast_runner_rolls_a_bigger_die():
    pit, _, monster = mover("deluxe", "Fast Runner (d10)")
    play(monster, "run", 9)
    assert (pit.script.sides, monster.cells_left) == ([10], 15)


def test_the_ethereal_walk_through_walls_and_foes():
    pit, anna, _ = lair("deluxe", cell="P5")
    pit.wall([6, 0], [6, 12])
    give(anna, "Ethereal").move("I5")
    assert (anna.cell, anna.cells_left) == ("I5", 2)


def test_the_ethereal_never_stop_in_rock():
    pit, anna, _ = lair("deluxe", cell="A5")
    pit.gm.do("paint_ground", ground="rock", shape="rectangle", cells=["G0", "H11"])
    give(anna, "Ethereal").move("H5")
    assert anna.cell == "F5"
    anna.move("I5")
    assert anna.cell == "I5"


@covers("burrow")
@pytest.mark.parametrize(
    ("edition", "stealth", "lines", "damage"),
    [
        ("deluxe", (2, 1), {}, 2),
        ("deluxe", (5, 1), {"From below": 2}, 4),
        ("deluxe", (6, 2, 1), {"The Drop": 4}, 6),
        ("adventure", (5, 1), {"Vulnerable target": 2}, 2),
        ("adventure", (6, 2, 1), {"The Drop": 4}, 6),
    ],
)
def test_a_burrower_goes_under_a_wall_and_may_strike_unawares(edition, stealth, lines, damage):
    pit, anna, worm = mover(edition, "Burrow 10")
    pit.wall([10, 0], [10, 12])
    anna.edit(size=3)
    worm.do("burrow")
    play(worm, "move_token", stealth, FAIL, to="F5")
    assert (worm.cell, "Under the ground" in worm.effects) == ("F5", False)
    strike(worm, anna, (6 - sum(lines.values()) - (not lines), 1), (1, 1))
    assert (modifiers(pit.last("attacks").roll), pit.last("takes damage").roll.total) == (lines, damage)


def test_a_burrower_leaves_a_melee_with_no_free_attack():
    pit, _, worm = mover("deluxe", "Burrow", cell="F5")
    worm.do("burrow")
    worm.move("K5")
    assert (worm.cell, pit.reports("free attack")) == ("K5", [])


@pytest.mark.parametrize("text", ["burrow, move to F3", "зарываюсь, иду на F3"])
def test_a_typed_turn_burrows(text):
    game = Skirmish([("Orc", "P8")])
    game.wall([3, 0], [3, 10])
    game.gm.do("set_feature", character=game.anna.token, name="Burrow")
    game.type(text)
    assert game.cell_of(game.anna.token) == "F3"
