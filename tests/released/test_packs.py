"""At every moment of the recorded expeditions, each pack and area holds what it held before belongings were merged."""

from collections import Counter

import pytest
from pydantic_core import from_json

from app.engine.upgrades import apply_stored, upgraded
from app.game.upgrades import UPGRADES
from tests.released.test_games import MANIFEST, edits_of, lines_of, stored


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
