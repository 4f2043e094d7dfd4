"""Coloured lights, and the dim ring around a bright one."""

import pytest

from app.game.board.blueprint import Blueprint, LightPlan, light_colour
from app.grid import masks
from app.grid.cells import Point, parse_cell
from app.render.screen import Reader, whole
from tests.game.combat.by_the_book import pit_under
from tests.game.combat.pit import Pit
from tests.playing import Game, refused

RED = "#ff2000"


def hall(lighting="pitch"):
    game = Game(Blueprint(30, 9))
    game.gm.do("edit_scene", lighting=lighting)
    return game, game.player("Anna", "A4")


def glows_at(person, cell):
    return {key for key, mask in person.view.ground.glows.items() if masks.has_point(mask, parse_cell(cell).centre)}


def test_the_dim_ring_is_seen_from_afar_and_both_parts_take_the_colour():
    game, anna = hall()
    game.gm.do("add_light", at=[15.5, 4.5], radius=2, dim=5, colour=RED)
    for cell in ("T4", "W4"):
        game.token(cell, cell)
    assert anna.sees == {"Anna", "T4"}
    for person in (anna, game.gm, game.spectator):
        assert [glows_at(person, cell) for cell in ("Q4", "T4", "W4")] == [{RED}, {RED, "dim"}, set()]


def test_a_torch_or_night_vision_brightens_the_dim_ring():
    for aid in ({"light": 4}, {"night_vision": 4}):
        game, anna = hall()
        game.gm.do("add_light", at=[4.5, 4.5], radius=0.5, dim=4)
        game.gm.do("edit_tokens", tokens=[anna.token], **aid)
        assert [glows_at(anna, cell) for cell in ("C4", "H4")] == [set(), {"dim"}]
        assert glows_at(game.gm, "C4") == (set() if "light" in aid else {"dim"})


@pytest.mark.parametrize(
    ("rules", "lighting", "penalties"),
    [(None, "pitch", [0, -1, -4]), (None, "dim", [0, -1, -1]), ("adventure", "dark", [0, -2, -4])],
)
def test_the_dim_ring_gives_the_tables_penalty_for_dim_light(rules, lighting, penalties):
    pit = pit_under(rules) if rules else Pit()
    pit.gm.do("edit_scene", lighting=lighting)
    pit.gm.do("add_light", at=[3.5, 4.5], radius=1, dim=4)
    anna = pit.hero("Anna", "A0", "Bow", "Arrow")
    targets = [pit.extra(cell, cell) for cell in ("D4", "G4", "K4")]
    assert [anna.modifiers(target).get("Poor light", 0) for target in targets] == penalties


@pytest.mark.parametrize("fog", ["sight", "manual"])
def test_the_tint_tells_nothing_of_lights_but_where_they_fall_on_seen_ground(fog):
    def shown(*lights):
        game, anna = hall("dark")
        game.gm.do("edit_scene", fog=fog)
        game.region("P0", "AD8")
        game.gm.do("add_light", at=[5, 4], radius=3, dim=5, colour=RED)
        for at, radius, dim, colour in lights:
            game.gm.do("add_light", at=at, radius=radius, dim=dim, colour=colour)
        return [whole(Reader("en", "place"), person.view) for person in (anna, game.spectator)]

    assert shown() == shown(([17, 4], 1, 9, "#00f"), ([20, 2], 9, 0, RED)) == shown(([5, 4], 1, 2, RED))
    assert shown() != shown(([5, 4], 1, 2, "#00f"))


def test_remembered_ground_keeps_no_tint_and_shows_no_change_of_light():
    game, anna = hall()
    light = game.gm.do("add_light", at=[15.5, 4.5], radius=2, dim=4, colour=RED)["light"]
    game.wall([8, 0], [8, 9])
    before = anna.view
    game.gm.do("edit_light", light=light, colour="#00f", dim=6)
    assert (anna.knows("P4"), anna.view.ground.glows, anna.view) == (True, {}, before)


def test_a_bright_scene_has_no_tint():
    game, anna = hall("bright")
    game.gm.do("add_light", at=[3, 4], dim=6, colour=RED)
    assert anna.view.ground.glows == game.gm.view.ground.glows == {}


def test_an_imported_light_with_no_bright_part_must_keep_its_dim_one():
    game = Game(Blueprint(9, 9, lights=[LightPlan(Point.from_cells(4, 4), 0, 3)]))
    game.gm.do("edit_scene", lighting="dark")
    assert glows_at(game.gm, "E4") == {"dim"}
    with refused("no_light_radius"):
        game.gm.do("edit_light", light=game.gm.view.lights[0].id, dim=0)


@pytest.mark.parametrize(
    ("written", "colour"),
    [("ffFFAD58", "#ffad58"), (" #F80", "#ff8800"), ("ffffffff", ""), ('"><b>', ""), (None, ""), (7, "")],
)
def test_a_colour_is_read_as_files_write_it(written, colour):
    assert light_colour(written) == colour
