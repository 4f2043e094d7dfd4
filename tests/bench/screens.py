"""In Chromium: how soon art shows, and whether gestures keep the page waiting."""

import os
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.grid.cells import Point
from tests.bench.moves import reference
from tests.bench.rig import fresh_server, report
from tests.bench.scene import reference_table
from tests.browser.screens import DESKTOP, Screen, launch

_ENTER = """async ([key, body]) => {
    const shown = () => [...document.querySelectorAll("#tiles image")];
    const before = new Set(shown().map((tile) => tile.href.baseVal));
    const told = new Promise((done) => document.addEventListener("board:updated", done, { once: true }));
    const started = performance.now();
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    fetch("/api/commands", { method: "POST", headers, body: JSON.stringify(body) });
    await told;
    const fresh = shown().filter((tile) => !before.has(tile.href.baseVal));
    await Promise.all(fresh.map((tile) => tile.decode()));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return [fresh.length, (performance.now() - started) / 1000];
}"""
_WATCH = """() => {
    window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
        .observe({ type: "longtask" });
}"""


@contextmanager
def _screen_of(client):
    with sync_playwright() as playwright:
        screen = Screen(launch(playwright).new_context(**DESKTOP).new_page()).open(client.link)
        screen.page.wait_for_timeout(2000)
        yield screen


def art():
    """The GM puts a player's token down beside one door after another. Timed until each new tile has been drawn."""
    tomb = Path(os.environ.get("CORNERWISE_SHARED", ""), "samples/uvtt/dd-litch-tomb.dd2vtt")
    if not tomb.is_file():
        return print("Not measured: CORNERWISE_SHARED does not name the folder that holds dd-litch-tomb")
    unit = reference()[2]
    with fresh_server() as server:
        gm = server.table(tomb.read_bytes())
        cells = []
        for door in gm.view["scene"]["doors"]:
            (x1, y1), (x2, y2) = door["from"], door["to"]
            dx, dy = (0, 1) if abs(x2 - x1) > abs(y2 - y1) else (1, 0)
            cells += [Point.from_cells((x1 + x2) / 2 + way * dx, (y1 + y2) / 2 + way * dy).cell for way in (-1, 1)]
        timings = []
        first, *others = dict.fromkeys(cells)
        player = gm.player("Player", first.name)
        with _screen_of(player) as screen:
            for cell in others:
                move = {"type": "move_token", "token": player.token, "to": cell.name, "place": True}
                tiles, seconds = screen.page.evaluate(_ENTER, [gm.key, move])
                timings += [seconds] * bool(tiles)
                screen.page.wait_for_timeout(500)
    return report("The art of a room just entered", timings, unit)


def gestures():
    with fresh_server() as server:
        gm, players = reference_table(server)
        for player in players:
            player.cell = player.cell.shifted(45, 0)
            player.do("move_token", token=player.token, to=player.cell.name)
        for name, client, hero in (("A player", players[2], players[2]), ("The GM", gm, players[3])):
            with _screen_of(client) as screen:
                screen.page.evaluate(_WATCH)
                for gesture in (_zoom, _pan, _drag):
                    gesture(screen, hero)
                    screen.page.wait_for_timeout(1000)
                    tasks = screen.page.evaluate("longTasks.splice(0)")
                    worst = f", the longest {max(tasks):.0f} ms" if tasks else ""
                    print(f"{name}, {gesture.__name__[1:]}: {len(tasks)} tasks over 50 ms{worst}")
        print(f"Load {os.getloadavg()[0]:.1f}")


def _zoom(screen, hero):
    screen.press("Digit0")
    screen.point(hero.cell.name)
    for delta in [-100] * 12 + [100] * 12 + [-100] * 8:
        screen.page.mouse.wheel(0, delta)
        screen.page.wait_for_timeout(40)


def _pan(screen, hero):
    x, y = screen.at(hero.cell.name)
    screen.page.mouse.move(x, y)
    screen.page.mouse.down(button="middle")
    for dx, dy in ((300, 0), (0, 250), (-300, 0), (0, -250), (0, 0)):
        screen.page.mouse.move(x + dx, y + dy, steps=20)
    screen.page.mouse.up(button="middle")


def _drag(screen, hero):
    for _ in range(4):
        start, hero.cell = hero.cell, hero.cell.shifted(3, 0)
        screen.drag(start.name, *(start.shifted(step, 0).name for step in (1, 2, 3)))
        screen.sees(next(token["name"] for token in hero.view["tokens"] if token["mine"]), hero.cell.name)
        screen.page.wait_for_timeout(600)
