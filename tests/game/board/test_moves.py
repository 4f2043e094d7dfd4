import pytest

from app.game.board.blueprint import Blueprint
from app.views.whole import cue_of
from app.vision import remembering
from tests.playing import Game, refused

CORRIDOR = """
#########
#.......#
#########
"""
SIDE_ROOM = """
###########
#.........#
#####.#####
#####.#####
#####.#####
#####.#####
###########
"""
TWO_ROOMS = """
#########
#...#...#
#...+...#
#...#...#
#########
"""


def test_a_player_moves_only_their_own_token():
    game = Game(CORRIDOR)
    anna, orc = game.player("Anna", "B1"), game.token("Orc", "H1")
    assert anna.move("d1") == {"cell": "D1", "cost": 2, "stopped": False}
    with refused("not_yours"):
        anna.do("move_token", token=orc, to="G1")
    with refused("watching_only"):
        game.spectator.do("move_token", token=anna.token, to="C1")


def test_a_token_passes_allies_but_not_enemies_and_ends_on_a_free_cell():
    game = Game(CORRIDOR)
    anna = game.player("Anna", "B1")
    game.player("Boris", "C1")
    game.token("Orc", "F1")
    with refused("occupied"):
        anna.move("C1")
    with refused("no_way"):
        anna.move("G1")
    assert anna.move("E1")["cost"] == 3


@pytest.mark.parametrize("obstacle", ["hidden enemy", "hidden region"])
def test_a_stopped_move_gets_one_answer_whatever_stopped_it(obstacle):
    game = Game(CORRIDOR)
    anna = game.player("Anna", "B1")
    game.token("Lurker", "E1", hidden=True) if obstacle == "hidden enemy" else game.region("E1", "H1")
    assert anna.move("G1") == {"cell": "D1", "cost": 2, "stopped": True}


def test_a_stopped_move_does_not_end_on_an_ally():
    game = Game(CORRIDOR)
    anna = game.player("Anna", "B1")
    game.player("Boris", "D1")
    game.token("Lurker", "E1", hidden=True)
    assert anna.move("G1")["cell"] == "C1"


def test_sight_is_gathered_along_the_whole_way():
    anna = Game(SIDE_ROOM).player("Anna", "B1")
    assert not anna.knows("F5")
    anna.move("J1")
    assert anna.knows("F5")
    assert not anna.has_in_view("F5")


def test_others_see_only_the_part_of_a_move_that_they_could_see():
    game = Game(SIDE_ROOM)
    anna, orc = game.player("Anna", "F5"), game.token("Orc", "B1")
    game.gm.do("move_token", token=orc, to="J1")
    glide = cue_of(game.state, game.history[-1], anna.seat)
    assert [[cell.name for cell in run] for run in glide.runs] == [["E1", "F1", "G1"]]
    assert glide.token.cell.name == "G1"
    assert anna.sees == {"Anna"}


def test_the_gm_may_put_any_token_anywhere_and_it_sees_nothing_on_the_way():
    game = Game(SIDE_ROOM)
    anna = game.player("Anna", "B1")
    game.gm.do("move_token", token=anna.token, to="J1", place=True)
    assert not anna.knows("F5")
    assert game.gm.do("move_token", token=anna.token, to="A6")["cell"] == "A6"
    with refused("off_board"):
        game.gm.do("move_token", token=anna.token, to="Z1")


def test_a_key_press_is_one_step_or_none():
    game = Game("...\n...")
    game.wall([1, 0], [1, 1])
    with refused("no_way"):
        game.player("Anna", "A0").move("B0", one_step=True)


def test_a_door_is_opened_from_beside_it_unless_locked():
    game = Game(TWO_ROOMS)
    anna = game.player("Anna", "B2")
    game.token("Orc", "H2")
    door = anna.view.doors[0].id
    with refused("door_too_far"):
        anna.do("set_door", door=door, open=True)
    with refused("no_way"):
        anna.move("G2")
    anna.move("E2")
    game.gm.do("edit_wall", wall=door, locked=True)
    assert not anna.view.doors[0].locked
    with refused("door_locked"):
        anna.do("set_door", door=door, open=True)
    game.gm.do("edit_wall", wall=door, locked=False)
    anna.do("set_door", door=door, open=True)
    assert anna.sees == {"Anna", "Orc"}
    assert anna.move("G2")["cost"] == 2


def test_a_secret_door_is_refused_as_if_it_were_not_there():
    game = Game(TWO_ROOMS)
    anna, door = game.player("Anna", "E2"), game.gm.view.doors[0].id
    game.gm.do("edit_wall", wall=door, kind="secret")
    assert anna.view.doors == ()
    with refused("not_found"):
        anna.do("set_door", door=door, open=True)


def test_a_paused_board_stops_players_but_not_their_chat_or_the_gm():
    game = Game(CORRIDOR)
    anna = game.player("Anna", "B1")
    game.gm.do("edit_table", paused=True)
    with refused("paused"):
        anna.move("C1")
    anna.do("say", text="Wait")
    assert game.gm.do("move_token", token=anna.token, to="C1")["cell"] == "C1"


def test_a_move_is_taken_back_only_if_allowed_and_it_showed_nothing_new():
    game = Game(SIDE_ROOM)
    anna = game.player("Anna", "B1")
    anna.move("J1")
    anna.move("B1")
    with refused("no_take_back"):
        anna.do("take_back")
    game.gm.do("edit_table", take_backs=True)
    anna.move("F1")
    assert anna.do("take_back")["cell"] == "B1"
    with refused("no_take_back"):
        anna.do("take_back")

    game.token("Orc", "F5")
    anna.move("J1")
    assert not anna.view.history.can_undo
    game.gm.do("reset_fog")
    anna.move("I1")
    with refused("no_take_back"):
        anna.do("take_back")


def test_a_walk_over_open_ground_lays_nothing_new_over_what_is_remembered(monkeypatch):
    game = Game(Blueprint(60, 60))
    anna, laid = game.player("Anna", "A0"), []
    monkeypatch.setattr(remembering, "remember", lambda *arguments: laid.append(arguments) or [])
    assert anna.move("BH59")["cell"] == "BH59"
    assert len(laid) <= 2
