"""The map itself, chunk by chunk: floor, fog, walls and art."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from app.grid import masks
from app.grid.cells import Cells
from app.grid.layout import Layout
from app.grid.masks import Bits, Chunk, Mask
from app.grid.walls import Barrier, Segment, WallKind
from app.table.entities import Art
from app.table.knowledge import Chart, known_walls
from app.views.tiles import Tile, tiles_of

_FITTINGS = (WallKind.WINDOW, WallKind.CURTAIN, WallKind.LOW, WallKind.SECRET)


class Wash(NamedTuple):
    """A soft-edged area within one chunk."""

    id: str
    chunk: Chunk
    bits: Bits


class Walls(NamedTuple):
    id: str
    segments: tuple[Segment, ...]


class Fittings(NamedTuple):
    id: str
    by_kind: tuple[tuple[WallKind, tuple[Segment, ...]], ...]


class Shaded(NamedTuple):
    id: str
    cells: Cells


class Ground(NamedTuple):
    floor: tuple[Wash, ...]
    remembered: tuple[Wash, ...]
    gloom: tuple[Wash, ...]
    tiles: tuple[Tile, ...]
    difficult: tuple[Shaded, ...]
    walls: tuple[Walls, ...]
    fittings: tuple[Fittings, ...]
    doors: tuple[Barrier, ...]


@lru_cache(64)
def ground_of(chart: Chart, art: Art | None) -> Ground:
    patches = sorted(chart.patches.items())
    barriers = _by_chunk(chart.whole) if chart.whole else {chunk: known_walls(patch.marks) for chunk, patch in patches}
    drawn = [_drawn(chunk, walls) for chunk, walls in barriers.items()]
    is_painted_over = art and art.columns >= chart.columns and art.rows >= chart.rows
    return Ground(
        floor=() if is_painted_over else _washes("floor", chart.ground),
        remembered=_washes("dim", masks.difference(chart.ground, chart.in_view)) if chart.is_shaded else (),
        gloom=_washes("gloom", chart.gloom),
        tiles=tiles_of(chart, art) if art else (),
        difficult=tuple(Shaded(_name("rough", chunk), patch.difficult) for chunk, patch in patches if patch.difficult),
        walls=tuple(walls for walls, _, _ in drawn if walls.segments),
        fittings=tuple(fittings for _, fittings, _ in drawn if fittings.by_kind),
        doors=tuple(sorted(door for _, _, doors in drawn for door in doors)),
    )


def _name(layer: str, chunk: Chunk) -> str:
    return f"{layer}_{chunk[0]}_{chunk[1]}"


def _washes(layer: str, mask: Mask) -> tuple[Wash, ...]:
    return tuple(Wash(_name(layer, chunk), chunk, masks.framed(mask, chunk)) for chunk in sorted(mask))


@lru_cache(16)
def _by_chunk(layout: Layout) -> dict[Chunk, tuple[Barrier, ...]]:
    grouped: defaultdict[Chunk, list[Barrier]] = defaultdict(list)
    for barrier in sorted(layout.barriers):
        grouped[masks.chunk_of(barrier.segment.middle)].append(barrier)
    return {chunk: tuple(grouped[chunk]) for chunk in sorted(grouped)}


@lru_cache(2048)
def _drawn(chunk: Chunk, barriers: tuple[Barrier, ...]) -> tuple[Walls, Fittings, tuple[Barrier, ...]]:
    def of_kind(kind: WallKind) -> tuple[Segment, ...]:
        return tuple(barrier.segment for barrier in barriers if barrier.kind is kind)

    fittings = tuple((kind, segments) for kind in _FITTINGS if (segments := of_kind(kind)))
    doors = tuple(barrier for barrier in barriers if barrier.id)
    return Walls(_name("walls", chunk), of_kind(WallKind.WALL)), Fittings(_name("fittings", chunk), fittings), doors
