"""Sight, light and memory that are kept across edits, or worked out ahead, equal the plain computation."""

from dataclasses import replace
from random import Random

import pytest

from app.engine.caches import Memo
from app.game.board.blueprint import Blueprint, WallPlan
from app.game.board.entities import Light, Scene, Token, Wall
from app.grid import masks
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.sight import Sight, lit_ground
from app.grid.walls import Segment
from app.rules.words import Refusal
from app.vision import layout_cache, remembering, spares, walking
from app.vision.explored import explored_map_of
from app.vision.geometry import geometry_of
from app.vision.knowledge import knowledge_of, witnesses_in_passing, witnesses_of
from app.vision.viewpoints import Viewpoint, visibility_of
from app.vision.visibility import UNLIT_RANGE
from app.vision.warming import warm_next_steps, warm_path
from tests.amounts import amount
from tests.playing import Game

COLUMNS, ROWS = 48, 24


def cell(chance):
    return Cell(chance.randrange(COLUMNS), chance.randrange(ROWS))


def spot(chance):
    return [chance.randrange(COLUMNS * 4) / 4, chance.randrange(ROWS * 4) / 4]


def one(game, kind, chance):
    return chance.choice(sorted(entity.id for entity in game.state.every(kind)) or ["none"])


def short_wall(game, chance):
    x, y = spot(chance)
    game.wall(
        [x, y], [x + 1, min(ROWS, y + chance.choice([0, 0.7, 2]))], kind=chance.choice(["wall", "door", "secret"])
    )


def previewed_walk(game, chance):
    player = chance.choice(game.players)
    here = game.state.get(Token, player.token).cell
    cells = [here.shifted(step, 0) for step in range(1, 4)]
    list(warm_path(game.state, player.seat, player.token, cells))
    player.move(cells[-1].name)
    list(warm_next_steps(game.state, game.history[-1].edits))


ACTIONS = [
    *[short_wall, previewed_walk] * 2,
    *[lambda game, chance: game.gm.do("remove_wall", wall=one(game, Wall, chance))] * 3,
    lambda game, chance: game.gm.do("add_light", at=spot(chance), radius=chance.choice([2, 7.5, 20])),
    lambda game, chance: game.gm.do("remove_light", light=one(game, Light, chance)),
    lambda game, chance: game.gm.do("paint_ground", ground="rock", shape="rectangle", cells=[cell(chance).name] * 2),
    lambda game, chance: game.gm.do("move_token", token=one(game, Token, chance), to=cell(chance).name, place=True),
    lambda game, chance: game.gm.do("edit_tokens", tokens=[one(game, Token, chance)], light=3, night_vision=4),
    lambda game, chance: game.region(*[cell(chance).name] * 2),
    lambda game, chance: game.gm.do("edit_scene", lighting=chance.choice(["bright", "dark", "pitch"])),
    lambda game, chance: game.gm.do("undo"),
]


def rooms(lights=()):
    """Rooms of 8 × 8 with gaps that don't line up, so that most edits are out of most sights."""
    lines = [((x, y), (x, y + 7)) for x in range(8, COLUMNS, 8) for y in range(0, ROWS, 8)]
    lines += [((x + 1, y), (x + 8, y)) for x in range(0, COLUMNS, 8) for y in range(8, ROWS, 8)]
    walls = [WallPlan(Segment(*Point.from_cells(*start), *Point.from_cells(*end))) for start, end in lines]
    return Game(Blueprint(COLUMNS, ROWS, walls=walls, lights=list(lights)))


