import pytest

from app.engine import codec
from app.game.board.entities import Token
from tests.turn_text.skirmish import Skirmish


def landing(**options):
    """Anna is between stairs up to an attic and a ladder down to a cellar."""
    game = Skirmish(**options)
    hall = game.gm.view.frame.scene
    for name, cell, kind in (("Attic", "A3", "stairs"), ("Cellar", "C3", "ladder")):
        stairs = game.gm.do("add_stairs", cell=cell, kind=kind, up=name == "Attic")["stairs"]
        game.gm.do("add_scene", name=name)
        game.gm.do("link_stairs", stairs=stairs, cell="E5")
        game.gm.do("open_scene", scene=hall)
    return game


@pytest.fixture(scope="module")
def unchanged():
    return landing()


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, "A3") for text in ("take the stairs", "Go UP the stairs", "go upstairs", "поднимаюсь по лестнице")),
        *((text, "C3") for text in ("climb down the ladder", "take the stairs down", "спускаюсь по лестнице")),
        ("иду по лестнице вниз, конец хода", "C3"),
        ("move to D3, take the ladder", "C3"),
        ("use the ladder", "C3"),
    ],
)
def test_the_words_choose_the_way(unchanged, text, cell):
    line = unchanged.read(text)
    assert [step.cell.name for step in line.steps if step.verb.code == "stairs"] == [cell]
    assert line.command


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("move to B5, take the stairs", "no_stairs_here"),
        ("move to D3, go upstairs", "other_direction"),
        ("take the stairs, shoot Orc", "after_stairs"),
        ("move to B0, move to B2, go downstairs", "too_far"),
    ],
)
def test_what_cannot_be_done_is_named(unchanged, text, problem):
    assert unchanged.read(text).problem.reason.code == problem


def test_a_turn_with_a_question_on_the_way_ends_on_the_other_level():
    game = landing()
    game.dice(2, 2)
    game.type("shoot Orc, move to B4, go downstairs, end turn")
    assert codec.load_change(codec.dump_change(game.history[-1])).edits == game.history[-1].edits
    game.type("accept")
    assert (game.anna.view.header.scene, game.state.get(Token, game.anna.token).cell.name) == ("Cellar", "E5")
    assert game.turn is None
    assert game.history[-1].walk is None
