"""Every command and route, tried by everyone. One that has no row here fails."""

import re
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed

from app.game.commands import AnyCommand
from app.web.application import ROUTERS
from tests.serving import HOST_KEY, Client, next_message
from tests.web.access_rows import COMMANDS, FIELDS, ROUTES
from tests.web.test_api import HALL

PEOPLE = ("host", "gm", "owner", "other", "spectator", "replay", "revoked", "stranger", "nobody")
"""The stranger is the GM of another table, and names this one's things."""
ALLOWED = {
    "host": {"host"},
    "gm": {"gm"},
    "owner": {"gm", "owner"},
    "players": {"gm", "owner", "other"},
    "seats": {"gm", "owner", "other", "spectator", "replay"},
    "key": set(),
    "anyone": set(PEOPLE),
}
SHUT_OUT = {"no_key", "no_host_key", "gm_only", "watching_only", "not_yours", "sheet_locked"}
MODELS = {model.model_fields["type"].default: model for model in get_args(get_args(AnyCommand)[0])}


class Cast:
    def __init__(self, server):
        self.server, self.gm = server, server.table(HALL)
        self.owner, self.other, self.revoked = (
            self.gm.player(*who) for who in (("Anna", "B1"), ("Boris", "B3"), ("Gone",))
        )
        self.gm.do("revoke_link", seat=self.revoked.seat)
        self.gm.do("give_sheet", tokens=[self.owner.token], fighter="Archer")
        self.spectator, self.replay = self.gm.spectator, Client(server, self.gm.do("publish_replay")["key"])
        # Something to undo, other than the replay's publishing.
        self.gm.do("add_pin", at=[1, 1], title="Note")
        self.stranger, self.host, self.nobody = server.table(HALL), Client(server, HOST_KEY), Client(server, "")
        self.nobody.headers = {}
        self.things = {"$token": self.owner.token, "$foe": self.other.token, "$table": self.gm.table_id}
        self.things["$posted"] = self.gm.post("/api/posts", json={}).json()["picture"]

    def filled(self, value):
        if isinstance(value, dict):
            return {name: self.filled(part) for name, part in value.items()}
        if isinstance(value, list):
            return [self.filled(part) for part in value]
        return re.sub(r"\$\w+", lambda name: self.things[name[0]], value) if isinstance(value, str) else value


@pytest.fixture(scope="module")
def cast(server):
    return Cast(server)


def code_of(response):
    return response.json()["code"] if response.status_code >= 400 else None


def test_every_command_and_route_has_a_row():
    routes = {
        f"{method} {route.path}"
        for router in ROUTERS
        for route in router.routes
        for method in getattr(route, "methods", ["WS"])
    }
    assert set(COMMANDS) == set(MODELS)
    assert set(ROUTES) == routes


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_open_only_to_those_in_its_row(cast, name):
    who, given = COMMANDS[name]
    required = (field for field, info in MODELS[name].model_fields.items() if info.is_required() and field not in given)
    body = cast.filled({"type": name, **{field: FIELDS[field] for field in required}, **given})
    before = cast.gm.page
    for person in PEOPLE:
        if person not in ALLOWED[who] and person != "stranger":
            assert code_of(getattr(cast, person).post("/api/commands", json=body)) in SHUT_OUT, person
    cast.stranger.post(f"/api/commands?seat={cast.gm.place}", json=body)
    assert cast.gm.page == before

    for place, person in enumerate(sorted(ALLOWED[who])):
        page = cast.gm.page if place else before
        response = getattr(cast, person).post("/api/commands", json=body)
        assert code_of(response) not in {*SHUT_OUT, "bad_field", "empty_field"}, (person, response.text)
        if cast.gm.page != page and (MODELS[name].undoable or name == "undo") and name != "redo":
            cast.gm.do("redo" if name == "undo" else "undo")


@pytest.mark.parametrize("row", [row for row in ROUTES if not row.startswith("WS")])
def test_a_route_is_open_only_to_those_in_its_row(server, cast, row):
    who, address, options = ROUTES[row]
    cast = Cast(server) if row.startswith("DELETE") else cast
    for person in sorted(PEOPLE, key=lambda person: person in ALLOWED[who]):
        client = getattr(cast, person)
        asked = cast.filled(address.replace("$place", cast.gm.place) or row.split()[1])
        headers = client.headers | {"accept": "application/json"}
        response = server.http.request(row.split()[0], asked, headers=headers, **cast.filled(options))
        server.http.cookies.clear()
        if person == "stranger" and who not in ("host", "anyone"):
            # A key names its own table, whatever the address says.
            assert "Boris" not in response.text
        else:
            assert (code_of(response) not in SHUT_OUT) == (person in ALLOWED[who]), (person, response.text)
        assert response.status_code < 500


@pytest.mark.parametrize("person", PEOPLE)
def test_the_socket_is_open_only_to_seats(cast, person):
    with getattr(cast, person).socket() as socket:
        if person in ("host", "revoked", "nobody"):
            with pytest.raises(ConnectionClosed):
                next_message(socket)
        else:
            assert ("Boris" in next_message(socket)) == (person != "stranger")
