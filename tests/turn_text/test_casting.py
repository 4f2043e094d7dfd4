import pytest

from app.game.characters.entities import sheet_of
from app.rules.powers.points import points_left
from tests.turn_text.skirmish import Skirmish


def with_powers(foe="Orc", edition="adventure"):
    game = Skirmish([(foe, "F3")], fighting=False)
    game.gm.do("choose_rules", rules=edition)
    game.gm.do("set_rule", rule="action_cards", value=False)
    own = {"character": game.anna.token}
    game.gm.do("set_feature", name="Arcane Background (Magic)", **own)
    game.gm.do("set_trait", name="Spellcasting", sides=8, **own)
    game.gm.do("edit_sheet", bennies=0, **own)
    for power in ("Bolt", "Armor", "Boost/Lower Trait", "Blast", "Teleport", "Light"):
        game.gm.do("set_power", name=power, **own)
    game.gm.do("start_fight")
    return game


@pytest.mark.parametrize(
    ("foe", "text"),
    [
        ("Orc", "cast bolt at Orc"),
        ("Orc", "CAST BOLT F3"),
        ("Орк", "колдую стрелу в орка"),
        ("Орк", "Кастую в орка стрелу"),
    ],
)
def test_a_typed_turn_casts(foe, text):
    game = with_powers(foe)
    game.dice(5, 2, 3, 3)
    game.type(text)
    assert (sheet_of(game.state, game.foes[0]).shaken, points_left(game.sheet)) == (True, 9)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("cast armor", {"power": "Protection"}),
        ("колдую оберег на себя", {"power": "Protection"}),
        ("cast boost Vigor on myself", {"power": "Boost Trait", "trait": "Vigor"}),
        ("колдую усиление силы", {"power": "Boost Trait", "trait": "Strength"}),
        ("cast blast at G3 with large template", {"power": "Blast", "at": (6.5, 3.5), "modifiers": ["Large template"]}),
        ("колдую свет на E3", {"power": "Conjure Light", "at": (4.5, 3.5)}),
        ("колдую тьму на E3", {"power": "Darkness", "at": (4.5, 3.5)}),
        ("cast teleport to K5", {"power": "Teleport", "at": (10.5, 5.5)}),
    ],
)
def test_a_power_takes_a_place_a_trait_or_modifiers(text, fields):
    line = with_powers().read(text)
    assert line.problem is None, line.problem.reason
    assert line.command.steps[0].model_dump(exclude_defaults=True, exclude={"token"}) == fields


@pytest.mark.parametrize(
    ("text", "problem", "offered"),
    [
        ("cast", "which_power", "Bolt"),
        ("cast bolr at Orc", "no_name", "Bolt"),
        ("cast boost", "which_trait", "Agility"),
        ("cast bolt", "no_target", None),
    ],
)
def test_what_is_missing_is_named(text, problem, offered):
    line = with_powers().read(text)
    assert (line.problem.reason.code, line.suggestions[0].words if line.suggestions else None) == (problem, offered)


def test_two_castings_share_the_penalty_and_the_points():
    game = with_powers()
    game.gm.do("set_power_points", character=game.anna.token, left=1)
    first, second = game.read("cast armor, cast bolt at Orc").steps
    assert [line.label for line in first.attempt.modifiers] == ["Multi-action"]
    assert [line.label for line in second.attempt.modifiers] == ["Multi-action", "Missing Power Points"]
