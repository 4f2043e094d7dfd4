"""A seek in a game of 10,000 changes, beside a page load."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.bench.scene import reference_table
from tests.browser.screens import DESKTOP, Screen, launch
from tests.serving import Server

CHANGES, SAMPLES = 10_000, 40
_SEEK = """(index) => new Promise((done) => {
    document.addEventListener("board:updated", () => requestAnimationFrame(() => setTimeout(done)), { once: true });
    scrubber.value = index;
    scrubber.dispatchEvent(new Event("input"));
})"""


def play(gm, players, chance):
    """A quarter each: players' steps along their rows and back, monsters put down, rolls, and chat."""
    monsters = [token for token in gm.view["tokens"] if token["name"].startswith("Monster")]
    for turn in range(CHANGES // 4):
        player, steps = players[turn % len(players)], turn // len(players) + 1
        player.do("move_token", token=player.token, to=player.cell.shifted(abs((steps + 90) % 180 - 90), 0).name)
        gm.do("move_token", token=chance.choice(monsters)["id"], to=chance.choice(monsters)["cell"], place=True)
        player.do("roll", roll="s8+1")
        gm.do("say", text="The corridor goes on.")


def timed(work, *arguments, **options):
    started = perf_counter()
    work(*arguments, **options)
    return perf_counter() - started


def over_http(player, chance):
    place, moments = player.place, player.get("/ui/moments").json()

    def load():
        player.get(f"/t/{place}").raise_for_status()
        with player.socket() as socket:
            socket.recv()

    def seek(shown, wanted):
        player.get("/ui/moment", seat=f"{place}~{wanted}", shown=shown).raise_for_status()

    stops = chance.sample(moments, SAMPLES + 1)
    return zip(*((timed(load), timed(seek, *stops[n : n + 2])) for n in range(SAMPLES)), strict=True)


def in_chromium(player, chance):
    with sync_playwright() as playwright:
        screen = Screen(launch(playwright).new_context(**DESKTOP).new_page()).open(player.link)
        address = screen.page.url

        def load():
            screen.page.goto(address)
            screen.page.wait_for_selector("body[data-connection=live]")

        loads = [timed(load) for _ in range(SAMPLES // 2)]
        screen.page.goto(f"{address}?replay")
        screen.page.wait_for_selector("body[data-moment]")
        stops = chance.sample(range(1, int(screen("#scrubber").get_attribute("max"))), SAMPLES)
        return loads, [timed(screen.page.evaluate, _SEEK, stop) for stop in stops]


def replay():
    chance = Random(7)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        gm, players = reference_table(server)
        play(gm, players, chance)
        print(f"Reading the history, once: {timed(players[0].get, '/ui/moments'):.1f} s")
        for name, measure in (("Over HTTP", over_http), ("In Chromium", in_chromium)):
            loads, seeks = measure(players[0], chance)
            load, seek, slow = median(loads), median(seeks), quantiles(seeks, n=20)[-1]
            print(f"{name}: page load {load * 1000:.0f} ms; seek {seek * 1000:.0f} ms ({seek / load:.1f}×)", end=", ")
            print(f"p95 {slow * 1000:.0f} ms")
