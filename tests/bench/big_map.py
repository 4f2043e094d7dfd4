"""The memory and time that a 100 MB Universal VTT file takes to import (Linux): `python -m tests.bench.big_map`."""

import re
import tempfile
from pathlib import Path
from time import perf_counter

from PIL import Image

from tests.formats.drawn import uvtt
from tests.serving import Server

CELLS, PIXELS = 60, 140


def big_file():
    """Noise in a few shades, which PNG shrinks about as much as it does a painted map."""
    side = CELLS * PIXELS
    noise = Image.effect_noise((side, side), 2.2)
    return uvtt(
        CELLS,
        CELLS,
        image=Image.merge("RGB", (noise, noise.point(lambda value: value // 64 * 64), Image.new("L", noise.size, 90))),
    )


def peak_megabytes(pid):
    """Of a process and each of its children, added up."""
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    children = (child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split())
    return own + sum(map(peak_megabytes, children))


def main():
    content = big_file()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        started = perf_counter()
        gm = server.table(content)
        seconds, memory = perf_counter() - started, peak_megabytes(server.process.pid)
        player = gm.player("Player", "A0")
        tiles = [player.get(address).content for address in re.findall(r'href="(/art/[^"]+)', player.page)]
    print(f"{len(content) / 1e6:.0f} MB imported in {seconds:.1f} s, with a peak of {memory:.0f} MB in all processes")
    print(f"A player who sees all of it loads {len(tiles)} tiles, {sum(map(len, tiles)) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
