"""Typed attacks that name a Frenzy, a Sweep or a way of firing."""

import pytest

from app.render.language import wordings
from app.turn_text.clauses import MODES
from tests.turn_text.skirmish import Skirmish


def armed(*things, cell="C3"):
    game = Skirmish((("Orc", cell),), fighter="Blank Wild Card")
    game.gm.do("choose_rules", rules="adventure")
    game.gm.do("set_rule", rule="action_cards", value=False)
    for name in ("Frenzy", "Sweep", "Two-Fisted", "Chi", "Double Tap", "Rapid Fire"):
        game.gm.do("set_feature", character=game.anna.token, name=name)
    for hand, name in zip(("main", "off"), things, strict=False):
        game.gm.do("set_item", character=game.anna.token, name=name)
        game.gm.do("set_hands", character=game.anna.token, item=name, hand=hand)
    return game


@pytest.mark.parametrize("detail", MODES)
def test_each_kind_of_attack_is_read_as_completion_words_it(detail):
    weapon = {"both_barrels": "Двустволка", "slug": "Shotgun", "frenzy": "Club", "sweep": "Club"}.get(detail.code)
    is_melee = detail.code in ("frenzy", "sweep", "chi")
    game = armed(*([] if detail.code == "chi" else [weapon or "Assault rifle"]), cell="C3" if is_melee else "H3")
    for language, verb in (("en", "attack"), ("ru", "атакую")):
        line = game.read(f"{verb} Orc {wordings(language, detail.value)[0]}", language=language)
        assert (line.problem, [step.mode for step in line.command.steps]) == (None, [MODES[detail]])


def test_a_two_fisted_pair_of_attacks_is_declared_as_one():
    game = armed("Club", "Dagger")
    game.gm.do("set_orders", character=game.anna.token, reroll="save", react="save")
    game.gm.do("set_trait", character=game.foes[0], name="Fighting", sides=12)
    game.dice(2, 2, 2, 2)
    game.type("strike Orc desperately, strike Orc with the off hand")
    rolls = [line.report for line in game.anna.view.log if line.report and line.report.roll]
    assert ([(one.term, one.roll.total) for one in rolls], game.turn.declared) == (
        [("Club", 7), ("Dagger", 3)],
        ("attack",),
    )
