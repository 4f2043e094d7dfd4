"""The routes and fields that programs rely on."""

import pytest

from tests.formats.drawn import uvtt
from tests.serving import Client, Server

HALL = b"""
############
#....#.....#
#....+.....#
#....#..~..#
############
"""


def code_of(response):
    assert 400 <= response.status_code < 500
    assert set(response.json()) == {"code", "message"}
    return response.json()["code"]


def test_a_table_on_a_text_map_is_played_through_the_api(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    gm.do("add_token", name="Orc", cell="J2")
    assert (gm.view["scene"]["columns"], gm.view["scene"]["rows"], len(gm.view["scene"]["doors"])) == (12, 5, 1)
    assert [(token["name"], token["cell"]) for token in anna.view["tokens"]] == [("Anna", "B1")]

    moved = anna.do("move_token", token=anna.token, to="e2")
    assert (moved["cell"], moved["cost"]) == ("E2", 3)
    assert anna.do("move_token", token=anna.token, to="E1")["cost"] == 1
    gm.do("set_door", door=gm.view["scene"]["doors"][0]["id"], open=True)
    anna.do("move_token", token=anna.token, to="F2")
    assert {token["name"] for token in gm.spectator.view["tokens"]} == {"Anna", "Orc"}


def test_measuring_treats_unknown_ground_as_open(server):
    gm = server.table(HALL)
    span = {"from": "B1", "to": "J1"}
    assert gm.get("/api/measure", **span).json() == {
        "distance": 7,
        "hidden_corners": 4,
        "cover": None,
        "move_cost": None,
        "inches": None,
    }
    assert gm.player("Blind").get("/api/measure", **span).json() == {
        "distance": 7,
        "hidden_corners": 0,
        "cover": 0,
        "move_cost": 8,
        "inches": None,
    }


def test_a_template_is_a_list_of_cells(server):
    gm = server.table()
    assert gm.get("/api/template", shape="small", x=5, y=5).json() == {"cells": ["E4", "E5", "F4", "F5"]}
    assert "O5" in gm.get("/api/template", shape="cone", x=5.5, y=5.5, angle=0).json()["cells"]


def test_a_retry_with_the_same_id_is_answered_but_not_run_again(server):
    gm = server.table()
    first, again = (gm.do("add_token", id="once", name="Orc", cell="A0") for _ in "ab")
    assert first == again
    assert len(gm.view["tokens"]) == 1


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "juggle"}, "bad_field"),
        ({"type": "add_token", "cell": "A0"}, "empty_field"),
        ({"type": "add_token", "name": " ", "cell": "A0"}, "empty_field"),
        ({"type": "add_token", "name": "x" * 61, "cell": "A0"}, "too_long"),
        ({"type": "add_token", "name": "Orc", "cell": "4C!"}, "bad_cell"),
        ({"type": "add_token", "name": "Orc", "cell": "ZZ99"}, "off_board"),
        ({"type": "add_token", "name": "Orc", "cell": "A0", "size": 5}, "out_of_range"),
        ({"type": "add_token", "name": "Orc", "cell": "A0", "seat": "nobody"}, "not_found"),
        ({"type": "move_token", "token": "nothing", "to": "A0"}, "not_found"),
        ({"type": "say", "text": "x" * 2_000_000}, "too_big"),
    ],
)
def test_a_refusal_has_a_code_and_changes_nothing(server, command, code):
    gm = server.table()
    before = gm.view
    assert code_of(gm.post("/api/commands", json=command)) == code
    assert gm.view == before


def test_a_refusal_is_in_the_readers_language(server):
    response = server.http.get("/api/view", headers={"accept-language": "ru-RU,ru;q=0.9"})
    assert "Ссылка" in response.json()["message"]


def test_each_key_opens_only_what_is_its_own(server):
    gm, other = server.table(), server.table()
    anna, boris = gm.player("Anna", "A0"), gm.player("Boris", "B0")
    move = {"token": anna.token, "to": "C3"}
    assert code_of(boris.attempt("move_token", **move)) == "not_yours"
    assert code_of(gm.spectator.attempt("move_token", **move)) == "watching_only"
    assert code_of(other.attempt("move_token", **move)) == "not_found"
    assert code_of(Client(server, "guess").attempt("move_token", **move)) == "no_key"
    assert code_of(anna.attempt("add_token", name="Twin", cell="D0")) == "gm_only"
    assert code_of(anna.get("/api/archive")) == "gm_only"
    assert code_of(anna.get("/ui/link", of=boris.seat)) == "gm_only"
    assert code_of(gm.post("/api/tables", data={"name": "Mine"})) == "no_host_key"


def test_a_link_becomes_a_cookie_that_other_sites_cannot_use(server):
    anna = server.table().player("Anna", "A0")
    joined = server.http.get(anna.link)
    assert anna.key not in joined.headers["location"]
    assert "Secure" not in joined.headers["set-cookie"]
    page = server.http.get(joined.headers["location"])
    assert page.status_code == 200
    assert anna.key not in page.text
    say = {"json": {"type": "say", "text": "Hello"}}
    assert code_of(server.http.post("/api/commands", headers={"origin": "http://other.test"}, **say)) == "wrong_origin"
    assert server.http.post("/api/commands", headers={"origin": server.url}, **say).status_code == 200
    server.http.cookies.clear()


def test_the_gm_views_as_a_player_through_the_players_own_code(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    gm.do("add_token", name="Lurker", cell="C1", hidden=True)

    def board(page):
        return page[page.index('<svg id="board"') : page.index('<header id="top"')]

    assert board(gm.get(f"/t/{anna.place}", preview="").text) == board(anna.page) != board(gm.page)
    assert "Lurker" not in anna.get(f"/t/{gm.place}").text


def test_users_text_stays_text(server):
    nasty = '<img src=x onerror="alert(1)">{0}'
    gm = server.table(name=nasty)
    anna = gm.player(nasty, "A0")
    anna.do("say", text=nasty)
    gm.do("draw", points=[[1, 1]], text=nasty)
    gm.do("add_pin", at=[1, 1], title=nasty, text=nasty, public=True)
    handout = gm.do("add_handout", title=nasty, text=f"{nasty} [x](javascript:alert(1))")["handout"]
    gm.do("show_handout", handout=handout)
    for page in (gm.page, anna.page, gm.get("/ui/bar", kind="token", ids=anna.token).text):
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
        assert 'href="javascript' not in page


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        (b'{"resolution": {', "broken_json"),
        (uvtt(4, 4, image=None)[:-2] + b"iVBORw0KGgoA" + b"A" * 4000 + b'"}', "broken_picture"),
    ],
    ids=["empty", "cut short", "damaged picture"],
)
def test_a_broken_map_leaves_no_table_behind(server, content, code):
    assert code_of(server.upload(content, name="Never made")) == code
    server.http.get(server.host_link)
    assert "Never made" not in server.http.get("/").text
    server.http.cookies.clear()


def test_a_seat_that_floods_is_slowed_and_others_are_not(tmp_path):
    with Server(tmp_path, commands_per_second=0.01) as server:
        gm = server.table()
        anna = gm.player("Anna")
        assert code_of(gm.attempt("say", text="Again")) == "too_fast"
        anna.do("say", text="Hello")


def test_every_command_is_in_the_schema(server):
    schemas = server.http.get("/openapi.json").json()["components"]["schemas"]
    assert {"token", "to"} <= set(schemas["MoveToken"]["required"])
