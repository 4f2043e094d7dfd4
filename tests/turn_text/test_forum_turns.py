"""Turns as forum players phrase them. Each is read as it was meant or gets an error, and never another reading."""

from functools import cache
from pathlib import Path

import pytest

from app.game.board.blueprint import Blueprint
from app.grid.cells import Square, distance, parse_cell
from app.turn_text.words import Verb
from tests.turn_text.skirmish import Skirmish

NAMES = {"Anna": "Лучница", "Boris": "Борис", "Orc": "Орк", "Goblin": "Гоблин", "Wolf": "Волк"}
START = "E10"
POSITIONS = {
    "far": {"Boris": "E13", "Orc": "K10"},
    "near": {"Boris": "E13", "Orc": "F10"},
    "crowd": {"Boris": "E13", "Orc": "K10", "Goblin": "H7", "Wolf": "M15"},
    "mage": {"Boris": "E13", "Orc": "K10"},
}
"""Boris is an ally. Anna holds a bow and carries daggers, but holds a sword when the Orc is near."""
_CODES = {"hit": "strike", "end": "end_turn"}
_DETAILS = {"unarmed": "bare"}


@cache
def position(name, language):
    def called(name):
        return NAMES[name] if language == "ru" else name

    game = Skirmish([], ground=Blueprint(20, 20), fighting=False, hero=(called("Anna"), START))
    own = {"character": game.anna.token}
    for other, cell in POSITIONS[name].items():
        game.token(called(other), cell, side="party" if other == "Boris" else "hostile")
    if name == "near":
        game.gm.do("set_item", name="Short sword", **own)
        game.gm.do("set_hands", item="Short sword", **own)
    if name == "mage":
        game.gm.do("set_feature", name="Arcane Background (Magic)", **own)
        game.gm.do("set_trait", name="Spellcasting", sides=8, **own)
        for power in ("Bolt", "Armor"):
            game.gm.do("set_power", name=power, **own)
    game.gm.do("start_fight")
    while game.gm.view.turn.face.id != game.anna.token:
        game.gm.do("end_turn", token=game.gm.view.turn.face.id)
    return game


def gap(one, other):
    return distance(Square(one), Square(other))


def is_step(step, meant, here, cells):
    """`away Orc 2` is two cells further from the Orc; `behind` is an ally's safe side, or an enemy's far one."""
    verb, *words = meant.split()
    if verb in ("away", "beside", "behind"):
        if step.verb is not Verb.MOVE:
            return False
        other = cells[words[0]]
        if verb == "away":
            gained = gap(step.cell, other) - gap(here, other)
            return gained == int(words[1]) if words[1:] else gained >= 3
        front = cells["Orc"] if words[0] == "Boris" else here
        return gap(step.cell, other) == 0 and (verb == "beside" or gap(step.cell, front) > gap(other, front))
    if verb == "move":
        return step.verb is Verb.MOVE and step.cell.name == words[0] and not step.command.via
    done = {"attack": "shoot" if step.term == "Bow" else "strike"}.get(step.verb.code, step.verb.code)
    if verb in ("cast", "draw", "stow") and words.pop(0) != step.term:
        return False
    if words and (step.cell or here) != {**cells, "Anna": here}[words.pop(0)]:
        return False
    details = {detail.code for detail in step.details} - {"self"}
    return done == _CODES.get(verb, verb) and details == {_DETAILS.get(word, word) for word in words}


def verdict(language, place, text, meant):
    line = position(place, language).read(text, language=language)
    if line.problem:
        return "error"
    here, cells = parse_cell(START), {name: parse_cell(cell) for name, cell in POSITIONS[place].items()}
    if meant == "?" or len(line.steps) != len(meant.split(";")):
        return "wrong"
    for step, one in zip(line.steps, meant.split(";"), strict=True):
        if not is_step(step, one, here, cells):
            return "wrong"
        here = step.cell if step.verb is Verb.MOVE else here
    return "right"


def turns(name):
    """A turn whose steps are `?` can't be told, and should get an error. It counts as not read."""
    text = (Path(__file__).parent / "forum_turns" / f"{name}.txt").read_text(encoding="utf-8")
    return [line.split(" | ") for line in text.splitlines() if not line.startswith("#")]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_nine_turns_in_ten_are_read_and_none_is_misread(language):
    verdicts = {text: verdict(language, place, text, meant) for place, text, meant in turns(language)}
    assert [text for text, one in verdicts.items() if one == "wrong"] == []
    assert list(verdicts.values()).count("right") >= 0.9 * len(verdicts)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_none_of_the_later_turns_is_misread(language):
    later = turns(f"{language}_fresh")
    assert [text for place, text, meant in later if verdict(language, place, text, meant) == "wrong"] == []


