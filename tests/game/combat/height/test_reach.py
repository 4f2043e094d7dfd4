"""What height does to reach, cover and templates, and who knows it."""

import pytest

from app.game.commands import parse_command
from app.grid.cells import parse_cell
from app.views.board.previews import measure, preview_of
from tests.game.combat.height.balcony import balcony, height_of, notes, paint, route
from tests.game.combat.pit import MISS, Pit
from tests.playing import refused

rule = pytest.mark.rule


def ruler(person, start, end):
    return measure(person.game.state, person.seat, parse_cell(start), parse_cell(end))


@rule("H1", "H2", "H14")
def test_nobody_stabs_across_a_balcony_unless_the_gm_says_so():
    pit = balcony()
    anna, boris = pit.hero("Anna", "D3", "Short sword"), pit.rival("Boris", "E3", "Short sword")
    pit.start()
    assert ruler(anna.person, "D3", "E3").distance == 2
    with refused("too_high"):
        anna.attack(boris)
    with refused("too_high"):
        anna.attack(boris, by=pit.gm)
    anna.attack(boris, MISS, by=pit.gm, confirmed=True)
    pit.next_turn_of(boris)
    with refused("too_low"):
        boris.attack(anna)


@rule("H2")
@pytest.mark.parametrize(("height", "is_close"), [(1, True), (2, False)])
def test_a_foe_out_of_reach_above_is_not_in_melee(height, is_close):
    pit = balcony(height)
    anna, _ = pit.hero("Anna", "D3", "Short sword"), pit.hero("Cleo", "E4", "Short sword")
    boris = pit.rival("Boris", "D4", "Short sword")
    pit.rival("Dan", "E2", "Short sword")
    pit.start()
    assert sum(anna.modifiers(boris).values()) == is_close
    boris.put("A9")
    assert bool(route(anna, "B3").warnings) == is_close


@rule("H3")
def test_a_parapet_shelters_those_behind_it_from_below():
    pit = balcony()
    pit.wall([4, 0], [4, 12], kind="low")
    anna = pit.hero("Anna", "D3", "Flight")
    pit.rival("Boris", "E3")
    assert ruler(pit.gm, "D3", "E3").cover.hidden_corners == 2
    assert ruler(pit.gm, "E3", "D3").cover.hidden_corners == 0
    anna.do("fly", height=4)
    assert ruler(pit.gm, "D3", "E3").cover.hidden_corners == 2
    anna.do("fly", height=5)
    assert ruler(pit.gm, "D3", "E3").cover.hidden_corners == 0


@rule("H13")
def test_a_burst_reaches_as_far_up_as_its_radius():
    pit = Pit()
    bat, _ = pit.extra("Bat", "C3", "Flight"), pit.extra("Rat", "E3")

    def caught(at):
        aim = preview_of(pit.state, pit.gm.seat, parse_command({"type": "place_template", "shape": "large", "at": at}))
        return [token.face.name for token in aim.tokens]

    bat.do("fly", height=3)
    assert caught([4, 3]) == ["Bat", "Rat"]
    bat.do("fly", height=4)
    assert (caught([4, 3]), caught([3, 3])) == (["Rat"], ["Bat"])


@rule("H14")
def test_tokens_go_up_and_down_with_the_ground_unhurt_and_undo_puts_it_back():
    pit = balcony(9)
    anna = pit.hero("Anna", "F3")
    assert height_of(anna) == 9
    pit.rolling([], lambda: paint(pit, -4, "F3"))
    assert (height_of(anna), anna.hurt) == (-4, (0, False))
    pit.gm.do("undo")
    assert height_of(anna) == 9
    anna.move("A0", by=pit.gm)
    assert height_of(anna) == 0


def known_heights(person):
    return {height for area in person.view.ground.heights for height, _ in area.plateaus}


@rule("H15")
def test_a_player_knows_heights_as_they_were_last_seen():
    pit = balcony()
    pit.gm.do("edit_scene", fog="sight")
    door = pit.wall([3, 0], [3, 12], kind="door")
    anna = pit.hero("Anna", "B3")
    assert (known_heights(anna.person), ruler(anna.person, "B3", "E3").distance) == (set(), 2)
    for is_open in (True, False):
        pit.gm.do("set_door", door=door, open=is_open)
    paint(pit, 8, "E0", "J11")
    assert (known_heights(anna.person), ruler(anna.person, "B3", "E3").distance) == ({3}, 3)
    pit.gm.do("set_door", door=door, open=True)
    assert known_heights(anna.person) == {8}


@rule("H15")
@pytest.mark.parametrize("height", [3, -3])
def test_a_cliff_that_was_not_known_stops_the_walk(height):
    pit = balcony(height)
    pit.gm.do("edit_scene", fog="sight")
    pit.wall([3, 0], [3, 12], kind="curtain")
    anna = pit.hero("Anna", "B3")
    assert notes(route(anna, "F3")) == []
    assert anna.move("F3") == {"cell": "D3", "cost": 2, "stopped": True}
    assert anna.choices == []
