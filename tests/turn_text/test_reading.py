import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine import limits
from app.render.environment import macro
from app.render.language import LANGUAGES, wordings
from app.resources import TEMPLATES
from app.turn_text.clauses import ReadingProblem
from app.turn_text.names import match_name, words_of
from app.turn_text.words import DETAILS, VERBS, Detail, Verb
from tests.playing import refused
from tests.turn_text.skirmish import Skirmish

CROWD = (
    ("Орк", "H3"),
    ("Rat 1", "C6"),
    ("Rat 2", "D6"),
    ("Гоблин-шаман", "G7"),
    ("Старая ведьма", "J1"),
    ("Runner", "K5"),
    ("Wolf", "M2"),
    ("Wolf", "M8"),
)


@pytest.fixture(scope="module")
def crowd():
    """Reading changes nothing, so the tests share it."""
    return Skirmish(CROWD)


def gist(line):
    assert line.problem is None, line.problem.reason
    return " ".join(step.verb.code + (f":{step.cell.name}" if step.cell else "") for step in line.steps)


def pointed_at(line):
    assert line.command is None
    return line.problem.reason.code, line.text[line.span.start : line.span.end]


@pytest.mark.parametrize(
    "text",
    [
        "move C4, shoot Orc",
        "MOVE TO c4; SHOOT AT THE ORC.",
        "I go to C 4 and then fire at Orc with my bow",
        "иду на с4, стреляю в орка",
        "Иду на C4 и стреляю по орку из лука!",
        "\ufeff  иду на С4\r\n\r\nстреляю в opкa ",
        "шаг на с4 выстрел в о\u0301рка",
        "move с4, shoot H3",
    ],
)
def test_one_turn_in_many_spellings_is_one_command(crowd, text):
    line = crowd.read(text)
    assert gist(line) == "move:C4 shoot:H3"
    assert line.command == crowd.read("move C4, shoot Орк").command


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Орк", "орком"),
        ("Стрелок", "стрелка"),
        ("Боец", "бойцу"),
        ("Пёс", "пса"),
        ("Лев", "льва"),
        ("Заяц", "зайца"),
        ("Тень", "тенью"),
        ("Мария", "Марию"),
        ("Андрей", "Андрея"),
        ("Змея", "змею"),
        ("Старая ведьма", "старую ведьму"),
        ("Синий чёрный дракон", "синего черного дракона"),
        ("Часовой", "часовому"),
        ("Чудовище", "чудовища"),
        ("Goblin", "гоблина"),
        ("Anna", "Анну"),
    ],
)
def test_a_name_is_found_in_any_case(name, typed):
    match = match_name(words_of(typed), name)
    assert (-match.minus_words, match.is_partial) == (len(typed.split()), False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("shoot rat 2", "shoot:D6"),
        ("shoot rat2", "shoot:D6"),
        ("стреляю в шамана", "shoot:G7"),
        ("стреляю в гоблина-шамана", "shoot:G7"),
        ("стреляю в старую ведьму", "shoot:J1"),
        ("стреляю в гобл", "shoot:G7"),
        ("shoot Runner", "shoot:K5"),
        ("shoot Runner, run", "shoot:K5 run"),
        ("shoot Wolf at M8", "shoot:M8"),
        ("подхожу к орку, бью орка", "move:G3 strike:H3"),
        ("move C3, run", "run move:C3"),
        ("бегу на е3", "run move:E3"),
        ("draw dagger, throw it at rat 1", "draw throw:C6"),
        ("достаю кинжал, метаю кинжал в rat 1", "draw throw:C6"),
        ("ложусь, стреляю в орка в голову, конец хода", "prone shoot:H3 end_turn"),
        ("drop prone, stand up", "prone stand"),
        ("drop dagger, put away bow, crouch, search", "drop stow crouch search"),
        ("провоцирую орка, запугиваю ведьму", "taunt:H3 intimidate:J1"),
        ("trick Orc with smarts", "trick:H3"),
        ("целюсь в орка", "aim"),
        ("ухожу в глухую оборону", "full_defense"),
        ("defend", "defend"),
        ("other action", "other"),
        ("go on hold", "hold"),
    ],
)
def test_what_is_understood(crowd, text, expected):
    assert gist(crowd.read(text)) == expected


@pytest.mark.parametrize("text", ["move to D3 via B5", "move via B5 to D3", "иду через в5 на d3", "move B5, D3"])
def test_waypoints(crowd, text):
    (move,) = crowd.read(text).command.steps
    assert ([cell.name for cell in move.via], move.to.name) == (["B5"], "D3")


