"""Tokens arriving in a scene, and what is known of scenes that aren't in play."""

import pytest

from app.game.board.blueprint import Blueprint
from app.grid.cells import parse_cell
from tests.playing import Game, refused


def lair(players=1):
    """The GM is looking at a second scene."""
    game = Game(Blueprint(8, 8))
    party = [game.player(f"Player {row}", f"A{row}") for row in range(players)]
    game.gm.do("add_scene", name="Lair", columns=20, rows=9)
    return game, party


@pytest.mark.parametrize("cell", [None, "J4"])
def test_players_are_not_brought_into_or_past_a_hidden_region(cell):
    game, party = lair(players=6)
    game.region("K0", "K8")
    game.region("L0", "T8")
    game.token("Boss", "S4")
    game.gm.do("bring_players", cell=cell)
    assert all(parse_cell(game.cell_of(player.token)).column < 10 for player in party)
    assert "Boss" not in party[0].sees | game.spectator.sees


def test_a_big_token_with_no_free_place_shares_one_rather_than_overlap_a_hidden_region():
    game, (player,) = lair()
    game.gm.do("edit_tokens", tokens=[player.token], size=2)
    game.region("C0", "T8")
    game.region("A2", "B8")
    game.token("Rat", "A0")
    game.gm.do("bring_players", cell="B1")
    assert game.cell_of(player.token) == "A0"


def test_copies_of_a_token_in_a_hidden_region_stay_inside_it():
    game = Game(Blueprint(20, 9))
    game.region("K0", "T8")
    anna, orc = game.player("Anna", "B4"), game.token("Orc", "K4")
    for _ in range(8):
        game.gm.do("duplicate_tokens", tokens=[orc])
    assert anna.sees == {"Anna"}


def test_an_ally_in_a_scene_being_prepared_maps_nothing():
    game, (player,) = lair()
    guide = game.token("Guide", "B1", side="party")
    game.wall([10, 0], [10, 9])
    game.gm.do("remove_tokens", tokens=[guide])
    game.gm.do("bring_players", cell="B1")
    assert [(one.knows("C1"), one.knows("S4")) for one in (player, game.spectator)] == [(True, False)] * 2


def test_a_player_who_loses_their_token_sees_the_scene_that_their_side_is_in():
    game, (scout, straggler) = lair(players=2)
    game.gm.do("send_tokens", tokens=[scout.token])
    game.gm.do("remove_tokens", tokens=[straggler.token])
    assert straggler.knows("S4")


def test_a_move_is_not_taken_back_in_another_scene():
    game, (player,) = lair()
    game.gm.do("edit_table", take_backs=True)
    player.move("F4")
    game.gm.do("bring_players", cell="F4")
    with refused("no_take_back"):
        player.do("take_back")
