"""Putting tokens down, and giving them fighters."""

import pytest

from app.game.board.entities import Token
from app.game.characters.entities import sheet_of
from app.rules.fighters import FIGHTERS
from app.views.board.selection import token_card
from tests.playing import Game, refused

CAVE = """
########################
#....###################
#....###################
########################
"""


def card_for(person, *tokens):
    return token_card(person.game.state, person.seat, list(tokens))


@pytest.mark.parametrize(("cell", "size", "floor"), [("F1", 1, "E1"), ("X2", 1, "E2"), ("E1", 2, "D1")])
def test_a_token_in_rock_is_pointed_out_and_sent_to_the_nearest_floor(cell, size, floor):
    game = Game(CAVE)
    free, stuck = game.token("Rat", "B1"), game.token("Mole", cell, size=size)
    assert card_for(game.gm, free).in_rock is None
    assert card_for(game.gm, free, stuck).in_rock.id == stuck
    game.gm.do("send_tokens", tokens=[stuck], cell=cell)
    assert (game.cell_of(stuck), card_for(game.gm, stuck).in_rock) == (floor, None)


def test_a_taken_name_is_numbered_on_request():
    game = Game(CAVE)
    tokens = [game.token("Rat", "B1", numbered=numbered) for numbered in (True, True, True, False)]
    assert [game.state.get(Token, token).name for token in tokens] == ["Rat", "Rat 2", "Rat 3", "Rat"]


def test_six_players_get_six_colours():
    game = Game(CAVE)
    players = [game.player("Twin", "B1") for _ in range(6)]
    assert len({game.state.get(Token, player.token).colour for player in players}) == 6


def test_a_player_chooses_a_ready_wild_card_once_and_for_their_own_token():
    game = Game(CAVE)
    anna, boris = game.player("Anna", "B1"), game.player("Boris", "C1")
    assert [card_for(person, anna.token).lacks_sheet for person in (anna, boris, game.gm)] == [True, False, False]
    with refused("not_yours"):
        boris.do("give_sheet", tokens=[anna.token], fighter="Archer")
    with refused("gm_only"):
        anna.do("give_sheet", tokens=[anna.token], fighter="Pit beast")

    anna.do("give_sheet", tokens=[anna.token], fighter="Archer")
    assert sheet_of(game.state, anna.token).gear == FIGHTERS["Archer"].gear
    assert not card_for(anna, anna.token).lacks_sheet
    with refused("sheet_locked"):
        anna.do("give_sheet", tokens=[anna.token], fighter="Duellist")

    game.gm.do("share_sheet", character=anna.token, unlocked=True)
    anna.do("give_sheet", tokens=[anna.token], fighter="Duellist")
    assert sheet_of(game.state, anna.token).gear == FIGHTERS["Duellist"].gear
