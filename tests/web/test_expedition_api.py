"""The expedition through /api/view and the API's socket."""

import json

import pytest
from websockets.sync.client import connect

from tests.serving import next_message


@pytest.fixture
def table(server):
    """Ann in the Cellar, Bob in the Attic, and a Hall with a dog between them."""
    gm = server.table()
    floor = gm.do("start_expedition")["floor"]
    cellar = gm.do("add_area", floor=floor, name="Cellar")["area"]
    hall = gm.do("add_area", floor=floor, name="Hall", joined_to=cellar)["area"]
    attic = gm.do("add_area", floor=floor, name="Attic", joined_to=hall)["area"]
    gm.do("add_foe", area=hall, name="Eyeless dog", sheet="Blind hound", species="Blind hound")
    gm.do("add_thing", holder=cellar, name="Bottle", kind="water", amount=500)
    ann, bob = gm.player("Ann"), gm.player("Bob")
    for name, player, area in (("Ann", ann, cellar), ("Bob", bob, attic)):
        gm.do("add_explorer", area=area, name=name, seat=player.seat)
        accept(player)
    return gm, ann, bob


def accept(player):
    for prompt in player.view["prompts"]:
        player.do("answer", prompt=prompt["id"], choice="accept")


def explorer_of(player):
    return player.view["expedition"]["explorer"]


def test_a_table_with_no_expedition_has_null(server):
    assert server.table().view["expedition"] is None


def test_a_bot_takes_travels_and_opens_a_fight_with_the_ids_in_its_view(table):
    _, ann, bob = table
    seen, bobs = explorer_of(ann), bob.get("/api/view").text
    own = {"explorer": seen["me"]["id"]}
    assert (seen["place"]["name"], seen["exits"][0]["leads_to"], seen["enemies"]) == ("Cellar", None, [])
    ann.do("take_thing", **own, thing=seen["things"][0]["id"])
    ann.do("travel", **own, passage=seen["exits"][0]["id"])
    accept(ann)
    ann.do("open_fight", **own)
    seen = explorer_of(ann)
    assert ("Bottle", 500) in [(thing["name"], thing["amount"]) for thing in seen["pack"]]
    assert sorted(area["name"] for area in seen["mapped_areas"]) == ["Cellar", "Hall"]
    assert [(one["name"], one["metres"]) for one in seen["strip"]["fighters"]] == [("Ann", 0), ("Eyeless dog", 30)]
    (turn,) = seen["strip"]["options"]
    ann.do("strip_move", fighter=turn["fighter"]["id"], metres=turn["metres_left"], target=turn["targets"][0]["id"])
    assert explorer_of(ann)["strip"]["options"][0]["targets"][0]["gap"] == 30 - turn["metres_left"]
    assert "Blind hound" not in ann.get("/api/view").text
    assert bob.get("/api/view").text == bobs


def test_the_gm_has_every_area_and_spectators_only_the_parties(table):
    gm, ann, _ = table
    (floor,) = gm.view["expedition"]["gm"]["floors"]
    species = {area["name"]: [foe["species"] for foe in area["foes"]] for area in floor["areas"]}
    assert species == {"Attic": [], "Cellar": [], "Hall": ["Blind hound"]}
    watched = gm.spectator.view["expedition"]
    assert [party["place"]["name"] for party in watched["parties"]] == ["Cellar", "Attic"]
    assert (watched["gm"], ann.view["expedition"]["gm"], ann.view["expedition"]["parties"]) == (None, None, [])


def test_the_socket_sends_a_change_of_the_seats_own_party_and_none_of_anothers(server, table):
    gm, ann, bob = table
    with connect(f"ws://127.0.0.1:{server.port}/api/ws?format=json&key={ann.key}", proxy=None) as socket:
        assert json.loads(next_message(socket)) == ann.view
        bob.do("rest", explorer=explorer_of(bob)["me"]["id"])
        gm.do("edit_explorer", explorer=explorer_of(ann)["me"]["id"], hunger=7)
        assert json.loads(next_message(socket))["expedition"]["explorer"]["me"]["gauges"][0]["value"] == 7


def battle_map(person):
    return person.get(f"/t/{person.place.removesuffix('/expedition')}").raise_for_status().text


def test_an_empty_battle_map_leads_everyone_back_to_the_expedition(table):
    gm, ann, _ = table
    assert all("to-expedition" in battle_map(person) for person in (gm, gm.spectator, ann))
    gm.do("add_token", name="Statue", cell="B2")
    assert "to-expedition" not in battle_map(gm)


def test_another_party_is_shown_above_the_ways_out(table):
    gm, ann, _ = table
    assert ">Company<" not in ann.page
    (floor,) = gm.view["expedition"]["gm"]["floors"]
    cellar = next(area["id"] for area in floor["areas"] if area["name"] == "Cellar")
    gm.do("add_explorer", area=cellar, name="Cid", seat=gm.player("Cid").seat)
    page = ann.page
    assert page.index(">Company<") < page.index(">Ways out<")
