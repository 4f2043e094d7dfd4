"""Aligning the grid leaves everything where it is on the picture."""

from math import ceil, dist
from random import Random

import pytest

from app.game.board.blueprint import Blueprint
from app.game.board.entities import Art, Drawing, Light, Pin, Region, Scene, Template, Terrain, Token, Wall
from app.game.board.scenes import SetSceneArt
from app.game.validation import check_entity
from app.grid.cells import UNIT, Cell, Point, parse_cell
from app.grid.rooms import reachable
from tests.amounts import seeds
from tests.playing import Game


def art(cell, left=0.0, top=0.0):
    """Over a picture of 1200 × 800 pixels."""
    return Art("tiles", ceil((1200 - left) / cell), ceil((800 - top) / cell), 64, "picture", cell, (left, top))


def align(game, new):
    game.gm.run(SetSceneArt(scene=game.state.settings.scene, art=new))


def only(game, kind):
    (entity,) = game.state.every(kind)
    return entity


def in_pixels(game, point):
    now = only(game, Scene).art
    return tuple(start + at / UNIT * now.original_cell for start, at in zip(now.original_offset, point, strict=True))


@pytest.fixture
def game():
    return Game(Blueprint(12, 8, art=art(100)))


def test_a_nudge_of_the_grid_moves_nothing_off_its_art(game):
    wall = game.wall([6, 2], [6, 5])
    game.region("G2", "I4")
    game.gm.do("paint_ground", ground="rock", cells=["C6"])
    anna, orc = game.player("Anna", "F3"), game.token("Orc", "G2")
    before = game.state
    align(game, art(100, -92, -92))
    assert in_pixels(game, game.state.get(Wall, wall).segment.ends[0]) == pytest.approx((600, 200), abs=0.5)
    assert only(game, Region).cells == {Cell(column, row) for column in (7, 8, 9) for row in (3, 4, 5)}
    assert only(game, Terrain).rock == {parse_cell("D7")}
    assert (game.cell_of(anna.token), game.cell_of(orc), anna.sees) == ("G4", "H3", {"Anna"})
    game.gm.do("undo")
    assert all(game.state.groups[kind] == before.groups[kind] for kind in (Scene, Wall, Region, Token, Terrain))


def test_a_revealed_region_is_still_known_and_a_cropped_map_stays_cropped(game):
    game.wall([6, 0], [6, 8])
    anna = game.player("Anna", "B1")
    game.gm.do("reveal_region", region=game.region("H2", "I3"))
    game.gm.do("edit_scene", columns=10)
    align(game, art(50))
    assert (anna.knows("P5"), anna.knows("P9"), only(game, Scene).columns) == (True, False, 20)


@pytest.mark.parametrize("seed", seeds(quick=10, full=25))
def test_any_new_grid_keeps_places_rooms_and_secrets(game, seed):
    chance = Random(seed)
    game.wall([6, 0], [6, 8])
    game.region("G0", "L7")
    anna, orc = game.player("Anna", f"F{chance.randrange(8)}"), game.token("Orc", f"G{chance.randrange(8)}")
    game.gm.do("add_light", at=[2.3, 4.1])
    game.gm.do("add_pin", at=[8.2, 1.7], title="Trap")
    game.gm.do("draw", points=[[1, 1], [3.5, 2]])
    game.gm.do("place_template", shape="small", at=[3, 3])

    def places():
        points = [only(game, Light).point, only(game, Pin).point, only(game, Template).area.origin]
        return [in_pixels(game, point) for point in (*points, *only(game, Drawing).points)]

    def standing():
        return [in_pixels(game, game.state.get(Token, token).square.centre) for token in (anna.token, orc)]

    before, stood, cell = places(), standing(), chance.uniform(40, 160)
    align(game, art(cell, -chance.uniform(0, cell), -chance.uniform(0, cell)))
    assert max(map(dist, before, places())) < 0.5
    assert max(map(dist, stood, standing())) < 1.5 * cell
    assert standing()[0][0] < 600 < standing()[1][0]
    for entity in game.state.entities():
        check_entity(entity)
    region, start = only(game, Region).cells, game.state.get(Token, anna.token).cell
    assert in_pixels(game, Point(min(region).column * UNIT, 0))[0] <= 600 + cell / 4
    assert (start in region, game.state.get(Token, orc).cell in region) == (False, True)
    game.gm.do("remove_region", region=only(game, Region).id)
    assert anna.sees == {"Anna"}
    assert game.state.get(Token, orc).cell not in reachable(game.layout, start)
