"""Props: whole for the GM to handle, and for everyone else as tiles of the parts that they have seen."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from app.engine.state import State
from app.game.board.entities import TILE_CELLS, Prop
from app.grid import masks
from app.grid.cells import Box
from app.grid.masks import CHUNK_SAMPLES, PITCH, SAMPLES, Bits, Chunk
from app.grid.props import PropParts, PropShape, footprint
from app.vision.knowledge import Knowledge

TILE_SAMPLES = TILE_CELLS * SAMPLES


class PropView(NamedTuple):
    id: str
    name: str
    shape: PropShape
    size: float
    hidden: bool


class PropPiece(NamedTuple):
    shape: PropShape
    """Without its place in the order, which would count the props that weren't seen."""
    seen: Bits
    unseen: Bits
    """Both are samples of the tile that the prop covers."""


class PropTile(NamedTuple):
    id: str
    corner: tuple[int, int]
    """Where its samples start."""
    box: Box
    """Around those that show anything."""
    pieces: tuple[PropPiece, ...]
    """The lowest first."""
    digest: str


def prop_views(state: State, known: Knowledge) -> tuple[PropView, ...]:
    props = state.by_id(Prop, known.scene.id).values() if known.is_gm else ()
    return tuple(
        PropView(prop.id, prop.name, prop.shape, prop.size, prop.hidden)
        for prop in sorted(props, key=lambda prop: prop.shape)
    )


@lru_cache(1024)
def prop_tiles(chunk: Chunk, parts: PropParts) -> list[PropTile]:
    layers = [
        (shape._replace(order=0), masks.unpack(bits), masks.unpack(footprint(shape).get(chunk, masks.NOTHING)))
        for shape, bits in sorted(parts)
    ]
    tiles, (left, top, _, _) = [], masks.chunk_box(chunk)
    for y in range(0, CHUNK_SAMPLES, TILE_SAMPLES):
        for x in range(0, CHUNK_SAMPLES, TILE_SAMPLES):
            area = np.s_[y : y + TILE_SAMPLES, x : x + TILE_SAMPLES]
            pieces = tuple(
                PropPiece(shape, masks.pack(seen[area]), masks.pack(covered[area] & ~seen[area]))
                for shape, seen, covered in layers
                if seen[area].any()
            )
            if pieces:
                tiles.append(_tile(left + x * PITCH, top + y * PITCH, pieces))
    return tiles


def _tile(left: int, top: int, pieces: tuple[PropPiece, ...]) -> PropTile:
    ys, xs = np.nonzero(np.any([masks.unpack(piece.seen) for piece in pieces], axis=0))
    box = Box(
        left + int(xs.min()) * PITCH,
        top + int(ys.min()) * PITCH,
        left + int(xs.max() + 1) * PITCH,
        top + int(ys.max() + 1) * PITCH,
    )
    digest = blake2b(repr((left, top, pieces)).encode(), digest_size=10).hexdigest()
    side = TILE_SAMPLES * PITCH
    return PropTile(f"props_{left // side}_{top // side}", (left, top), box, pieces, digest)
