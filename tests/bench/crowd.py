"""Many tables at once, each with seven sockets and a move every two seconds."""

import asyncio
import os
from contextlib import AsyncExitStack, suppress
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

from tests.bench import rig, scene

MOVES, INTERVAL, IDLE_SECONDS, GRACE_SECONDS = 15, 2, 5, 10


def _cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _play(server, tables, relay):
    """A move is timed from when it was due, so a server that falls behind can't hide it by slowing its clients.

    The relay is timed just before and just after: beside the tables it would wait for their clients.
    """
    chance, timings, bare, unanswered = Random(7), [], [], []

    async def time_relay():
        for post in islice(rig.relayed_posts(), 40):
            await asyncio.sleep(rig.PAUSE)
            bare.append((await rig.deliver(*to_relay, *post))[0])

    async def play(http, sockets, players, due):
        dues = [due + number * INTERVAL for number in range(MOVES)]
        with suppress(TimeoutError):
            async with asyncio.timeout((MOVES + 1) * INTERVAL + GRACE_SECONDS):
                for post in rig.steps_east(players, MOVES):
                    await asyncio.sleep(dues[0] - perf_counter())
                    await rig.deliver(http, sockets, *post)
                    timings.append(perf_counter() - dues.pop(0))
        unanswered.extend(perf_counter() - one for one in dues)

    async with asyncio.timeout(2 * rig.LONGEST_SECONDS), AsyncExitStack() as stack:
        seated = [
            (
                await stack.enter_async_context(rig.poster(server.port)),
                await stack.enter_async_context(rig.listening(server.port, rig.keys_of(gm, players))),
                players,
            )
            for gm, players in tables
        ]
        to_relay = [
            await stack.enter_async_context(line) for line in (rig.poster(relay), rig.listening(relay, "0" * 7))
        ]
        await asyncio.sleep(1)
        await time_relay()
        started, used = perf_counter(), _cpu_seconds(server.process.pid)
        await asyncio.gather(*(play(*table, started + chance.uniform(0, INTERVAL)) for table in seated))
        cost = (_cpu_seconds(server.process.pid) - used) / len(timings)
        await time_relay()
    if unanswered:
        print(f"{len(unanswered)} moves were given up on, and count as answered at that moment")
    return timings + unanswered, cost, median(bare)


def _many(count, size, *, waits_until_idle=True):
    with rig.fresh_server(idle_seconds=IDLE_SECONDS) as server, rig.relay() as relay:
        tables = [scene.seat(server, scene.new_game(size, seed)) for seed in range(count)]
        empty = rig.megabytes(server.process.pid)
        timings, cost, unit = rig.run_clients(_play(server, tables, relay))
        rig.report(f"{count} tables of {size.side}×{size.side}", timings, unit)
        sleep(3 * IDLE_SECONDS * waits_until_idle)
        peak, idle = (rig.megabytes(server.process.pid, field) for field in ("VmHWM", "VmRSS"))
    afterwards = f", {idle:.0f} once idle" if waits_until_idle else ""
    print(f"{cost * 1000:.1f} ms of CPU a move; {empty:.0f} MB at start, {peak:.0f} at the peak{afterwards}")
    return rig.p95(timings) / unit, peak


def tables():
    slow, peak = _many(200, scene.SMALL, waits_until_idle=False)
    rig.judge("200 small tables, p95", slow, 10)
    rig.judge("200 small tables, peak memory", peak, 400, " MB")


def fewer_tables():
    _many(100, scene.SMALL)
    _many(50, scene.SMALL)
    _many(20, scene.REFERENCE)
