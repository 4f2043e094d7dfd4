"""Round rooms and columns from Watabou, and the objects of Universal VTT."""

import json
from collections import Counter
from math import dist

import numpy as np
import pytest

from app.formats.maps import read_map
from app.grid import masks
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.rooms import reachable
from app.grid.sight import Sight
from tests.formats.drawn import places, uvtt
from tests.playing import Game


def dungeon(*rects, **more):
    fields = [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects]
    return Game(read_map(json.dumps({"rects": fields, **more}).encode()).blueprint)


@pytest.mark.parametrize("side", [3, 4, 5, 7, 12])
@pytest.mark.parametrize("is_door_in_the_middle", [True, False])
def test_a_rotunda_is_round_and_can_be_walked_into(side, is_door_in_the_middle):
    row = side // 2 if is_door_in_the_middle else 0
    layout = dungeon((0, 0, side, side, True), (side, row, 3, 1)).layout
    middle = Cell(1 + side // 2, 1 + side // 2)
    assert Cell(side + 3, row + 1) in reachable(layout, middle)
    xs, ys = (
        axis[masks.unpack(Sight(layout, Square(middle)).ground[0, 0])] / UNIT - 1 - side / 2
        for axis in np.broadcast_arrays(*masks.sample_places((0, 0)))
    )
    assert np.hypot(xs, ys)[xs < 0].max() == pytest.approx(side / 2, abs=0.12)
    assert (xs < 0).sum() / 64 == pytest.approx(np.pi * side**2 / 8, rel=0.1)


def test_a_column_stands_where_it_is_drawn_and_casts_a_shadow():
    game = dungeon((0, 0, 9, 9), columns=[{"x": 4, "y": 4}])
    near = [wall.segment for wall in game.layout.barriers if wall.segment.length < UNIT]
    assert {round(dist(end, (5 * UNIT, 5 * UNIT)) / UNIT, 1) for wall in near for end in wall.ends} == {0.2}
    assert len(reachable(game.layout, Cell(4, 4))) == 81
    from_afar, from_beside = (Sight(game.layout, Square(cell)).ground for cell in (Cell(1, 1), Cell(4, 4)))
    assert not masks.has_point(from_afar, Point.from_cells(5.2, 5.2))
    assert masks.has_point(from_beside, Point.from_cells(8, 8))


@pytest.mark.parametrize(
    ("kind", "left"), [("wall", {"wall": 3}), ("low", {"wall": 1, "low": 2}), ("none", {"wall": 1})]
)
def test_the_gm_says_what_the_objects_are(kind, left):
    file = uvtt(9, 9, [[(1, 1), (8, 1)]], objects_line_of_sight=[places((3, 3), (4, 3), (4, 4))])
    game = Game(read_map(file).blueprint)
    assert game.gm.view.gm.scene.has_objects
    game.gm.do("settle_objects", kind=kind)
    assert (Counter(wall.kind for wall in game.layout.barriers), game.gm.view.gm.scene.has_objects) == (left, False)
    game.gm.do("undo")
    assert game.gm.view.gm.scene.has_objects


def test_objects_that_are_all_of_a_maps_walls_are_not_asked_about():
    game = Game(read_map(uvtt(9, 9, objects_line_of_sight=[places((3, 3), (4, 3))])).blueprint)
    assert not game.gm.view.gm.scene.has_objects
