"""Schemathesis over every route and command of a server of its own, as a GM and as a player.

uv run --with schemathesis python -m tests.fuzz.api 15

The table is the demo expedition, with a fight on its board. Made-up ids would all be refused, so each request mixes
what Schemathesis generates with values from the table. Any answer of 500 or more is a fault.
"""

import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from random import Random

import schemathesis
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from app.game.expedition.world import FloorArea
from app.store.backups import sqlite_url
from app.store.database import engine_for
from app.store.tables import Tables
from app.web.application import ROUTERS
from app.web.routes.api_docs import COMMANDS
from tests.fuzz import seeds
from tests.game.monkey import Monkey
from tests.serving import Client, Server

COMMAND_ROUTES = ("/api/commands", "/ui/gesture", "/ui/command", "/ui/preview")
ENDS_THE_RUN = ("DELETE /ui/table",)
BUSY_ROUTES = ("/api/posts", "/api/read-turn", "/ui/read-turn", "/api/board.png", "/ui/target", "/ui/bar")
"""These get five times the examples."""


def _form(*names):
    fields = {"type": "object", "properties": {name: {"type": "string"} for name in names}}
    return {"requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": fields}}}}


def whole_schema():
    """With the pages' routes, what those read by themselves, and each command as an operation of its own."""
    routes = [route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute)]
    for route in routes:
        route.include_in_schema = True
    with warnings.catch_warnings(action="ignore"):  # GET and HEAD of one route share an operation id.
        schema = get_openapi(title="", version="0", routes=routes)
    paths = schema["paths"]
    for name, model in COMMANDS.items():
        body = {"application/json": {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}}}
        paths[f"/command/{name}"] = {"post": {"requestBody": {"required": True, "content": body}, "responses": {}}}
    for path in COMMAND_ROUTES:
        del paths[path]
    paths["/ui/scenes"]["post"] |= _form("name", "columns", "rows", "map")
    paths["/ui/stat-blocks"]["post"] |= _form("text", "character")
    paths["/ui/characters"]["post"] |= _form("file")
    paths["/ui/token-art"]["post"] |= _form("tokens", "picture")
    paths["/ui/handout-picture"]["post"] |= _form("handout", "picture")
    paths["/ui/target"]["get"]["parameters"] = [
        {"name": name, "in": "query", "schema": {"type": "string"}} for name in ("token", "target", "arm", "at", "type")
    ]
    return schema


class Fuzzer(Monkey):
    def __init__(self, server, role, document):
        super().__init__(self, Random())
        self.server, self.document, self.answers, self.faults = server, document, Counter(), []
        self.never_accepted = []
        self.tables = Tables(engine_for(sqlite_url(server.data / "cornerwise.db")))
        founded = server.http.post("/ui/demo-expedition", headers=Client(server, server.host_key).headers)
        self.gm = Client(server, next(iter(founded.cookies.values())))
        server.http.cookies.clear()
        self.table, _, self.gm.seat = founded.headers["location"].split("/")[2].partition("-")
        self.state = self.tables.load(self.table)
        anna = self.gm.player("Anna", "B1")
        self.gm.do("give_sheet", tokens=[anna.token], fighter="Archer")
        self.gm.do(
            "add_explorer", name="Anna", seat=anna.seat, area=min(area.id for area in self.state.every(FloorArea))
        )
        self.gm.do("add_token", name="Orc", cell="D3", fighter="Thug")
        self.gm.do("set_rule", rule="action_cards", value=False)
        self.gm.do("start_fight")
        self.client = self.gm if role == "gm" else anna
        self.place, self.path = f"{self.table}-{self.client.seat}", ""

    def text(self, name):
        if name == "text" and not self.path.startswith("/command/"):
            return self.chance.choice(seeds.BY_PARSER["turns" if "turn" in self.path else "stat_blocks"])
        if name in ("place", "type"):
            return self.place if name == "place" else self.chance.choice(["attack", "test_will", "trick"])
        found = super().text({"from": "cell", "of": "token", "ids": "token"}.get(name, name))
        # The GM would lose their own key.
        return "" if found == self.gm.seat else found

    def mixed(self, generated, schema):
        if not isinstance(generated, dict) or self.chance.random() < 0.2:
            return generated
        share = self.chance.choice([0, 0.2, 0.5])
        kept = {name: value for name, value in generated.items() if self.chance.random() < share}
        return self.value("", schema, self.document["components"]["schemas"]) | kept

    def send(self, case, definition):
        for place, attribute in (("query", "query"), ("path", "path_parameters")):
            given_here = [each for each in definition.get("parameters", ()) if each["in"] == place]
            fields = {each["name"]: each["schema"] for each in given_here}
            schema = {"type": "object", "properties": fields, "required": list(fields)}
            setattr(case, attribute, self.mixed(getattr(case, attribute) or {}, schema))
        if body := definition.get("requestBody", {}).get("content", {}).get(case.media_type):
            case.body = self.mixed(case.body, body["schema"])
        if self.path.startswith("/command/"):
            case.path = self.chance.choice(COMMAND_ROUTES)
            if case.path == "/ui/command" and isinstance(case.body, dict):
                case.media_type = "application/x-www-form-urlencoded"
        response = case.call(base_url=self.server.url, headers=self.client.headers, allow_redirects=False)
        self.answers[response.status_code] += 1
        if response.status_code >= 500:
            self.faults.append((case.method, case.path, case.path_parameters, case.query, case.body))

    def try_operation(self, operation, examples):
        self.path, self.state = operation.path, self.tables.load(self.table)
        definition = self.document["paths"][operation.path][operation.method]

        @settings(max_examples=examples, phases=[Phase.generate], deadline=None, suppress_health_check=HealthCheck)
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode))
        def fuzz(case):
            self.send(case, definition)

        accepted = self.answers[200] + self.answers[204]
        fuzz()
        if accepted == self.answers[200] + self.answers[204]:
            self.never_accepted.append(operation.path.removeprefix("/command/"))
        for page in ("", "/expedition"):
            self.client.get(f"/t/{self.place}{page}").raise_for_status()
        # So that each command meets the fight and the expedition whole.
        while self.tables.load(self.table).cursor.undo not in (self.state.cursor.undo, None):
            self.gm.do("undo")


def main(examples="15"):
    document, faults = whole_schema(), []
    operations = [each.ok() for each in schemathesis.openapi.from_dict(document).get_all_operations()]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for role in ("player", "gm"):
            fuzzer = Fuzzer(server, role, document)
            for operation in operations:
                command = COMMANDS.get(operation.path.removeprefix("/command/"))
                if operation.label not in ENDS_THE_RUN and (role == "gm" or not command or command.for_players):
                    fuzzer.try_operation(operation, int(examples) * (5 if operation.path in BUSY_ROUTES else 1))
            print(role, fuzzer.answers.total(), "requests:", dict(sorted(fuzzer.answers.items())), flush=True)
            print("Never accepted:", *fuzzer.never_accepted)
            faults += fuzzer.faults
        print(*faults, server.log.read_text(), sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