@pytest.mark.parametrize(
    ("text", "wild"),
    [("go to Orc, wild attack Orc", True), ("иду к орку, яростно бью орка", True), ("go to Orc, hit Orc", False)],
)
def test_a_wild_attack(crowd, text, wild):
    assert crowd.read(text).command.steps[1].wild is wild


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("move C4, dance", ("no_verb", "dance")),
        ("move C4, shoot Dragon", ("no_name", "Dragon")),
        ("shoot Orc gently", ("spare_word", "gently")),
        ("shoot rat", ("ambiguous", "rat")),
        ("shoot Wolf", ("ambiguous", "Wolf")),
        ("shoot Wolf at A1", ("not_there", "shoot Wolf at A1")),
        ("иду на ж4", ("bad_cell", "ж4")),
        ("move Z99", ("off_board", "move Z99")),
        ("crouch, move to T9", ("too_far", "move to T9")),
        ("move, shoot Orc", ("where", "move")),
        ("hit Orc", ("out_of_reach", "hit Orc")),
        ("shoot Orc, shoot rat 1", ("weapon_used", "shoot rat 1")),
        ("throw dagger at Orc", ("no_such_weapon", "throw dagger at Orc")),
        ("move C4, shoot Orc, move D4", ("move_is_over", "move D4")),
        ("aim, shoot Orc", ("takes_the_turn", "aim, shoot Orc")),
        ("trick Orc", ("which_trick", "trick Orc")),
        ("end turn, crouch", ("not_last", "crouch")),
        ("soak", ("no_question", "soak")),
        ("hide", ("needs_cover", "hide")),
    ],
)
def test_what_cannot_be_read_or_done_is_pointed_at(crowd, text, fault):
    assert pointed_at(crowd.read(text)) == fault


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("sho", "shoot "),
        ("move C4, стр", "move C4, стреляю "),
        ("shoot ", "shoot Rat 1 "),
        ("shoot Ru", "shoot Runner "),
        ("стреляю в гоб", "стреляю в Гоблин-шаман "),
        ("shoot Wolf, crouch", "shoot Wolf M2, crouch"),
        ("shoot Runer", "shoot Runner "),
        ("draw da", "draw Dagger "),
        ("move C4,", "move C4, move to "),
    ],
)
def test_completion(crowd, text, first):
    line = crowd.read(text)
    assert line.completed(line.suggestions[0]) == first


def test_every_word_that_is_offered_is_understood():
    for language in LANGUAGES:
        for verb in Verb:
            assert VERBS.at(words_of(wordings(language, verb.value)[0]))[0] is verb
        for detail in Detail:
            words = words_of(wordings(language, detail.value)[0])
            assert detail in [found[0] for start in range(3) if (found := DETAILS.at(words[start:]))]


def test_the_penalty_is_shown_and_the_attack_is_worked_out_from_where_the_move_ends():
    game = Skirmish([("Orc", "Q3")])
    assert [(each.label, each.value) for each in game.read("shoot Orc").steps[0].attempt.modifiers] == [
        ("Medium range", -2)
    ]
    line = game.read("run to H3, shoot Orc")
    assert line.penalty == -2
    assert [(each.label, each.value) for each in line.steps[-1].attempt.modifiers] == [("Multi-action", -2)]


def test_outside_a_fight_the_gm_says_who_acts():
    game = Skirmish(fighting=False)
    assert pointed_at(game.read("move C5", game.gm))[0] == "who_acts"
    assert game.read("move C5", game.gm, selected=game.foes[0]).actor.name == "Orc"
    game.type("орк: иду на с5", game.gm)
    assert game.cell_of(game.foes[0]) == "C5"


def test_spectators_and_overlong_lines_are_refused(crowd):
    with refused("watching_only"):
        crowd.read("move C4", crowd.spectator)
    with refused("too_long"):
        crowd.read("a" * (limits.TURN_LENGTH + 1))
    assert pointed_at(crowd.read("crouch stand " * 11))[0] == "too_many"


WORDS = (
    "move run shoot hit throw draw drop open via to wild head Orc rat Wolf 1 C4 с 4 Z9 bow лук орка , : Anna ² ½ İ <b>"
    ' from away back behind him nearest enemy north 2 step and не от за назад клетки stand door after " cast take a'
)


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=8))
def test_any_line_gets_an_answer_that_can_be_shown(crowd, words):
    html = macro("ru", "turn_text/reading.reading")(crowd.read(" ".join(words), language="ru"))
    assert html.count("<b>") == html.count("</b>") - html.count("<b class")


def test_every_example_in_the_manual_is_read():
    table = (
        (TEMPLATES.parent / "docs/by-post.md").read_text(encoding="utf-8").partition("| To |")[2].partition("\n\n")[0]
    )
    game, unread = Skirmish([("Orc", "C3")]), {puzzle.code for puzzle in ReadingProblem} - {"no_question"}
    game.gm.do("set_feature", character=game.anna.token, name="Arcane Background (Magic)")
    for power in ("Bolt", "Armor", "Boost Trait", "Blast", "Light"):
        game.gm.do("set_power", character=game.anna.token, name=power)
    game.gm.do("place_item", cell="B3", name="Spear")
    rows = [(row, example) for row in table.splitlines() for example in re.findall("`(.+?)`", row)]
    lines = [game.read("attack Orc " * ("Say how" in row) + example) for row, example in rows]
    assert len(lines) > 70
    assert [line.text for line in lines if line.problem and line.problem.reason.code in unread] == []
