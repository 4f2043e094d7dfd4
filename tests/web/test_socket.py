import json
import re
from html import unescape

import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving import Client, next_message
from tests.web.test_api import HALL


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_message(socket)
    return closed.value.rcvd.code


def test_a_socket_gets_the_whole_view_and_then_only_what_changed(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    rat = gm.do("add_token", name="Rat", cell="C2")["token"]
    with anna.socket() as socket:
        whole = next_message(socket)
        assert anna.token in whole
        assert rat in whole
        gm.do("move_token", token=rat, to="D2")
        change = next_message(socket)
    assert 'data-cell="D2"' in change
    assert anna.token not in change
    assert len(change.encode()) < 1024


def test_nothing_is_sent_for_what_a_seat_cannot_see(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    hidden, far = (gm.do("add_token", name="Orc", cell=cell, hidden=cell == "C2")["token"] for cell in ("C2", "J2"))
    with anna.socket() as player, gm.spectator.socket() as spectator:
        for socket in (player, spectator):
            next_message(socket)
        gm.do("move_token", token=hidden, to="E3")
        gm.do("move_token", token=far, to="H1")
        gm.do("say", text="Marker")
        for socket in (player, spectator):
            assert "Marker" in next_message(socket)


def test_everyone_is_told_who_is_connected(server):
    gm = server.table()
    with gm.socket() as watching, gm.player("Anna").socket():
        while "Anna: connected" not in (message := watching.recv(timeout=20)):
            pass
    assert "data-ambient" in message


def test_a_reissued_link_ends_the_old_one_and_its_sockets(server):
    gm = server.table()
    anna = gm.player("Anna")
    with anna.socket() as socket:
        next_message(socket)
        fresh = Client(server, gm.do("reissue_link", seat=anna.seat)["key"])
        assert close_code(socket) == 1008
    with anna.socket() as socket:
        assert close_code(socket) == 1008
    assert (anna.get("/api/view").status_code, fresh.get("/api/view").status_code) == (401, 200)


def gesture(socket, press, **command):
    socket.send(json.dumps({"id": press, "body": json.dumps(command)}))
    while True:
        found = re.fullmatch(r'<i data-ambient data-answer="(.*)"></i>', socket.recv(timeout=20))
        if found and "status" in (answer := json.loads(unescape(found[1]))):
            assert answer["id"] == press
            return answer


def test_a_gesture_over_a_socket_meets_the_checks_of_a_request(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    move = {"type": "move_token", "token": anna.token, "to": "C1"}
    with anna.socket() as socket, gm.spectator.socket() as watching:
        for nonsense in ("", "[]", b"\0", '{"id": "a\\nb", "body": "{}"}'):
            socket.send(nonsense)
        assert gesture(watching, "1", **move)["status"] == 403
        assert gesture(socket, "2", type="add_token", name="Rat", cell="C2")["status"] == 403
        assert gesture(socket, "3", type="no such thing")["headers"]["x-result"] == "null"
        first, again = (gesture(socket, "4", **move) for _ in range(2))
        assert json.loads(first["headers"]["x-result"]) == {"cell": "C1", "cost": 1, "stopped": False}
        assert again == first
