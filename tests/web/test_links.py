"""No table is left without a GM, and an ended link stays ended."""

import sqlite3
from contextlib import closing

from tests.serving import HOST_KEY, Client, Server


def test_a_co_gm_cannot_undo_their_own_seat_away(server):
    gm = server.table()
    co_gm = Client(server, gm.do("add_seat", name="Vera", role="gm")["key"])
    assert "own_seat" in co_gm.attempt("undo").text
    assert co_gm.get("/api/view").status_code == 200
    assert gm.do("undo") == {"undone": "add_seat"}


def test_undo_brings_back_a_removed_player_but_not_their_link(server):
    gm = server.table()
    anna = gm.player("Anna")
    gm.do("remove_seat", seat=anna.seat)
    gm.do("undo")
    assert anna.get("/api/view").status_code == 401
    anna = Client(server, gm.do("reissue_link", seat=anna.seat)["key"])
    assert anna.get("/api/view").status_code == 200
    gm.do("redo")
    gm.do("undo")
    assert anna.get("/api/view").status_code == 401


def test_the_host_opens_a_table_that_has_no_gm_link(tmp_path):
    with Server(tmp_path) as server:
        gm = server.table()
    with closing(sqlite3.connect(tmp_path / "cornerwise.db")) as database, database:
        database.execute("DELETE FROM link")
    with Server(tmp_path) as server:
        opened = server.http.get(f"/tables/{gm.table_id}", headers={"Authorization": f"Bearer {HOST_KEY}"})
        assert server.http.get(opened.headers["location"]).status_code == 200


def test_the_host_gets_the_founders_seat_whatever_the_gms_are_called(server):
    gm, host = server.table(), {"Authorization": f"Bearer {HOST_KEY}"}
    founder = gm.place.partition("-")[2]
    gm.do("edit_seat", seat=founder, name="Zoya")
    co_gm = gm.player("Anna", role="gm")

    def seat_given(table):
        opened = server.http.get(f"/tables/{table}", headers=host)
        server.http.cookies.clear()
        return opened.headers["location"].partition("-")[2]

    assert seat_given(gm.table_id) == founder
    copy = server.table(gm.get("/api/archive").content)
    assert copy.place.partition("-")[2] == founder
    co_gm.do("revoke_link", seat=founder)
    assert seat_given(gm.table_id) == founder
    co_gm.do("remove_seat", seat=founder)
    assert seat_given(gm.table_id) == co_gm.seat


def test_the_spectators_key_of_an_archive_is_never_a_published_replays(server):
    gm = server.table()
    for _ in range(12):
        gm.do("publish_replay")
    copy = server.table(gm.get("/api/archive").content)
    assert copy.spectator.place.partition("-")[2] == gm.spectator.place.partition("-")[2]


def test_an_empty_command_id_is_no_id(server):
    gm = server.table()
    tokens = {gm.do("add_token", name="Orc", cell=cell, id="")["token"] for cell in ("A0", "B0")}
    assert len(tokens) == 2
