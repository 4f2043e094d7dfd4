"""Moves on the reference scene while the server has something heavy to do. That is asked for by another process."""

import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import count, takewhile
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import httpx
from PIL import Image
from websockets.sync.client import connect

from tests.bench import scene
from tests.bench.moves import reference
from tests.bench.rig import deliveries, fresh_server, judge, keys_of, megabytes, p95, report, steps_east
from tests.formats.drawn import uvtt
from tests.serving import Client

BUSY_SECONDS, MOST_MOVES = 8, 560


def noise(cells, pixels):
    """In a few shades, which PNG shrinks to about a quarter."""
    grain = Image.effect_noise((cells * pixels,) * 2, 2.2)
    return Image.merge("RGB", (grain, grain.point(lambda value: value // 64 * 64), Image.new("L", grain.size, 90)))


def _client(url, key):
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120, trust_env=False)


def _for_a_while():
    until = perf_counter() + BUSY_SECONDS
    return takewhile(lambda _: perf_counter() < until, count())


def _join(url, key, place):
    with _client(url, key) as http:
        for _ in _for_a_while():
            http.get(f"/t/{place}").raise_for_status()
            with connect(f"{url.replace('http', 'ws')}/api/ws?key={key}", max_size=None, proxy=None) as socket:
                socket.recv()
            sleep(0.1)


def _explore(url, key, place, token):
    """Walks from room to room, and fetches each tile that has changed."""
    fetched = set()
    with _client(url, key) as http:
        for step in _for_a_while():
            cell = scene.Cell(abs((step + 27) % 54 - 27), 3 + step // 27 % 4 * scene.ROOM)
            http.post("/api/commands", json={"type": "move_token", "token": token, "to": cell.name}).raise_for_status()
            for address in set(re.findall(r'href="(/art/[^"]+)', http.get(f"/t/{place}").text)) - fetched:
                http.get(address).raise_for_status()
                fetched.add(address)
    return len(fetched)


def _upload(url, key, path):
    started = perf_counter()
    with _client(url, key) as http, path.open("rb") as file:
        return http.post("/api/tables", files={"map": file}).raise_for_status().json()[
            "gm_key"
        ], perf_counter() - started


def _moves_during(name, server, table, work, *arguments):
    gm, players = table
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_for_nothing).result()
        busy = None

        def posts():
            nonlocal busy
            busy = pool.submit(work, server.url, *arguments)
            yield from takewhile(lambda _: not busy.done(), steps_east(players, MOST_MOVES))

        timings, _ = deliveries(server.port, keys_of(gm, players), posts())
        report(f"A move while {name}", timings, p95(reference()[0]), "quiet p95")
        judge(f"The p95 of a move while {name}, in quiet p95s", p95(timings) / p95(reference()[0]), 3)
        return busy.result()


def _for_nothing():
    """Has the other process import this module before the clock starts."""


def joining():
    with fresh_server() as server:
        table = scene.reference_table(server)
        newcomer = table[0].player("Newcomer", "A3")
        _moves_during("someone joins again and again", server, table, _join, newcomer.key, newcomer.place)


def masking():
    with fresh_server() as server:
        side = scene.SMALL.side
        explorer = server.table(uvtt(side, side, scene.rooms(scene.SMALL, Random(7)), image=noise(side, 128)))
        explorer = explorer.player("Explorer", "B3")
        asked = (explorer.key, explorer.place, explorer.token)
        tiles = _moves_during("art is being masked", server, scene.reference_table(server), _explore, *asked)
    print(f"{tiles} tiles were cut meanwhile")


def big_map():
    with fresh_server() as server, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.dd2vtt"
        size = path.write_bytes(uvtt(70, 70, image=noise(70, 140)))
        table = scene.reference_table(server)
        key, seconds = _moves_during("a big map imports", server, table, _upload, server.host_key, path)
        print(f"{size / 1e6:.0f} MB imported in {seconds:.1f} s, with a peak of {megabytes(server.process.pid):.0f} MB")
        player = Client(server, key).player("Player", "A0")
        tiles = [player.get(address).content for address in re.findall(r'href="(/art/[^"]+)', player.page)]
    print(f"A player who sees all of it loads {len(tiles)} tiles, {sum(map(len, tiles)) / 1e6:.1f} MB")
