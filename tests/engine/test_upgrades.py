import json

import pytest

from app.engine.entities import Entity, entity
from app.engine.reports import LogMessage
from app.engine.state import FORMAT_VERSION
from app.engine.steps import Step, step
from app.engine.upgrades import Upgrade, apply_stored, renaming, upgraded
from tests.playing import refused


def history(*changes, version=FORMAT_VERSION - 1):
    return [json.dumps({"version": version, "edits": edits}).encode() for edits in changes]


def edits_in(lines):
    return [json.loads(line)["edits"] for line in lines]


def coins_into_purses(old):
    coins = [coin["purse"] for (tag, _), coin in old.items() if tag == "Coin"]
    return {key: purse | {"coins": coins.count(key[1])} for key, purse in old.items() if key[0] == "Purse"}


MERGE = Upgrade(version=FORMAT_VERSION, tags=frozenset({"Purse", "Coin"}), convert=coins_into_purses, needs_all=True)


def test_a_renamed_field_is_renamed_before_and_after_each_edit():
    old = history([["Cat", {"id": "a", "hue": 1}, {"id": "a", "hue": 2}], ["Dog", None, {"id": "b", "hue": 3}]])
    assert edits_in(upgraded(old, [renaming(FORMAT_VERSION, "Cat", hue="colour")])) == [
        [["Dog", None, {"id": "b", "hue": 3}], ["Cat", {"id": "a", "colour": 1}, {"id": "a", "colour": 2}]]
    ]


def test_a_merged_history_can_be_played_forwards_and_undone():
    purse, coin = {"id": "p"}, {"id": "c", "purse": "p"}
    old = history([["Purse", None, purse]], [["Coin", None, coin]], [["Purse", purse, purse | {"torn": True}]])
    new, state = edits_in(upgraded(old, [MERGE])), {}
    for edits in new:
        apply_stored(state, edits)
    assert state == {("Purse", "p"): {"id": "p", "torn": True, "coins": 1}}
    apply_stored(state, [(tag, after, before) for tag, before, after in new[-1]])
    assert state == {("Purse", "p"): {"id": "p", "coins": 1}}


def test_a_history_is_upgraded_only_once():
    once = list(upgraded(history([["Purse", None, {"id": "p"}], ["Coin", None, {"id": "c", "purse": "p"}]]), [MERGE]))
    assert list(upgraded(once, [MERGE])) == once


def test_a_change_that_an_upgrade_cannot_read_is_named():
    with refused("broken_history"):
        list(upgraded(history([["Coin", None, {"id": "c"}]]), [MERGE]))


def test_a_repeated_tag_fails_where_it_is_declared():
    with pytest.raises(TypeError, match="Token"):
        entity("Token")(type("Counter", (Entity,), {}))
    with pytest.raises(TypeError, match="Soaked"):
        step("Soaked")(type("Drenched", (Step,), {}))
    with pytest.raises(TypeError, match=r"Harming\.SOAKS"):
        LogMessage("Again", {"SOAKS": ("Harming.SOAKS", "")})
