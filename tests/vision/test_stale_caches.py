"""The games' comparison of cached with fresh views notices a cache that overlooks something that it read."""

import pytest

from app.engine import state_cache
from app.engine.draft import Draft
from app.engine.log import LogLine
from app.engine.seats import Seat
from app.engine.settings import Settings
from app.engine.state import Edit
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Light, Region, Token, Wall
from app.game.characters.entities import Character
from app.game.combat.entities import Hiding
from app.game.combat.hiding import recheck_hiding
from app.grid.cells import Cell
from app.live.audience import audience_for
from app.render import screen
from app.views import parts
from tests.caching import check_caches, check_screen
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


@pytest.mark.parametrize(
    ("overlooked", "change"),
    [
        ("fields_read", lambda game: game.gm.do("edit_scene", name="Cellar")),
        ("lookups", lambda game: game.gm.do("move_token", token=game.anna.token, to="T11", place=True)),
    ],
    ids=["a field", "a token"],
)
def test_a_part_that_overlooks_what_it_read_of_the_knowledge_is_caught(overlooked, change, monkeypatch):
    def play():
        """Anna may read the sheet of her rival for as long as she sees him."""
        game = Game(Blueprint(20, 12))
        game.wall([15, 0], [15, 12])
        game.anna = game.player("Anna", "A0")
        game.player("Boris", "K0", side="team2", fighter="Archer")
        check_caches(game.state, [game.anna.seat])
        change(game)
        check_caches(game.state, [game.anna.seat])

    play()
    work_out = parts.Parts._work_out

    def forgetful(*arguments, **options):
        return work_out(*arguments, **options)._replace(**{overlooked: ()})

    monkeypatch.setattr(parts.Parts, "_work_out", forgetful)
    with pytest.raises(AssertionError, match="stale for Anna"):
        play()


def test_a_section_that_overlooks_a_field_of_the_view_is_caught():
    game = Game(Blueprint(8, 8))
    sound, faulty = (audience_for(screen.Reader("en", "place"), game.state, game.gm.seat) for _ in range(2))
    faulty._inputs._readers["header"] = 0
    game.gm.do("edit_table", name="Renamed")
    for audience in (sound, faulty):
        audience.advance(game.state, game.history[-1])
    check_screen(sound)
    with pytest.raises(AssertionError, match="a section is stale"):
        check_screen(faulty)


def test_upkeep_that_is_skipped_while_it_has_work_is_caught(monkeypatch):
    close = state_cache.RecordingState.close
    monkeypatch.setattr(
        state_cache.RecordingState, "close", lambda self: tuple(read for read in close(self) if Hiding not in read[1])
    )
    game = Game(Blueprint(20, 12))
    game.anna, game.boris = game.player("Anna", "A0"), game.player("Boris", "K0", side="team2")
    recheck_hiding(Draft(game.state, game.gm.seat, game.dependencies))
    hide(game)
    with pytest.raises(AssertionError, match="recheck_hiding is skipped"):
        check_caches(game.state, [])
