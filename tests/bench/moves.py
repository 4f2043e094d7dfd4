"""How long a player's move takes to reach the last of seven screens: `python -m tests.bench.moves`."""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx
from websockets.asyncio.client import connect

from tests.bench.scene import reference_table
from tests.serving import Server

MOVES, PAUSE = 300, 0.03


async def _next_message(socket):
    while "data-ambient" in (message := await socket.recv()):
        pass
    return message


async def deliveries(port, keys, posts):
    """For each post, the seconds until every socket has its message, and those messages."""
    timings, received = [], []
    async with AsyncExitStack() as stack, asyncio.timeout(300):
        http = await stack.enter_async_context(httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False))
        sockets = []
        for key in keys:
            address = f"ws://127.0.0.1:{port}/api/ws?key={key}"
            sockets.append(await stack.enter_async_context(connect(address, max_size=None, proxy=None)))
            await _next_message(sockets[-1])
        for key, body in posts:
            await asyncio.sleep(PAUSE)
            started = perf_counter()
            posting = asyncio.create_task(
                http.post("/api/commands", json=body, headers={"Authorization": f"Bearer {key}"})
            )
            received.append([await _next_message(socket) for socket in sockets])
            timings.append(perf_counter() - started)
            (await posting).raise_for_status()
    return timings, received


def steps_east(players):
    for number in range(MOVES):
        player = players[number % len(players)]
        player.cell = player.cell.shifted(1, 0)
        yield player.key, {"type": "move_token", "token": player.token, "to": player.cell.name}


def page_load(client):
    address, started = f"/t/{client.place}", perf_counter()
    client.get(address).raise_for_status()
    with client.socket() as socket:
        socket.recv()
        return perf_counter() - started


def report(name, timings, baseline):
    figures = {"median": median(timings), "p95": quantiles(timings, n=20)[-1]}
    print(
        f"{name:<26}", *(f"{kind} {value * 1000:6.1f} ms ({value / baseline:4.1f}×)" for kind, value in figures.items())
    )


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        gm, players = reference_table(server)
        keys = [client.key for client in (gm, *players)]
        moves, messages = asyncio.run(deliveries(server.port, keys, steps_east(players)))
        loads = [page_load(player) for player in players * 4]
    with subprocess.Popen([sys.executable, "-m", "tests.bench.relay"], stdout=subprocess.PIPE) as relay:
        try:
            copies = (("none", message) for message in messages)
            relayed, _ = asyncio.run(deliveries(int(relay.stdout.readline()), keys, copies))
        finally:
            relay.terminate()
    for name, timings in (("Bare relay", relayed), ("A move", moves), ("A player's page and view", loads)):
        report(name, timings, median(relayed))
    print(f"A player's message: median {median(len(sent[1].encode()) for sent in messages):.0f} bytes")


if __name__ == "__main__":
    main()
