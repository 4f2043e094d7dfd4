"""Records what today's version stores and promises: `python -m tests.released.record 3`.

Each record is kept for good, and every later version has to open it.
"""

import gzip
import json
import re
import sys
import tempfile
from pathlib import Path

from app.store.backups import back_up, sqlite_url
from app.store.database import engine_for
from tests.serving import HOST_KEY, Client, Server
from tests.web.test_pictures import upload
from tests.web.test_restarts_and_archives import seat_of

RECORDS = Path(__file__).parent


def demo(server, route):
    opened = server.http.post(route, headers={"Authorization": f"Bearer {HOST_KEY}"})
    server.http.cookies.clear()
    gm = Client(server, re.search(r"=([\w-]+);", opened.headers["set-cookie"])[1])
    return gm, {player["name"]: seat_of(gm, player["id"]) for player in gm.view["players"]}


def fight_in_mid_prompt(server):
    gm, players = demo(server, "/ui/demo")
    tokens = {token["name"]: token["id"] for token in gm.view["tokens"]}
    archer = players["Archer"]
    upload(gm, "/ui/token-art", tokens=tokens["Archer"])
    gm.do("set_rule", rule="action_cards", value=False)
    gm.do("start_fight", manual_fog=True)
    archer.do("say", text="Держись!")
    archer.do("move_token", token=tokens["Archer"], to="D11")
    gm.do("enter_dice", totals=[19, 2, 9, 4, 3])
    archer.do("attack", token=tokens["Archer"], target=tokens["Pit brawler"])
    return gm


def rest_an_hour(gm, player):
    while prompts := gm.view["prompts"]:
        gm.do("answer", prompt=prompts[0]["id"], choice=prompts[0]["choices"][0]["code"])
    player.do("rest", explorer=re.search(r'"explorer": "(\w+)"', player.page)[1])


def expedition(server):
    gm, players = demo(server, "/ui/demo-expedition")
    for player in players.values():
        rest_an_hour(gm, player)
    return gm


def main(number):
    (record := RECORDS / number).mkdir()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        tables = {"fight": fight_in_mid_prompt(server), "expedition": expedition(server)}
        for name, gm in tables.items():
            (record / f"{name}.zip").write_bytes(gm.get("/api/archive").content)
        views = {name: {"key": gm.key, "view": gm.view} for name, gm in tables.items()}
        (record / "views.json").write_text(json.dumps(views, ensure_ascii=False) + "\n")
        (record / "openapi.json").write_text(server.http.get("/openapi.json").text + "\n")
        back_up(engine_for(sqlite_url(server.data / "cornerwise.db")), server.data / "copy.db")
        (record / "cornerwise.db.gz").write_bytes(gzip.compress((server.data / "copy.db").read_bytes()))


if __name__ == "__main__":
    main(*sys.argv[1:])
