"""Records what today's version stores and promises: `python -m tests.released.record N`, for format N.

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
from tests.released import public_names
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


def campaign(server):
    """Under Adventure Edition, with a bit of everything that a table keeps, and a casting that asks a question."""
    gm, players = demo(server, "/ui/demo-adventure")
    tokens = {token["name"]: token["id"] for token in gm.view["tokens"]}
    crypt, knight, mage = gm.view["scene"]["id"], tokens["Knight"], tokens["Mage"]
    gm.do("add_picture_scene", name="The inn", text="Rain on the shutters.")
    cellar = gm.do("add_scene", name="The cellar", columns=8, rows=8)["scene"]
    gm.do("open_scene", scene=crypt)
    gm.do("link_stairs", stairs=gm.do("add_stairs", cell="K11")["stairs"], scene=cellar, cell="B2")
    gm.do("paint_height", cells=["J2", "K2"], height=2)
    gm.do("add_light", at=[12, 8], radius=3, dim=5, colour="#ffb060")
    upload(gm, "/ui/props", at="12,9", size=2)
    gm.do("place_item", name="Dagger", cell="L10")
    gm.do("add_character", name="Innkeeper")
    gm.do("set_own_feature", character=knight, name="Old soldier", to="Notice", value=1)
    gm.do("add_counter", name="The ritual", goal=6)
    gm.do("draw_card")
    gm.do("show_handout", handout=gm.do("add_handout", title="A letter", text="Come *alone*.")["handout"])
    gm.do("set_by_post", on=True)
    gm.do("start_task", trait="Occult", characters=[mage])
    gm.player("Newcomer").do("edit_build", name="Wanderer")
    players["Knight"].do("stash_item", character=knight, item="Shield", confirmed=True)
    players["Knight"].do("set_orders", character=knight, soak="spend")
    gm.do("start_fight")
    gm.do("give_turn", token=mage)
    gm.do("enter_dice", totals=[3, 2])
    players["Mage"].do("cast", token=mage, power="Bolt", target=tokens["Skeleton"], confirmed=True)
    assert players["Mage"].view["prompts"]
    return gm


def main(number):
    (record := RECORDS / number).mkdir()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        tables = {"fight": fight_in_mid_prompt(server), "expedition": expedition(server), "campaign": campaign(server)}
        for name, gm in tables.items():
            (record / f"{name}.zip").write_bytes(gm.get("/api/archive").content)
        views = {name: {"key": gm.key, "view": gm.view} for name, gm in tables.items()}
        (record / "views.json").write_text(json.dumps(views, ensure_ascii=False) + "\n")
        (record / "openapi.json").write_text(server.http.get("/openapi.json").text + "\n")
        (record / "public_names.json").write_text(public_names.as_json())
        back_up(engine_for(sqlite_url(server.data / "cornerwise.db")), server.data / "copy.db")
        (record / "cornerwise.db.gz").write_bytes(gzip.compress((server.data / "copy.db").read_bytes()))


if __name__ == "__main__":
    main(*sys.argv[1:])