def plainly_seen(state, scene, viewpoint):
    """Every observer and every lamp from nothing: the ground, and the squares of tokens."""
    visibility = visibility_of(state, scene, viewpoint)
    conditions, grounds, seen = visibility.conditions, [], set()
    squares = [token.square for token in state.every(Token)]
    for square, regions, night_vision, _ in conditions.observers:
        layout = visibility.geometry.with_opaque_regions(regions)
        sight, reach = Sight(layout, square), masks.from_box(layout.box)
        if unlit := UNLIT_RANGE.get(scene.lighting):
            lamps = conditions.lamps.placed | conditions.lamps.carried
            lit = (lit_ground(layout, lamp.point, round(lamp.radius * UNIT)) for lamp in lamps)
            reach = masks.union([*lit, masks.disc(square.centre, max(unlit, night_vision) * UNIT + UNIT // 2)])
        grounds.append(masks.intersection(sight.ground, reach))
        seen |= {
            square,
            *(one for one in sight.seen_among(squares) if any(masks.has_cell(reach, at) for at in one.cells)),
        }
    return masks.union(grounds), seen


@pytest.mark.parametrize("seed", range(amount(quick=2, full=6)))
def test_what_is_kept_across_random_edits_is_what_a_plain_computation_gives(seed, monkeypatch):
    monkeypatch.setattr("app.vision.unions._FEW", 0)
    chance = Random(seed)
    game = rooms((Point.from_cells(*spot(chance)), 9) for _ in range(3))
    game.gm.do("edit_scene", lighting="pitch")
    game.players = [game.player(name, cell(chance).name) for name in ("Anna", "Boris", "Vera")]
    for _ in range(12):
        game.token(
            "Rat", Cell(chance.randrange(COLUMNS - 1), chance.randrange(ROWS - 1)).name, size=chance.randint(1, 2)
        )
    anna = Viewpoint(game.players[0].seat.side, game.players[0].id)
    for _ in range(30):
        try:
            chance.choice(ACTIONS)(game, chance)
        except Refusal:
            continue
        state, fresh = game.state, replace(game.state, memo=Memo())
        (scene,) = state.every(Scene)
        kept, tokens = visibility_of(state, scene, anna), list(state.every(Token))
        assert [witnesses_in_passing(fresh, token) for token in tokens] == [
            witnesses_of(state, token) for token in tokens
        ]
        assert (kept.by_sight.ground, kept.seen_among(token.square for token in tokens)) == plainly_seen(
            fresh, scene, anna
        )
        assert not remembering.remember_visible(fresh, scene, [anna])
        for seat in (game.gm.seat, game.players[0].seat):
            assert knowledge_of(state, seat).known_map.gloom == knowledge_of(fresh, seat).known_map.gloom


@pytest.fixture
def sights_made(monkeypatch):
    made = []
    monkeypatch.setattr(layout_cache, "Sight", lambda *given: made.append(given[1].cell.name) or Sight(*given))
    return made


def test_only_an_edit_in_sight_has_sight_worked_out_again(sights_made):
    game = rooms()
    game.player("Anna", "C2")
    game.gm.do("remove_wall", wall=game.wall([44, 20], [45, 20]))
    game.gm.do("edit_scene", lighting="dark")
    assert sights_made == ["C2"]
    game.wall([4, 2], [4, 3])
    assert sights_made == ["C2", "C2"]


def test_a_warmed_path_and_the_step_after_it_need_no_sight(sights_made):
    game = rooms()
    anna, boris = game.player("Anna", "A2"), game.player("Boris", "A20")
    cells = [Cell(column, 2) for column in range(1, 5)]
    assert not list(warm_path(game.state, boris.seat, anna.token, cells))
    list(warm_path(game.state, anna.seat, anna.token, cells))
    sights_made.clear()
    anna.move("E2")
    assert not sights_made
    next(warm_next_steps(game.state, game.history[-1].edits))
    assert sights_made == ["F2"]
    anna.move("F2")
    assert sights_made == ["F2"]


def test_sights_that_nobody_uses_stay_within_the_allowance(monkeypatch):
    monkeypatch.setattr(spares, "ALLOWANCE", 100_000)
    game = rooms()
    (scene,) = game.state.every(Scene)
    cache, squares = geometry_of(game.state, scene).cache_for(frozenset()), [Square(Cell(x, 2)) for x in range(30)]
    sizes = [cache.sight(square, False).bytes_held for square in squares]
    assert (
        0 < sum(size for square, size in zip(squares, sizes, strict=True) if cache.has_sight(square, False)) <= 100_000
    )


def remembered(game, player):
    (scene,) = game.state.every(Scene)
    return explored_map_of(game.state, scene, Viewpoint(player.seat.side, player.id)).patches


def test_a_walk_remembers_what_its_single_steps_would():
    games = rooms(), rooms()
    walker, stepper = (game.player("Anna", "A7") for game in games)
    walker.move("AV7")
    for column in range(1, COLUMNS):
        stepper.move(Cell(column, 7).name)
    assert remembered(games[0], walker) == remembered(games[1], stepper)


def test_a_walk_that_keeps_changing_a_vast_view_looks_less_often_and_arrives(sights_made, monkeypatch):
    monkeypatch.setattr(walking, "_CHUNKS_IN_FULL", 30)
    anna = rooms().player("Anna", "A7")
    assert anna.move("AV7")["cell"] == "AV7"
    assert sights_made[:4] == ["A7", "B7", "C7", "D7"]
    assert sights_made[-1] == "AV7"
    assert len(sights_made) < COLUMNS / 3
