"""The map itself, chunk by chunk: floor, fog, walls and art."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.engine.caches import Memo
from app.game.board.entities import Art
from app.grid import masks
from app.grid.cells import Cells
from app.grid.layout import Layout
from app.grid.marks import Marks
from app.grid.masks import Chunk, Mask
from app.grid.walls import Barrier, Segment, WallKind
from app.views.board.fog_tiles import Wash, Washes, chunk_name
from app.views.board.tiles import Tile, tiles_of
from app.vision.knowledge import Chart, known_walls

_FITTINGS = (WallKind.WINDOW, WallKind.CURTAIN, WallKind.LOW, WallKind.SECRET)


class Walls(NamedTuple):
    id: str
    segments: tuple[Segment, ...]


class Fittings(NamedTuple):
    id: str
    by_kind: tuple[tuple[WallKind, tuple[Segment, ...]], ...]


class Shaded(NamedTuple):
    id: str
    cells: Cells


_Drawn = tuple[Walls, Fittings, tuple[Barrier, ...]]


class Ground(NamedTuple):
    floor: tuple[Wash, ...]
    remembered: tuple[Wash, ...]
    gloom: tuple[Wash, ...]
    tiles: tuple[Tile, ...]
    difficult: tuple[Shaded, ...]
    walls: tuple[Walls, ...]
    fittings: tuple[Fittings, ...]
    doors: tuple[Barrier, ...]


def ground_of(chart: Chart, art: Art | None, memo: Memo | None = None) -> Ground:
    """With the table's memo, it is patched from the ground last drawn there."""
    return chart.memo.get(Ground, (art,), lambda: _ground(chart, art, memo or Memo()))


def _ground(chart: Chart, art: Art | None, memo: Memo) -> Ground:
    patches = sorted(chart.patches.items())
    drawn = _all_drawn(chart.whole) if chart.whole else [_seen_drawn(chunk, patch.marks) for chunk, patch in patches]
    is_painted_over = art and art.columns >= chart.columns and art.rows >= chart.rows

    def washes(layer: str, mask: Mask) -> tuple[Wash, ...]:
        key = (Wash, layer, bool(chart.whole))
        return memo.get(key, (mask,), lambda: (memo.latest(key) or Washes()).become(layer, mask)).in_order

    return Ground(
        floor=() if is_painted_over else washes("floor", chart.ground),
        remembered=washes("dim", masks.difference(chart.ground, chart.in_view)) if chart.is_shaded else (),
        gloom=washes("gloom", chart.gloom),
        tiles=tiles_of(chart, art) if art else (),
        difficult=tuple(
            Shaded(chunk_name("rough", chunk), patch.difficult) for chunk, patch in patches if patch.difficult
        ),
        walls=tuple(walls for walls, _, _ in drawn if walls.segments),
        fittings=tuple(fittings for _, fittings, _ in drawn if fittings.by_kind),
        doors=tuple(sorted(door for _, _, doors in drawn for door in doors)),
    )


@lru_cache(16)
def _all_drawn(layout: Layout) -> list[_Drawn]:
    grouped: defaultdict[Chunk, list[Barrier]] = defaultdict(list)
    for barrier in sorted(layout.barriers):
        grouped[masks.chunk_of(barrier.segment.middle)].append(barrier)
    return [_drawn(chunk, grouped[chunk]) for chunk in sorted(grouped)]


@lru_cache(2048)
def _seen_drawn(chunk: Chunk, marks: Marks) -> _Drawn:
    return _drawn(chunk, known_walls(marks))


def _drawn(chunk: Chunk, barriers: Sequence[Barrier]) -> _Drawn:
    def of_kind(kind: WallKind) -> tuple[Segment, ...]:
        return tuple(barrier.segment for barrier in barriers if barrier.kind is kind)

    fittings = tuple((kind, segments) for kind in _FITTINGS if (segments := of_kind(kind)))
    doors = tuple(barrier for barrier in barriers if barrier.id)
    return (
        Walls(chunk_name("walls", chunk), of_kind(WallKind.WALL)),
        Fittings(chunk_name("fittings", chunk), fittings),
        doors,
    )
