"""In Chromium: how soon art shows, and whether gestures keep the page waiting."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.grid.cells import Point
from tests.bench.moves import reference
from tests.bench.rig import fresh_server, judge, report
from tests.bench.scene import reference_table
from tests.browser.screens import DESKTOP, PHONE, Screen, launch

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
# Playwright's own ways of waiting search the whole page, in tasks that would count as the page's.
_ARRIVES = """async ([token, cell]) => {
    const isThere = () => document.getElementById(`token-${token}`).dataset.cell === cell;
    for (let tries = 0; tries < 150 && !isThere(); tries++) await new Promise((done) => setTimeout(done, 100));
    return isThere();
}"""
_SLOWDOWN, _LONG_TASK_MS = 4, 50
# An imitated graphics card would take the cores from the page.
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


@contextmanager
def _screen_of(client, device=DESKTOP, options=()):
    with sync_playwright() as playwright:
        screen = Screen(launch(playwright, options=options).new_context(**device).new_page()).open(client.link)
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
    """By touch on a phone's screen, with the page's thread slowed. A drag includes applying its move's message."""
    longest = 0
    with fresh_server() as server:
        gm, players = reference_table(server)
        for player in players:
            player.cell = player.cell.shifted(45, 0)
            player.do("move_token", token=player.token, to=player.cell.name)
        for name, client, hero in (("A player", players[2], players[2]), ("The GM", gm, players[3])):
            with _screen_of(client, PHONE, _NO_GPU) as screen:
                session = screen.page.context.new_cdp_session(screen.page)
                session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
                screen.press("Digit0")
                for gesture in (_zoom, _pan, _drag):
                    tasks = _tasks_during(gesture, screen, hero)
                    print(f"{name}, {gesture.__name__[1:]}: {_summary(tasks)}", flush=True)
                    longest = max(longest, *(task["dur"] / 1000 for task in tasks))
    print(f"Load {os.getloadavg()[0]:.1f}")
    judge("The longest task of a gesture on a slow phone", longest, _LONG_TASK_MS, " ms")


def _summary(tasks):
    """CPU time tells a slow page from a busy machine, and the source tells the page's work from the browser's own."""
    over = sum(task["dur"] > _LONG_TASK_MS * 1000 for task in tasks)
    longest, cpu = max(tasks, key=lambda task: task["dur"]), max(task.get("tdur", 0) for task in tasks)
    source = Path(longest["args"].get("src_file", "unknown")).stem
    return f"{over} of {len(tasks)} over, up to {longest['dur'] / 1000:.0f} ms ({source}), {cpu / 1000:.0f} ms of CPU"


def _tasks_during(gesture, screen, hero):
    """The trace's event for each task on the page's main thread. Its times are in microseconds."""
    browser = screen.page.context.browser
    screen.page.wait_for_timeout(300)
    browser.start_tracing(page=screen.page, categories=["toplevel", "__metadata"])
    gesture(screen, hero)
    screen.page.wait_for_timeout(300)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    main = {(event["pid"], event["tid"]) for event in events if event["args"].get("name") == "CrRendererMain"}
    tasks = (event for event in events if event["name"] == "ThreadControllerImpl::RunTask")
    return [task for task in tasks if "dur" in task and (task["pid"], task["tid"]) in main]


def _pinch(screen, x, y, start, end):
    screen.swipe(*(((x + way * start, y), (x + way * end, y)) for way in (-1, 1)))


def _zoom(screen, hero):
    """From the whole map in to the hero, out again, and back in to where cells can be dragged over."""
    for start, end in ((30, 120), (30, 120), (120, 30), (120, 30), (30, 120), (35, 105)):
        _pinch(screen, *screen.at(hero.cell.name), start, end)


def _pan(screen, hero):
    for dx, dy in ((150, 0), (0, 200), (-150, 0), (0, -200)):
        # Nobody stands in line with the doorways, so the finger lands on the map.
        x, y = screen.at(hero.cell.shifted(-1 if dx >= 0 else -3, 0).name)
        screen.swipe(((x, y), (x + dx, y + dy)))


def _drag(screen, hero):
    for cells in (3, -2, 3, -2):
        start, hero.cell = hero.cell, hero.cell.shifted(cells, 0)
        screen.swipe((screen.at(start.name), screen.at(hero.cell.name)))
        assert screen.page.evaluate(_ARRIVES, [hero.token, hero.cell.name]), f"No move to {hero.cell.name}"
        screen.page.wait_for_timeout(600)
