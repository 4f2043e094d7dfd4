"""The numbers in the names that players read say nothing about tokens that they haven't seen."""

from random import Random

import pytest

from app.engine.log import LogLine
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Token
from app.game.characters.entities import Character
from tests.playing import Game


def hall():
    """Anna sees the columns up to J, and a wall hides the rest."""
    game = Game(Blueprint(20, 9))
    game.wall([10, 0], [10, 9])
    return game, game.player("Anna", "A0")


def orc(game, cell, **fields):
    return game.token("Orc", cell, numbered=True, **fields)


def names(game, *tokens):
    return [game.state.get(Token, token).name for token in tokens]


def test_a_visible_orc_after_three_hidden_ones_is_just_orc():
    game, anna = hall()
    hidden = [orc(game, f"C{row}", hidden=True, fighter="Archer") for row in range(3)]
    assert names(game, *hidden) == ["Orc", "Orc 2", "Orc 3"]
    orc(game, "D4")
    assert anna.sees == game.spectator.sees == {"Anna", "Orc"}
    assert names(game, *hidden) == ["Orc 4", "Orc 2", "Orc 3"]
    assert game.state.get(Character, hidden[0]).name == "Orc 4"
    game.gm.do("edit_tokens", tokens=[hidden[2]], hidden=False)
    assert anna.sees == {"Anna", "Orc", "Orc 2"}
    game.gm.do("undo")
    assert names(game, *hidden) == ["Orc 4", "Orc 2", "Orc 3"]


def test_a_name_that_the_gm_typed_stays():
    game, anna = hall()
    typed, renamed = game.token("Guard 7", "M1"), orc(game, "M2")
    game.gm.do("edit_tokens", tokens=[renamed], name="Orc 9")
    game.gm.do("shift_tokens", tokens=[typed, renamed], columns=-8, rows=0)
    assert anna.sees == {"Anna", "Guard 7", "Orc 9"}


def test_a_token_whose_name_is_unknown_takes_no_number():
    game, anna = hall()
    stranger = orc(game, "C1", hidden=True)
    game.gm.do("edit_tokens", tokens=[stranger], hidden=False, name_known=False)
    orc(game, "C2")
    assert anna.sees == {"Anna", None, "Orc"}


def test_the_log_names_a_token_as_it_was_first_seen():
    game, anna = hall()
    last = [orc(game, f"M{row}") for row in range(3)][-1]
    game.gm.do("start_fight")
    game.gm.do("move_token", token=last, to="C3", place=True)
    told = [line.report for line in game.state.every(LogLine) if line.report]
    assert anna.sees == {"Anna", "Orc"}
    assert {one.name for report in told for one in (report.actor, report.other) if one} <= {"Anna", "Orc"}
    assert "Orc 3" not in repr(anna.view)


def test_a_token_seen_only_in_passing_is_numbered():
    game = Game(Blueprint(20, 9))
    game.wall([10, 0], [10, 4])
    game.wall([10, 5], [10, 9])
    game.player("Anna", "A4")
    last = [orc(game, f"{column}0") for column in "LMN"][-1]
    game.gm.do("move_token", token=last, to="N8")
    assert names(game, last) == ["Orc"]


def play_in_secret(game, secret, secrets):
    for _ in range(secret.randrange(3)):
        match secret.randrange(4) if secrets else 0:
            case 0:
                secrets.append(orc(game, "R4", hidden=secret.random() < 0.5))
            case 1:
                secrets += game.gm.do("duplicate_tokens", tokens=[secret.choice(secrets)])["tokens"]
            case 2:
                game.gm.do("remove_tokens", tokens=[secrets.pop(secret.randrange(len(secrets)))])
            case 3:
                secrets.append(game.token(secret.choice(["Orc", "Orc 2", "Orc 5"]), "J8", hidden=True))


def what_anna_reads(seed, secret_seed):
    game, anna = hall()
    chance, secret = Random(seed), Random(secret_seed)
    free = [f"{column}{row}" for column in "BDFH" for row in range(9)]
    chance.shuffle(free)
    waiting, shown, secrets, read = [], [], [], []
    for _ in range(25):
        play_in_secret(game, secret, secrets)
        match chance.randrange(6) if waiting and shown else chance.randrange(2):
            case 0:
                shown.append(orc(game, free.pop()))
            case 1:
                waiting.append(orc(game, free.pop(), hidden=True))
            case 2:
                game.gm.do("edit_tokens", tokens=waiting[-2:], hidden=False)
                del waiting[-2:]
            case 3:
                (kept,) = game.gm.do("keep_tokens", tokens=[chance.choice(waiting)])["characters"]
                waiting.append(game.gm.do("place_kept", kept=kept, cell=free.pop())["token"])
            case 4:
                game.gm.do("duplicate_tokens", tokens=[chance.choice(shown)])
            case 5:
                # Out of sight, and in one game of the two also off the board.
                game.gm.do("move_token", token=(gone := shown.pop()), to="R0", place=True)
                if secret.random() < 0.5:
                    game.gm.do("remove_tokens", tokens=[gone])
        read.append([token.face.name for token in sorted(anna.view.tokens, key=lambda token: token.id)])
        assert len(set(read[-1])) == len(read[-1])
    return read


@pytest.mark.parametrize("seed", range(6))
def test_games_that_differ_only_in_unseen_orcs_show_the_same_names(seed):
    one, other = (what_anna_reads(seed, 2 * seed + twin) for twin in (100, 101))
    assert one == other
    assert len(one[-1]) > 3


@pytest.mark.parametrize(("gone", "read"), [(1, ["Wolf 1", "Wolf 2"]), (2, ["Wolf"])])
def test_an_expeditions_enemies_leave_no_gap_for_those_that_went_elsewhere(gone, read):
    game = Game(Blueprint(4, 4))
    floor = game.gm.do("start_expedition")["floor"]
    gate, den = (game.gm.do("add_area", floor=floor, name=name)["area"] for name in ("Gate", "Den"))
    wolves = game.gm.do("add_foe", area=gate, name="Wolf", sheet="Archer", count=3)["foes"]
    for wolf in wolves[:gone]:
        game.gm.do("edit_foe", foe=wolf, area=den)
    game.gm.do("add_explorer", name="Vera", area=gate, sheet="Archer")
    assert [game.state.get(Character, wolf).name for wolf in wolves[gone:]] == read
