"""Timing commands from their POST to the last socket, beside the bare relay."""

import asyncio
import gc
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice, repeat
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx
from websockets.asyncio.client import connect

from tests.postgres import Postgres
from tests.serving import Server

PAUSE, AT_A_TIME, LONGEST_SECONDS = 0.03, 6, 240
VERDICTS = []


@contextmanager
def fresh_server(**settings):
    """So that nothing is cached from an earlier measurement."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **settings) as server:
        yield server


@contextmanager
def two_servers():
    with Postgres() as postgres:
        url = postgres.new_database()
        with fresh_server(database=url) as one, fresh_server(database=url) as other:
            yield one, other


async def next_message(socket):
    while "data-ambient" in (message := await socket.recv()):
        pass
    return message


@asynccontextmanager
async def listening(port, keys):
    """Sockets that have had their whole view."""
    async with AsyncExitStack() as stack:
        sockets = []
        for key in keys:
            address = f"ws://127.0.0.1:{port}/api/ws?key={key}"
            opening = connect(address, max_size=None, max_queue=None, ping_interval=None, proxy=None)
            sockets.append(await stack.enter_async_context(opening))
            await next_message(sockets[-1])
        yield sockets


def poster(port):
    return httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False, verify=False)


def post(http, key, body, address="/api/commands"):
    return http.post(address, json=body, headers={"Authorization": f"Bearer {key}"})


async def deliver(http, sockets, key, body):
    """The seconds until every socket has its message, and those messages."""
    started = perf_counter()
    posting = asyncio.create_task(post(http, key, body))
    messages = [await next_message(socket) for socket in sockets]
    seconds = perf_counter() - started
    (await posting).raise_for_status()
    return seconds, messages


@dataclass
class Series:
    """Posts to time, and afterwards the timings and the messages of `deliver`."""

    port: int
    keys: list
    posts: Iterator
    listen_at: int | None = None
    pause: float = PAUSE
    is_previewed: bool = False
    """Each is previewed before the pause, as a drag is before its drop."""
    timings: list = field(default_factory=list)
    messages: list = field(default_factory=list)


def take_turns(*all_series):
    """A few posts of each in turn, so that figures to be compared meet the same moods of the machine."""

    async def run():
        async with asyncio.timeout(LONGEST_SECONDS), AsyncExitStack() as stack:
            enter = stack.enter_async_context
            lines = [
                (one, await enter(poster(one.port)), await enter(listening(one.listen_at or one.port, one.keys)))
                for one in all_series
            ]
            await asyncio.sleep(0.5)
            for series, http, sockets in cycle(lines):
                if not (posts := list(islice(series.posts, AT_A_TIME))):
                    return
                for key, body in posts:
                    if series.is_previewed:
                        (await post(http, key, body, "/ui/preview")).raise_for_status()
                    await asyncio.sleep(series.pause)
                    seconds, messages = await deliver(http, sockets, key, body)
                    series.timings.append(seconds)
                    series.messages.append(list(Counter(messages).items()))

    run_clients(run())


def run_clients(work):
    """The scenes that were built are set aside, or searching them for garbage would count as the server's time."""
    gc.collect()
    gc.freeze()
    try:
        return asyncio.run(work)
    finally:
        gc.unfreeze()


def deliveries(*arguments):
    take_turns(series := Series(*arguments))
    return series.timings, series.messages


@contextmanager
def relay():
    with subprocess.Popen([sys.executable, "-m", "tests.bench.relay"], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()


def relayed_posts():
    return repeat(("none", {"type": "move_token", "token": "0123456789a", "to": "B17"}))


def beside_baseline(*arguments, **options):
    """The timings, the messages, and the median of the bare relay to as many sockets."""
    ours = Series(*arguments, **options)
    with relay() as port:
        bare = Series(port, ["none"] * len(ours.keys), relayed_posts(), pause=ours.pause)
        take_turns(ours, bare)
    return ours.timings, ours.messages, median(bare.timings)


@cache
def baseline():
    """The relay's median for seven sockets, for work that can't be timed in turns with it."""
    with relay() as port:
        return median(deliveries(port, ["none"] * 7, islice(relayed_posts(), 60))[0])


def keys_of(gm, players):
    return [client.key for client in (gm, *players)]


def steps_east(players, moves, cells=1):
    """Each to a cell that nobody has stood on, so its sight is cached only if the server has worked it out ahead."""
    for number in range(moves):
        player = players[number % len(players)]
        player.cell = player.cell.shifted(cells, 0)
        yield player.key, {"type": "move_token", "token": player.token, "to": player.cell.name}


def p95(timings):
    return quantiles(timings, n=20, method="inclusive")[-1]


def report(name, timings, unit, unit_name="baseline"):
    figures = {"median": median(timings), "p95": p95(timings), "worst": max(timings)}
    listed = ", ".join(f"{kind} {value * 1000:.1f} ms ({value / unit:.1f}×)" for kind, value in figures.items())
    print(f"{name}: {listed}; {unit_name} {unit * 1000:.1f} ms; {len(timings)} timed; load {os.getloadavg()[0]:.1f}")


def judge(name, measured, target, unit="×", *, at_least=False):
    """Prints a figure beside its target, and keeps the line for the summary."""
    is_met = measured >= target if at_least else measured <= target
    VERDICTS.append(f"{name}: {measured:.2f}{unit}, target {target:g}{unit}: {'met' if is_met else 'MISSED'}")
    print(f"  {VERDICTS[-1]}", flush=True)


def megabytes(pid, field="VmHWM"):
    """The peak, or VmRSS for now, of a process and each of its children, added up. Linux only."""
    own = int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    children = (child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split())
    return own + sum(megabytes(child, field) for child in children)
