"""Typed turns that name someone who is hiding."""

from functools import partial

import pytest

from app.render.language import wordings
from app.turn_text.line import understand
from tests.game.combat.test_hiding import NOOK, hidden, lurking
from tests.turn_text.test_reading import gist, pointed_at


def read(pit, fighter, text):
    return understand(pit.state, fighter.person.seat, text, partial(wordings, "en"), "")


@pytest.mark.parametrize(
    "text", ["search for Anna", "I look around for Anna", "look for her", "ищу Анну", "высматриваю врага", "ищу её"]
)
def test_a_search_may_say_for_whom(text):
    pit, _, boris = hidden()
    assert gist(read(pit, boris, f"{text}, end turn")) == "search end_turn"


@pytest.mark.parametrize("text", ["hide behind the wall", "I hide in the shadows", "прячусь за стеной"])
def test_hiding_may_say_behind_what(text):
    pit, anna, _ = lurking()
    assert gist(read(pit, anna, text)) == "hide"


@pytest.mark.parametrize(("text", "offers"), [("shoot Anna", 0), ("move towards Anna", 1)])
def test_a_hider_is_no_target_and_the_answer_says_where_she_was_last_seen(text, offers):
    pit, _, boris = hidden()
    line = read(pit, boris, text)
    assert pointed_at(line) == ("out_of_sight", "Anna")
    assert (line.problem.details["cell"], len(line.suggestions)) == (NOOK, offers)


def test_someone_who_was_never_seen_is_as_unknown_as_a_made_up_name():
    pit, _, boris = hidden()
    pit.gm.do("add_token", name="Lurker", cell="A0", hidden=True)
    for verb, code in (("search for", "spare_word"), ("shoot", "no_name")):
        assert {pointed_at(read(pit, boris, f"{verb} {name}"))[0] for name in ("Lurker", "Dragon")} == {code}
