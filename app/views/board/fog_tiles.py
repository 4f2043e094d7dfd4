"""Soft-edged areas, chunk by chunk. After a move, only the chunks around what changed are cut again."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from app.grid import masks
from app.grid.masks import NOTHING, Bits, Chunk, Mask


class FogTile(NamedTuple):
    id: str
    chunk: Chunk
    bits: Bits
    """With an apron."""


class FogTiles(NamedTuple):
    mask: Mask = {}  # noqa: RUF012 (never written to)
    in_order: tuple[FogTile, ...] = ()

    def updated(self, layer: str, mask: Mask) -> "FogTiles":
        if mask == self.mask:
            return self
        fog_tiles = {fog_tile.chunk: fog_tile for fog_tile in self.in_order}
        for chunk in set(_stale(self.mask, mask)):
            if chunk in mask:
                fog_tiles[chunk] = FogTile(chunk_name(layer, chunk), chunk, masks.framed(mask, chunk))
        return FogTiles(mask, tuple(map(fog_tiles.__getitem__, sorted(mask))))


def chunk_name(layer: str, chunk: Chunk) -> str:
    return f"{layer}_{chunk[0]}_{chunk[1]}"


def _stale(before: Mask, after: Mask) -> Iterator[Chunk]:
    for x, y in {chunk for chunk, _ in before.items() ^ after.items()}:
        columns, rows = masks.borders_between(before.get((x, y), NOTHING), after.get((x, y), NOTHING))
        yield from product([x, *(x + dx for dx in columns)], [y, *(y + dy for dy in rows)])
