"""A table from before a ruling changed keeps the one that it was played under."""

from dataclasses import replace

import pytest

from app.engine.codec import load_change
from app.engine.state import State
from app.engine.upgrades import upgraded
from app.game.characters.entities import house_of
from app.game.upgrades import UPGRADES
from app.rules.house import EARLIER_ARENA
from tests.playing import Game
from tests.released.test_games import MANIFEST, lines_of, open_game, stored


def houses_of(game):
    """After each change."""
    state = State()
    for line in upgraded((line.encode() for line in lines_of(game)), UPGRADES):
        state = state.edited(load_change(line).edits)
        yield house_of(state)


@pytest.mark.parametrize("game", MANIFEST["games"])
def test_an_old_table_has_the_earlier_rulings_throughout_and_its_own_settings(game):
    houses = list(houses_of(game))
    assert houses[0] == EARLIER_ARENA
    assert {(house.hiding_helps_wills, house.instinct_foils_searches) for house in houses} == {(False, False)}
    for rules in stored(game, "HouseRules"):
        assert {name: getattr(houses[-1], name) for name in rules["house"]} == rules["house"]


@pytest.mark.parametrize("game", MANIFEST["games"])
def test_an_old_expedition_has_the_survival_ruleset(game):
    assert list(houses_of(game))[-1].ruleset == ("survival" if stored(game, "Expedition") else "arena")


def test_a_new_table_has_today_s_rulings():
    assert house_of(Game(".").state) == replace(EARLIER_ARENA, hiding_helps_wills=True, instinct_foils_searches=True)


def test_an_old_table_that_changed_no_rule_is_not_warned_that_an_expedition_replaces_them(server):
    gm = open_game(server, "typed-turns", 1)
    assert "floor" in gm.do("start_expedition", confirmed=False)
