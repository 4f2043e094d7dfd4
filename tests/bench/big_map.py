"""What a 100 MB Universal VTT file costs to import (Linux): `python -m tests.bench.big_map`."""

import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import httpx
from PIL import Image

from tests.formats.drawn import uvtt
from tests.serving import HOST_KEY, Client, Server

CELLS, PIXELS = 70, 140
QUIET_MOVES, PAUSE = 100, 0.03


def big_file():
    """Noise in a few shades, which PNG shrinks to about a quarter."""
    side = CELLS * PIXELS
    noise = Image.effect_noise((side, side), 2.2)
    return uvtt(
        CELLS,
        CELLS,
        image=Image.merge("RGB", (noise, noise.point(lambda value: value // 64 * 64), Image.new("L", noise.size, 90))),
    )


def upload(url, path):
    """Runs in its own process, so that sending the file doesn't delay the moves being timed."""
    started, headers = perf_counter(), {"Authorization": f"Bearer {HOST_KEY}"}
    with path.open("rb") as file:
        response = httpx.post(f"{url}/api/tables", files={"map": file}, headers=headers, timeout=120, trust_env=False)
    return response.raise_for_status().json()["gm_key"], perf_counter() - started


def move_times(player):
    for cell in cycle(("B0", "A0")):
        sleep(PAUSE)
        started = perf_counter()
        player.do("move_token", token=player.token, to=cell)
        yield (perf_counter() - started) * 1000


def peak_megabytes(pid):
    """Of a process and each of its children, added up."""
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    children = (child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split())
    return own + sum(map(peak_megabytes, children))


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, ProcessPoolExecutor(1) as sender:
        path = Path(folder) / "big.dd2vtt"
        size = path.write_bytes(big_file())
        moves = move_times(server.table().player("Neighbour", "A0"))
        quiet, busy = [next(moves) for _ in range(QUIET_MOVES)], []
        sending = sender.submit(upload, server.url, path)
        while not sending.done():
            busy.append(next(moves))
        (key, seconds), memory = sending.result(), peak_megabytes(server.process.pid)
        player = Client(server, key).player("Player", "A0")
        addresses = re.findall(r'href="(/art/[^"]+)', player.page)
        tiles = [player.get(address).raise_for_status().content for address in addresses]
    print(f"{size / 1e6:.0f} MB imported in {seconds:.1f} s, with a peak of {memory:.0f} MB in all processes")
    for name, times in (("before", quiet), ("during", busy)):
        figures = f"median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms, worst {max(times):.1f} ms"
        print(f"{len(times)} moves at another table {name} it: {figures}")
    print(f"A player who sees all of it loads {len(tiles)} tiles, {sum(map(len, tiles)) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
