"""A new table's rules, over HTTP."""

import pytest

from tests.serving import Client


def founded(server, files=None, **fields):
    headers = {"Authorization": f"Bearer {server.host_key}"}
    return server.http.post("/api/tables", data={"name": "Test", **fields}, files=files, headers=headers)


@pytest.mark.parametrize("files", [None, {"map": ("map.txt", b"....\n....")}])
@pytest.mark.parametrize(
    ("fields", "ruleset", "chance"),
    [({}, "arena", 0), ({"rules": "deluxe"}, "deluxe", 1 / 36), ({"rules": "Adventure"}, "adventure", 1 / 36)],
)
def test_a_table_and_its_odds_follow_the_rules_that_it_was_made_with(server, files, fields, ruleset, chance):
    gm = Client(server, founded(server, files, **fields).json()["gm_key"])
    assert gm.get("/api/view").json()["rules"] == {"ruleset": ruleset, "house_rules": {}}
    assert gm.get("/api/odds", roll="e6t13").json()["success"] == pytest.approx(chance)


@pytest.mark.parametrize(("rules", "cover"), [("deluxe", -2), ("adventure", -4)])
def test_the_ruler_s_cover_is_the_edition_s(server, rules, cover):
    gm = Client(server, founded(server, rules=rules).json()["gm_key"])
    gm.do("add_walls", points=[[10, 0], [10, 5.5]])
    assert gm.get("/api/measure", **{"from": "C9", "to": "L4"}).json()["cover"] == cover


def test_unknown_rules_make_no_table(server):
    assert founded(server, rules="survival").status_code == 422
