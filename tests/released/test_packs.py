"""At every moment of the recorded expeditions, each pack and area holds what it held before belongings were merged."""

import html
from collections import Counter

import pytest
from pydantic_core import from_json

from app.engine.upgrades import apply_stored, upgraded
from app.game.upgrades import UPGRADES
from tests.released.test_games import MANIFEST, edits_of, lines_of, open_game, stored


def _of_kind(entities, kind):
    return (entity for (tag, _), entity in entities.items() if tag == kind)


def _gear(entities):
    return ((one["id"], item) for one in _of_kind(entities, "Character") for item in one["sheet"]["gear"])


def as_recorded(entities):
    found = Counter(
        (who, item["name"], item["count"], 0) for who, item in _gear(entities) if item["name"] != "Supplies"
    )
    things = _of_kind(entities, "Thing")
    return found + Counter((one["holder"], one["name"], one["amount"], one["taint"]["glow"]) for one in things)


def as_upgraded(entities):
    items = (*_gear(entities), *((one["area"], one["item"]) for one in _of_kind(entities, "Thing")))
    return Counter((who, item["name"], item["count"], item.get("taint", {}).get("glow", 0)) for who, item in items)


def weights(entities):
    found = Counter()
    for who, item in _gear(entities):
        found[who] += round(item["kilograms"] * item["count"] * 1000)
    return +found


@pytest.mark.parametrize("game", [game for game in MANIFEST["games"] if stored(game, "Expedition")])
def test_an_upgraded_history_keeps_every_belonging_and_each_edit_can_be_reversed(game):
    old, new = {}, {}
    for edits, line in zip(edits_of(game), upgraded(map(str.encode, lines_of(game)), UPGRADES), strict=True):
        converted = [edit for edit in from_json(line)["edits"] if edit[0] in ("Character", "Thing")]
        assert [before for _, before, _ in converted] == [new.get((tag, (a or b)["id"])) for tag, a, b in converted]
        apply_stored(old, (edit for edit in edits if edit[0] in ("Character", "Thing")))
        apply_stored(new, converted)
        assert (as_upgraded(new), weights(new)) == (as_recorded(old), weights(old))


def test_a_recorded_taking_is_undone_and_done_again_by_the_same_id(server):
    game, number, before, after = next(
        (game, number, before, after)
        for game in MANIFEST["games"]
        for number, edits in enumerate(edits_of(game), 1)
        for tag, before, after in edits
        if tag == "Thing" and before and after and before["holder"] != after["holder"]
        if from_json(lines_of(game)[number - 1])["command"] == "take_thing"
    )
    gm = open_game(server, game, number)

    def is_carried():
        return before["name"] in html.unescape(gm.get("/ui/sheet", of=after["holder"]).text)

    assert is_carried()
    gm.do("undo", confirmed=True)
    assert not is_carried()
    gm.do("take_thing", explorer=after["holder"], thing=before["id"])
    assert is_carried()
