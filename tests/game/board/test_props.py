from random import Random

import numpy as np
import pytest
from PIL import Image

from app.engine import limits
from app.engine.codec import dump_change, load_change
from app.formats.pictures import prop_picture
from app.game.board.blueprint import Blueprint
from app.game.board.pictures.props import AddProp
from app.grid import masks
from app.grid.cells import UNIT, Point
from app.grid.masks import PITCH
from app.render.picture.props import draw_prop_tile
from app.vision.common_ground import patches_in_common
from app.vision.knowledge import knowledge_of
from tests.formats.drawn import SECRET, encoded
from tests.playing import Game, refused

PICTURE = encoded(Image.new("RGB", (40, 40), SECRET), "WEBP", lossless=True)


def lay(game, at, silhouette="f" * 256, **fields):
    return game.gm.run(AddProp(at=at, picture="rug", silhouette=silhouette, **fields))["prop"]


def two_rooms():
    game = Game(Blueprint(20, 9))
    game.wall([10, 0], [10, 9])
    return game, game.player("Anna", "B4")


def boxes(person):
    return [[side / UNIT for side in tile.box] for tile in person.view.ground.props]


def test_a_prop_is_remembered_as_it_was_last_seen():
    game, anna = two_rooms()
    prop = lay(game, (13, 4))
    assert boxes(anna) == []
    game.gm.do("move_token", token=anna.token, to="S0", place=True)
    assert boxes(anna) == [[12, 3, 14, 5]]
    game.gm.do("move_token", token=anna.token, to="B4", place=True)
    before = anna.view
    game.gm.do("edit_prop", prop=prop, point=[12, 2])
    game.gm.do("remove_prop", prop=lay(game, (14, 7)))
    assert anna.view == before
    game.gm.do("move_token", token=anna.token, to="S0", place=True)
    assert boxes(anna) == boxes(game.spectator) == [[11, 1, 13, 3]]
    assert [load_change(dump_change(change)).edits for change in game.history] == [one.edits for one in game.history]


def test_hiding_undoing_and_resetting_the_fog_take_a_prop_away():
    game, anna = two_rooms()
    prop = lay(game, (4, 4), hidden=True)
    assert (boxes(anna), anna.view.props, anna.view.pictures) == ([], (), set())
    game.gm.do("edit_prop", prop=prop, hidden=False)
    assert (boxes(anna), anna.view.props, anna.view.pictures) == ([[3, 3, 5, 5]], (), set())
    game.gm.do("undo")
    assert boxes(anna) == []
    game.gm.do("redo")
    game.gm.do("move_token", token=anna.token, to="S0", place=True)
    game.gm.do("reset_fog")
    assert boxes(anna) == []


def test_a_prop_against_a_wall_or_with_only_clear_parts_in_view_is_not_sent(tmp_path):
    game, anna = two_rooms()
    picture = Image.new("RGBA", (64, 64))
    picture.paste((*SECRET, 255), (32, 0, 64, 64))
    picture.save(tmp_path / "half.png")
    lay(game, (11, 4))
    prop = lay(game, (10, 4), prop_picture(tmp_path / "half.png").silhouette)
    assert boxes(anna) == []
    game.gm.do("edit_prop", prop=prop, angle=-180)
    assert boxes(anna) == [[9, 3, 10, 5]]


@pytest.mark.parametrize("wall", [10.03, 10.07, 10.11])
def test_a_prop_just_behind_a_wall_that_is_off_the_grid_is_not_sent(wall):
    game = Game(Blueprint(20, 9))
    game.wall([wall, 0], [wall, 9])
    anna = game.player("Anna", "B4")
    lay(game, (wall + 1.005, 4))
    assert boxes(anna) == []


def test_what_rivals_know_in_common_holds_only_a_prop_that_both_have_seen():
    game, anna = two_rooms()
    rival = game.player("Rival", "C4", side="team2")
    lay(game, (4, 4))
    game.gm.do("move_token", token=rival.token, to="S0", place=True)
    lay(game, (2, 7))
    patches = (knowledge_of(game.state, one.seat).known_map.patches for one in (anna, rival))
    assert [shape.centre for shape, _ in patches_in_common(*patches)[0, 0].props] == [(4 * UNIT, 4 * UNIT)]


def test_unseen_props_leave_no_trace_in_the_address_of_a_seen_one():
    (one, anna), (other, twin) = two_rooms(), two_rooms()
    lay(other, (4, 4), hidden=True)
    lay(other, (11, 4))
    for game in (one, other):
        lay(game, (9, 4))
    assert anna.view.ground.props == twin.view.ground.props != ()


@pytest.mark.parametrize("seed", range(4))
def test_every_drawn_pixel_lies_on_the_prop_and_on_seen_ground(seed):
    chance, game = Random(seed), Game(Blueprint(24, 24))
    game.wall([chance.uniform(15, 18), 0], [chance.uniform(15, 18), 24])
    anna = game.player("Anna", "B4")
    prop = lay(game, (16, chance.uniform(13, 18)), size=7, aspect=chance.uniform(0.5, 2))
    game.gm.do("edit_prop", prop=prop, angle=chance.randrange(360))
    shape, ground = game.gm.view.props[0].shape, knowledge_of(game.state, anna.seat).known_map.ground
    assert anna.view.ground.props
    for tile in anna.view.ground.props:
        drawn = np.asarray(draw_prop_tile(tile, lambda _: PICTURE))
        places = (np.argwhere(drawn.any(axis=2))[:, ::-1] + 0.5) * (tile.box.right - tile.box.left) / drawn.shape[1]
        places += tile.box[:2]
        for x, y in np.unique(places.astype(int) // PITCH, axis=0).tolist():
            assert masks.has_point(ground, Point(x * PITCH, y * PITCH))
        (xs, ys), (dx, dy) = (places - shape.centre).T, shape.direction
        assert (abs(xs * dx + ys * dy) <= shape.width / 2 + 1).all()
        assert (abs(ys * dx - xs * dy) <= shape.height / 2 + 1).all()


def test_props_keep_to_their_limits(monkeypatch):
    game = Game(Blueprint(20, 9))
    prop = lay(game, (90, 4), size=limits.PROP_SIDE)
    assert game.gm.view.props[0].shape.centre == (20 * UNIT, 4 * UNIT)
    game.gm.do("duplicate_prop", prop=prop)
    with refused("props_too_big"):
        game.gm.do("duplicate_prop", prop=prop)
    monkeypatch.setattr(limits, "PROPS", 2)
    with refused("too_many"):
        lay(game, (1, 1))
