"""Map art as an audience may have it: each tile with the stencil that the server cuts it by."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from app.game.board.entities import TILE_CELLS, Art
from app.grid import masks
from app.grid.cells import UNIT, Box, Cell
from app.grid.marks import Marks
from app.grid.masks import APRON, CHUNK_CELLS, SAMPLES, Bits, Chunk
from app.grid.walls import Segment
from app.vision.knowledge import KnownMap, known_walls

_PER_CHUNK = CHUNK_CELLS // TILE_CELLS
_PIXELS_AT_ONCE = 24_000_000
"""About what a phone will decode. Bigger art is sent coarse, and sharp only where the reader zooms in."""


class Stencil(NamedTuple):
    seen: Bits
    """The tile's samples, with an apron."""
    walls: tuple[Segment, ...]
    """Seen walls, which are shown with a margin on both sides."""


class Tile(NamedTuple):
    id: str
    first: Cell
    columns: int
    rows: int
    stencil: Stencil | None
    """None if the whole tile is known."""
    digest: str
    shrink: int


def tiles_of(known_map: KnownMap, art: Art) -> tuple[Tile, ...]:
    size = min(art.columns, known_map.columns), min(art.rows, known_map.rows)
    if known_map.whole:
        chunks = masks.chunks_over(known_map.whole.box)
        return tuple(tile for chunk in chunks for tile in _tiles_in(chunk, art, size, None, ()))
    found: list[Tile] = []
    for x, y in sorted(known_map.patches):
        around = (known_map.patches.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        marks = tuple(patch.marks for patch in around if patch)
        found += _tiles_in((x, y), art, size, masks.framed(known_map.ground, (x, y)), marks)
    return tuple(found)


@lru_cache(2048)
def _tiles_in(chunk: Chunk, art: Art, size: tuple[int, int], seen: Bits | None, marks: tuple[Marks, ...]) -> list[Tile]:
    shrink = 1
    while art.columns * art.rows * (art.pixels_per_cell // shrink) ** 2 > _PIXELS_AT_ONCE:
        shrink *= 2
    tiles = []
    for across, down in np.ndindex(_PER_CHUNK, _PER_CHUNK):
        x, y = chunk[0] * _PER_CHUNK + across, chunk[1] * _PER_CHUNK + down
        first = Cell(x * TILE_CELLS, y * TILE_CELLS)
        columns, rows = (min(TILE_CELLS, length - start) for length, start in zip(size, first, strict=True))
        if min(x, y) < 0 or min(columns, rows) <= 0:
            continue
        stencil = None
        if seen is not None:
            box = Box(first.column * UNIT, first.row * UNIT, (first.column + columns) * UNIT, (first.row + rows) * UNIT)
            top, left, side = down * TILE_CELLS * SAMPLES, across * TILE_CELLS * SAMPLES, TILE_CELLS * SAMPLES
            flags = masks.unpack(seen)[top : top + side + 2 * APRON, left : left + side + 2 * APRON]
            walls = _walls_near(box.grown(UNIT // 2), marks)
            if not (flags[APRON:-APRON, APRON:-APRON].any() or _walls_near(box.grown(UNIT // 8), marks)):
                continue
            stencil = _stencil(flags, first, size, walls)
        digest = blake2b(repr((art.id, x, y, columns, rows, stencil)).encode(), digest_size=10).hexdigest()
        tiles.append(Tile(f"tile_{x}_{y}", first, columns, rows, stencil, digest, shrink))
    return tiles


def _stencil(flags: np.ndarray, first: Cell, size: tuple[int, int], walls: tuple[Segment, ...]) -> Stencil | None:
    # Past the board's edge the last sample is repeated, so that the edge isn't softened as fog is.
    xs, ys = (
        np.arange(len(flags)).clip(APRON - start * SAMPLES, APRON + (length - start) * SAMPLES - 1)
        for start, length in zip(first, size, strict=True)
    )
    flags = flags[ys][:, xs]
    return None if flags.all() else Stencil(masks.pack(flags), walls)


def _walls_near(box: Box, marks: tuple[Marks, ...]) -> tuple[Segment, ...]:
    segments = (wall.segment for group in marks for wall in known_walls(group))
    return tuple(sorted(segment for segment in segments if box.meets(segment.box)))
