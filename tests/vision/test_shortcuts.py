"""What is shared, cached or patched for speed gives the same as working it out afresh."""

from dataclasses import replace
from random import Random

import pytest

from app.engine.caches import Memo
from app.engine.state import Edit
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Region, Scene, Token, Wall
from app.grid.cells import Cell
from app.rules.words import Refusal
from app.vision import explored, remembering
from app.vision.entities import Memory
from app.vision.viewpoints import all_viewpoints
from tests.amounts import amount
from tests.caching import check_caches
from tests.playing import Game

COLUMNS, ROWS, SEEDS = 36, 20, amount(quick=2, full=4)


def cell(chance):
    return Cell(chance.randrange(COLUMNS), chance.randrange(ROWS)).name


def spot(chance):
    return [chance.randrange(COLUMNS * 2) / 2, chance.randrange(ROWS * 2) / 2]


def one(game, kind, chance):
    return chance.choice(sorted(entity.id for entity in game.state.every(kind)) or ["none"])


def some_players(game, chance):
    return chance.choice([None, [chance.choice(game.players).id]])


ACTIONS = [
    *[lambda game, chance: game.gm.do("move_token", token=one(game, Token, chance), to=cell(chance), place=True)] * 3,
    *[lambda game, chance: chance.choice(game.players).move(cell(chance))] * 2,
    lambda game, chance: game.token("Rat", cell(chance), size=chance.randint(1, 2), hidden=chance.random() < 0.2),
    lambda game, chance: game.gm.do("edit_tokens", tokens=[one(game, Token, chance)], name=chance.choice("AZ")),
    lambda game, chance: game.gm.do("edit_tokens", tokens=[one(game, Token, chance)], light=chance.choice([0, 3])),
    lambda game, chance: game.gm.do("redo"),
    lambda game, chance: game.wall(spot(chance), spot(chance), kind=chance.choice(["wall", "door"])),
    lambda game, chance: game.gm.do("remove_wall", wall=one(game, Wall, chance)),
    lambda game, chance: game.region(cell(chance), cell(chance), on_sight=chance.random() < 0.3),
    lambda game, chance: game.gm.do(
        "reveal_region", region=one(game, Region, chance), seats=some_players(game, chance)
    ),
    lambda game, chance: game.gm.do("hide_region", region=one(game, Region, chance), seats=some_players(game, chance)),
    lambda game, chance: game.gm.do("edit_table", shared_sight=chance.random() < 0.5),
    lambda game, chance: game.gm.do("edit_scene", fog=chance.choice(["sight", "manual"])),
    lambda game, chance: game.gm.do("edit_scene", lighting=chance.choice(["bright", "dark", "pitch"])),
    lambda game, chance: game.gm.do(
        "edit_seat", seat=chance.choice(game.players).id, side=chance.choice(["party", "team1"])
    ),
    lambda game, chance: game.players.append(game.player("Newcomer", cell(chance))),
    lambda game, chance: len(game.players) > 2 and game.gm.do("remove_seat", seat=game.players.pop().id),
    lambda game, chance: game.history[-1].command == "move_token" and game.gm.do("undo"),
]


def random_game(seed):
    """Yields the game after each action."""
    chance, game = Random(seed), Game(Blueprint(COLUMNS, ROWS))
    for _ in range(10):
        game.wall(spot(chance), [COLUMNS, chance.randrange(ROWS)])
    game.players = [game.player(name, cell(chance)) for name in ("Anna", "Boris", "Vera")]
    for _ in range(30):
        try:
            chance.choice(ACTIONS)(game, chance)
        except Refusal:
            continue
        yield game


def maps(game):
    (scene,) = game.state.every(Scene)
    return {
        viewpoint: explored.explored_map_of(game.state, scene, viewpoint).patches
        for viewpoint in all_viewpoints(game.state)
    }


def each_for_itself(state, scene, updates):
    return [
        Edit(
            explored._kept(state, scene.id, viewpoint.id, chunk), explored._memory(scene.id, viewpoint.id, chunk, patch)
        )
        for viewpoint, patches in updates.items()
        for chunk, patch in patches.items()
    ]


def copies_for(state, player):
    common = (kept for kept in state.every(Memory) if kept.viewpoint == player.side.value)
    return [Edit(None, explored._memory(kept.scene, player.id, kept.chunk, kept.patch)) for kept in common]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_allies_who_share_a_memory_remember_what_each_would_alone(seed, monkeypatch):
    shared = list(map(maps, random_game(seed)))
    monkeypatch.setattr(remembering, "memory_edits", each_for_itself)
    monkeypatch.setattr(explored, "share_with", copies_for)
    assert shared == list(map(maps, random_game(seed)))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_view_patched_from_the_last_is_the_view_made_afresh(seed):
    for game in random_game(seed):
        fresh = replace(game.state, memo=Memo())
        check_caches(game.state, [person.seat for person in (game.gm, game.spectator, *game.players[:2])])
        (scene,) = fresh.every(Scene)
        assert not remembering.remember_visible(
            fresh, scene, [viewpoint for viewpoint in all_viewpoints(fresh) if viewpoint.seat]
        )


def test_a_party_that_keeps_together_stores_its_map_once():
    game = Game(Blueprint(COLUMNS, ROWS))
    game.wall([10, 0], [10, 15])
    anna, boris = game.player("Anna", "A0"), game.player("Boris", "B0")
    anna.move("M18")
    assert boris.knows("M0")
    assert {(kept.viewpoint, kept.shared_with) for kept in game.state.every(Memory)} == {("party", (anna.id, boris.id))}


@pytest.mark.parametrize("action", [{"light": 0}, {"hidden": True}, {"to": "AA15"}], ids=str)
def test_what_an_enemys_torch_showed_is_dark_again_without_it(action):
    game = Game(Blueprint(COLUMNS, ROWS))
    game.gm.do("edit_scene", lighting="pitch")
    anna, orc = game.player("Anna", "A0"), game.token("Orc", "K0")
    game.token("Ambusher", "K1")
    game.gm.do("edit_tokens", tokens=[orc], light=2)
    assert "Ambusher" in anna.sees
    game.gm.do("move_token" if "to" in action else "edit_tokens", token=orc, tokens=[orc], **action)
    assert "Ambusher" not in anna.sees
