"""What earlier versions stored still opens, and what they promised programs still holds."""

import copy
import gzip
import json
import re

import pytest

from tests.released.record import RECORDS, rest_an_hour
from tests.released.surface import breaks
from tests.serving import Client, Server
from tests.web.test_restarts_and_archives import seat_of

each_record = pytest.mark.parametrize("record", sorted(RECORDS.glob("[0-9]*")), ids=lambda folder: folder.name)


def holds(recorded, now):
    """A view may have gained fields since, and its sentences may be worded anew."""
    if isinstance(recorded, dict):
        return all(
            name in now and (name in ("text", "label") or holds(part, now[name])) for name, part in recorded.items()
        )
    if isinstance(recorded, list):
        return len(recorded) == len(now) and all(map(holds, recorded, now))
    return recorded == now


def play_on(tables, views):
    for name, gm in tables.items():
        assert holds(views[name]["view"], gm.view), name
    play_on_in_the_fight_and_the_expedition(tables["fight"], tables["expedition"])
    if "campaign" in tables:
        play_on_in_the_campaign(tables["campaign"])


def play_on_in_the_campaign(gm):
    mage = seat_of(gm, next(seat["id"] for seat in gm.view["players"] if seat["name"] == "Mage"))
    assert [name for name in ("The ritual", "A letter", "prop-tiles", "stairs-") if name not in mage.page] == []
    assert [name for name in ("Innkeeper", "The cellar", "The inn") if name not in gm.page] == []
    (asked,) = mage.view["prompts"]
    gm.do("enter_dice", totals=[9, 2, 1, 1])
    mage.do("answer", prompt=asked["id"], choice="reroll")
    assert asked not in mage.view["prompts"]
    for _ in range(12):
        gm.do("undo")
    assert gm.view["fight"] is None


def play_on_in_the_fight_and_the_expedition(fight, expedition):
    brawler = seat_of(fight, next(seat["id"] for seat in fight.view["players"] if seat["name"] == "Pit brawler"))
    brawler.do("answer", prompt=brawler.view["prompts"][0]["id"], choice="take")
    assert "wounded" in next(token["statuses"] for token in brawler.view["tokens"] if token["mine"])
    assert "Держись!" in brawler.page
    brawler.get(re.search(r"/pictures/\w+\.webp", brawler.page)[0]).raise_for_status()
    for moment in brawler.get("/ui/moments").json():
        brawler.get("/ui/moment", seat=f"{brawler.place}~{moment}").raise_for_status()
    for _ in range(3):
        fight.do("undo")

    for seat in expedition.view["players"]:
        player = seat_of(expedition, seat["id"])
        page = player.page
        rest_an_hour(expedition, player)
        assert player.page != page


@each_record
def test_a_recorded_database_opens_and_play_goes_on(record, tmp_path):
    views = json.loads((record / "views.json").read_text())
    (tmp_path / "cornerwise.db").write_bytes(gzip.decompress((record / "cornerwise.db.gz").read_bytes()))
    with Server(tmp_path) as server:
        play_on({name: Client(server, table["key"]) for name, table in views.items()}, views)


@each_record
def test_recorded_archives_open_and_play_goes_on(record, server):
    views = json.loads((record / "views.json").read_text())
    play_on({name: server.table((record / f"{name}.zip").read_bytes(), name="") for name in views}, views)


@each_record
def test_the_api_keeps_its_recorded_promises(record, server):
    assert breaks(json.loads((record / "openapi.json").read_text()), server.http.get("/openapi.json").json()) == []


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        (lambda api, models: api["paths"].pop("/api/odds"), True),
        (lambda api, models: models["MoveToken"]["properties"].pop("via"), True),
        (lambda api, models: models["MoveToken"]["required"].append("via"), True),
        (lambda api, models: models["MoveToken"]["properties"]["via"].update(maxItems=2), True),
        (lambda api, models: models["Posture"]["enum"].pop(), True),
        (lambda api, models: models["MeasureOut"]["properties"]["distance"].update(type="string"), True),
        (lambda api, models: models["MoveToken"]["properties"].update(fast={"type": "boolean"}), False),
        (lambda api, models: models["MoveToken"]["properties"]["via"].update(maxItems=999), False),
        (lambda api, models: models["AddToken"]["required"].pop(), False),
    ],
)
def test_a_breaking_change_is_told_from_an_addition(change, is_break):
    released = json.loads((RECORDS / "1/openapi.json").read_text())
    changed = copy.deepcopy(released)
    change(changed, changed["components"]["schemas"])
    assert bool(breaks(released, changed)) == is_break
