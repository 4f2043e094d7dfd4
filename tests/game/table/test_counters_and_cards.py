from collections import Counter

import pytest

from app.render.prose import line_text
from tests.playing import Game, refused


@pytest.fixture
def game():
    return Game("..\n..")


def log(person):
    return [line_text("en", line) for line in person.view.log]


def test_a_revealed_counter_tells_only_its_present_value(game):
    anna = game.player("Anna")
    alarm = game.gm.do("add_counter", name="Alarm", value=" −1", goal="6", secret=True)["counter"]
    assert game.gm.do("edit_counter", counter=alarm, by=3) == {"value": 2}
    assert anna.view.counters == ()
    game.gm.do("edit_counter", counter=alarm, secret=False)
    game.gm.do("edit_counter", counter=alarm, by=1)
    assert log(anna) == ["Alarm: 2/6", "Alarm: 2/6 → 3/6"]
    game.gm.do("undo")
    assert [(one.name, one.value) for one in game.spectator.view.counters] == [("Alarm", 2)]
    assert game.gm.do("edit_counter", counter=alarm, by=99_999) == {"value": 99_999}


def test_no_card_comes_twice_until_the_deck_runs_out(game):
    drawn = Counter(card for _ in range(12) for card in game.gm.do("draw_card", count=9)["cards"])
    assert drawn.pop("★") == 4
    assert list(drawn.values()) == [2] * 52


def test_shuffling_puts_the_cards_back(game):
    game.gm.do("draw_card", count=10)
    game.gm.do("shuffle_deck")
    assert len({card for _ in range(6) for card in game.gm.do("draw_card", count=9)["cards"]}) == 53


def test_a_secret_card_is_for_its_holder_and_the_gm(game):
    anna, boris = game.player("Anna"), game.player("Boris")
    (card,) = game.gm.do("draw_card", seat=anna.id, secret=True)["cards"]
    assert log(anna) == log(game.gm) == [f"Anna draws from the deck in secret: {card}"]
    assert log(boris) == log(game.spectator) == []
    with refused("gm_only"):
        boris.do("draw_card", seat=anna.id)
