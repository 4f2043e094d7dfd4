"""Undo says what it takes back, asks before it surprises anyone, and tells those affected."""

from dataclasses import replace

import pytest

from app.engine.log import Event
from app.engine.state import UndoCursor
from tests.playing import Game, refused

HALL = "#########\n#.......#\n#.......#\n#.......#\n#########"


@pytest.fixture
def game():
    game = Game(HALL)
    game.anna, game.boris = game.player("Anna", "B1"), game.player("Boris", "B3")
    return game


def notices(person):
    return [line.report and line.report.term for line in person.view.log if line.event is Event.UNDONE]


def test_undo_and_redo_name_their_steps_all_the_way_back_and_forth(game):
    game.token("Orc", "F2")
    game.anna.move("C1")
    move, placing = ("moving a token", "Anna", "Anna"), ("placing a token", "Orc", None)
    assert game.gm.view.history.to_undo[1:] == move
    game.gm.do("undo")
    assert (game.gm.view.history.to_undo[1:], game.gm.view.history.to_redo[1:]) == (placing, move)
    game.gm.do("undo")
    game.gm.do("redo")
    assert (game.gm.view.history.to_undo[1:], game.gm.view.history.to_redo[1:]) == (placing, move)
    assert game.anna.view.history[2:] == game.spectator.view.history[2:] == (None, None)


def test_a_gm_is_asked_before_reversing_someone_elses_step_or_one_in_another_scene(game):
    game.token("Orc", "F2")
    game.gm.do("undo", confirmed=False)
    game.gm.do("redo", confirmed=False)
    game.anna.move("C1")
    with refused("not_your_step"):
        game.gm.do("undo", confirmed=False)
    first = game.state.settings.scene
    game.gm.do("add_scene", name="Cellar", columns=5, rows=5)
    game.gm.do("add_light", at=[2, 2])
    game.anna.move("D1")
    with refused("not_your_step_elsewhere"):
        game.gm.do("undo", confirmed=False)
    game.gm.do("undo")
    with refused("not_your_step_elsewhere"):
        game.gm.do("redo", confirmed=False)
    game.gm.do("open_scene", scene=first)
    with refused("step_elsewhere"):
        game.gm.do("undo", confirmed=False)


def test_an_undo_meant_for_one_step_never_takes_another(game):
    game.token("Orc", "F2")
    shown = game.gm.view.history.to_undo.id
    game.anna.move("C1")
    with refused("another_step"):
        game.gm.do("undo", step=shown)
    game.gm.do("undo")
    assert game.gm.do("undo", step=shown) == {"undone": "add_token"}


def test_a_player_is_told_which_of_their_steps_was_undone_and_redone(game):
    game.anna.move("C1")
    game.gm.do("undo")
    game.gm.do("redo")
    assert (notices(game.anna), notices(game.boris)) == (["moving a token"] * 2, [])


def test_a_player_whose_token_is_put_back_is_told_only_that_something_was_undone(game):
    game.gm.do("move_token", token=game.anna.token, to="C1")
    game.gm.do("undo")
    assert (notices(game.anna), notices(game.boris)) == ([None], [])


def test_undoing_and_redoing_a_secret_shows_players_nothing(game):
    before = game.anna.view
    game.token("Orc", "F2", hidden=True)
    for kind in ("undo", "redo"):
        game.gm.do(kind)
        assert game.anna.view == before


def test_a_step_from_before_summaries_were_kept_is_still_named_and_asked_about(game):
    game.anna.move("C1")
    game.state = replace(game.state, cursor=UndoCursor(game.state.cursor.undo))
    with refused("not_your_step"):
        game.gm.do("undo", confirmed=False)
    game.gm.do("undo")
    assert game.gm.view.history.to_redo.label == "moving a token"
