import json
import os
import re
import subprocess
import sys
from typing import get_args

import pytest
from websockets.sync.client import connect

from app.game.commands import AnyCommand
from app.resources import TEMPLATES
from tests.serving import Client, next_message
from tests.views.test_posts import fight, play

COMMANDS = {kind.model_fields["type"].default for kind in get_args(get_args(AnyCommand)[0])}


def json_socket(client):
    return connect(f"ws://127.0.0.1:{client.server.port}/api/ws?format=json&key={client.key}", proxy=None)


def test_the_view_gives_the_fight_the_turn_the_questions_and_the_log(server):
    gm, anna = fight(server)
    anna.do("set_orders", character=anna.token, reroll="ask")
    gm.do("enter_dice", totals=[3, 2])
    anna.do("attack", token=anna.token, target=gm.orc)
    view, watched = anna.view, gm.spectator.view
    assert (view["fight"]["round"], view["fight"]["current"]) == (1, anna.token)
    assert (view["turn"]["declared"], view["turn"]["foes"]) == ([{"action": "attack", "done": True}], [gm.orc])
    assert [choice["code"] for choice in view["prompts"][0]["choices"]] == ["accept", "reroll"]
    report = view["log"][-1]["report"]
    assert (report["deed"], report["roll"]["totals"], report["outcome"]) == ("attacks", [3], "failure")
    assert (watched["turn"], watched["prompts"], watched["waiting_for"]) == (None, [], ["Anna"])


def test_the_socket_sends_the_same_json_and_only_when_it_changes(server):
    gm, anna = fight(server)
    with json_socket(anna) as socket, anna.socket() as page:
        assert json.loads(socket.recv(timeout=20)) == anna.view
        assert next_message(page).startswith("<")
        gm.do("add_token", name="Lurker", cell="C3", hidden=True)
        gm.do("ping", at=[1, 1])
        play(anna, "move C2")
        assert json.loads(next_message(socket)) == anna.view


def test_a_typed_turn_that_waits_survives_an_archive(server):
    gm, anna = fight(server)
    anna.do("set_orders", character=anna.token, reroll="ask")
    gm.do("enter_dice", totals=[3, 2])
    play(anna, "shoot Orc, move C2")
    copy = server.table(gm.get("/api/archive").content)
    play(Client(server, copy.do("reissue_link", seat=anna.seat)["key"]), "accept")
    assert {token["name"]: token["cell"] for token in copy.view["tokens"]}["Anna"] == "C2"


def test_every_command_is_in_the_schema_with_typed_fields(server):
    schema = server.http.get("/openapi.json").json()
    body = schema["paths"]["/api/commands"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    mapping, types = body["discriminator"]["mapping"], schema["components"]["schemas"]

    def is_typed(field):
        parts = [*field.get("anyOf", ()), *field.get("oneOf", ()), *([field["items"]] if "items" in field else ())]
        return bool(field.keys() & {"type", "$ref", "anyOf", "oneOf"}) and all(map(is_typed, parts))

    assert set(mapping) == COMMANDS
    fields = {
        (name, key): field
        for name, to in mapping.items()
        for key, field in types[to.split("/")[-1]]["properties"].items()
    }
    assert [place for place, field in fields.items() if not is_typed(field)] == []
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema))) <= set(types)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_api_page_lists_every_command_and_loads_nothing_from_elsewhere(server, language):
    page = server.http.get("/api/docs", headers={"accept-language": language}).raise_for_status().text
    assert [name for name in COMMANDS if f"<code>{name}</code>" not in page] == []
    links = set(re.findall(r'(?:href|src)="([^"]+)"', page))
    assert [link for link in links if not re.match(r"/\w|#", link)] == []
    assert [link for link in links if link.startswith("#") and f'id="{link[1:]}"' not in page] == []


def test_the_bot_in_the_docs_plays_a_turn(server):
    gm, anna = fight(server)
    gm.do("give_sheet", tokens=[anna.token], fighter="Shield bearer")
    anna.do("set_orders", character=anna.token, reroll="ask")
    gm.do("enter_dice", totals=[2, 2])
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    bot = [sys.executable, TEMPLATES.parent / "docs/bot.py", server.url, anna.key]
    subprocess.run(bot, check=True, timeout=60, env=environment)
    view = gm.view
    assert view["log"][-1]["text"].startswith("Anna attacks Orc · Long sword")
    assert (view["fight"]["current"], view["prompts"]) == (gm.orc, [])