def read(place, text):
    return position(place, "en" if text.isascii() else "ru").read(text)


@pytest.mark.parametrize(
    ("place", "text", "cell"),
    [
        ("far", "I move 3 back", "B10"),
        ("far", "I move 2 up and left", "C8"),
        ("far", "I move to the orc's right, run", "L10"),
        ("far", "иду левее Бориса", "D13"),
        ("far", "I go around Boris", "D14"),
        ("far", "I move 2 left of Boris", "C13"),
        ("far", "иду от Бориса на 2 клетки вверх", "E8"),
        ("crowd", "отхожу от гоблина к Борису", "E12"),
        ("crowd", "I move towards the wolf", "J13"),
        ("crowd", "I move to the nearest enemy and taunt him", "H7"),
        ("crowd", "подхожу и бью гоблина", "H7"),
    ],
)
def test_where_the_last_step_ends(place, text, cell):
    line = read(place, text)
    assert (line.problem, line.steps[-1].cell.name) == (None, cell)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("иду на 3 клетки", "which_way", "иду на 3 клетки"),
        ("I go north", "how_far", "go north"),
        ("move up 2 and left", "how_far", "move up 2 and left"),
        ("иду на 3 метра влево", "in_cells", "3 метра"),
        ("move 0 north", "bad_distance", "0"),
        ("move 20 west", "off_the_edge", "move 20 west"),
        ("move from A1 to C10", "not_from_there", "A1"),
        ("Борис атакует", "not_the_actor", "Борис"),
        ("стреляю в орка, и орк падает", "not_the_actor", "орк"),
        ("I shoot the orc. He falls prone.", "spare_word", "He"),
        ("I go to Boris and shoot him", "who_is_meant", "him"),
        ("I shoot Borsi", "no_name", "Borsi"),
        ("стреляю в дверь", "whom", "стреляю в дверь"),
        ("отхожу к двери", "where", "отхожу к двери"),
        ("I run to the door", "where", "run to the door"),
        ("бросаю лук", "whom", "бросаю лук"),
        ("стреляю не в орка", "negation", "не"),
        ("I will not shoot", "nothing_done", ""),
        ("I shoot or I run", "condition", "or"),
        ("I shoot the orc after moving to C10", "order", "after"),
        ("стреляю в орка, отойдя на с10", "order", "отойдя"),
        ("Disarming him, I move to C10", "no_verb", "Disarming"),
    ],
)
def test_a_turn_that_could_be_misread_gets_an_error_that_names_the_cause(text, code, words):
    line = read("far", text)
    assert (line.problem.reason.code, text[line.span.start : line.span.end], line.command) == (code, words, None)


def test_a_move_with_no_direction_is_offered_one():
    line = position("far", "ru").read("иду на 2 клетки", language="ru")
    cells = [read("far", line.completed(one)).steps[0].cell.name for one in line.suggestions]
    assert cells == ["E8", "E12", "C10", "G10"]


def test_moving_away_warns_of_the_free_attack_and_is_made():
    game = Skirmish([("Orc", "A3")])
    (step,) = game.read("I back away from the orc").steps
    assert (step.cell.name, [one.reason.code for one in step.warnings]) == ("H3", ["provokes"])
    game = Skirmish([("Orc", "A0")], fighting=False)
    game.type("I step back")
    assert game.cell_of(game.anna.token) in ("B4", "C4")


def test_a_step_back_is_found_between_enemies_who_stand_diagonally():
    game = Skirmish([("Orc", "F0"), ("Rat", "F6")], hero=("Anna", "D3"))
    assert game.read("step back").steps[0].cell.name == "C3"


def test_someone_in_a_corner_is_told_that_there_is_no_room():
    game = Skirmish([("Orc", "B1"), ("Rat", "A1"), ("Wolf", "B0")], hero=("Anna", "A0"))
    assert game.read("retreat").problem.reason.code == "no_room"


def test_a_leading_name_says_which_of_the_gm_s_tokens_acts():
    game = Skirmish([("Orc", "H3"), ("Rat", "H6")], fighting=False)
    assert game.read("The rat moves 2 north", game.gm, selected=game.foes[0]).actor.name == "Rat"
    assert game.read("орка бью", game.gm, selected=game.foes[1]).actor.name == "Rat"
