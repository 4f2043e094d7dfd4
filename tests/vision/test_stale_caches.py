"""The games' comparison of cached with fresh views notices a cache that overlooks something that it read."""

import pytest

from app.engine import state_cache
from app.engine.log import LogLine
from app.engine.seats import Seat
from app.engine.settings import Settings
from app.engine.state import Edit
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Light, Region, Token, Wall
from app.game.characters.entities import Character
from app.game.combat.entities import Hiding
from app.grid.cells import Cell
from tests.caching import check_caches
from tests.playing import Game


def hide(game):
    scene = game.gm.view.frame.scene
    hiding = Hiding(id=game.boris.token, scene=scene, total=9, last_seen=Cell(10, 0), seen_by=())
    game.state = game.state.edited([Edit(None, hiding)])


CHANGES = {
    Hiding: hide,
    Wall: lambda game: game.wall([5, 0], [5, 12]),
    Light: lambda game: game.gm.do("add_light", at=[3, 8], radius=2),
    Region: lambda game: game.region("H0", "M5"),
    Token: lambda game: game.gm.do("edit_tokens", tokens=[game.boris.token], light=0),
    Settings: lambda game: game.gm.do("edit_table", shared_sight=False),
    Seat: lambda game: game.player("Newcomer"),
    Character: lambda game: game.gm.do("edit_sheet", character=game.anna.token, wounds=1),
    LogLine: lambda game: game.anna.do("say", text="Hello"),
}


def play_and_check(change):
    """In the dark, where Anna's rival carries a torch."""
    game = Game(Blueprint(20, 12))
    game.gm.do("edit_scene", lighting="pitch")
    game.anna, game.boris = game.player("Anna", "A0"), game.player("Boris", "K0", side="team2")
    game.player("Vera", "A11")
    game.gm.do("edit_tokens", tokens=[game.boris.token], light=2)
    check_caches(game.state, [game.anna.seat])
    change(game)
    check_caches(game.state, [game.anna.seat])


@pytest.mark.parametrize("kind", CHANGES, ids=lambda kind: kind.__name__)
def test_a_cache_that_overlooks_one_kind_of_entity_is_caught(kind, monkeypatch):
    play_and_check(CHANGES[kind])
    close = state_cache.RecordingState.close
    monkeypatch.setattr(
        state_cache.RecordingState, "close", lambda self: tuple(read for read in close(self) if kind not in read[1])
    )
    with pytest.raises(AssertionError, match="stale for Anna"):
        play_and_check(CHANGES[kind])
