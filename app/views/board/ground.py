"""The map itself, chunk by chunk: floor, fog, walls and art."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.engine.caches import cached_on_owner
from app.game.board.entities import Art
from app.grid import masks
from app.grid.cells import Cells
from app.grid.layout import Layout
from app.grid.marks import KnownMarks, Marks
from app.grid.masks import NOTHING, Chunk, Mask
from app.grid.walls import Barrier, Segment, WallKind
from app.views.board.heights import HeightsView, heights_views
from app.views.board.props import PropTile, prop_tiles
from app.views.board.tiles import Tile, tiles_of
from app.vision.knowledge import KnownMap
from app.vision.lighting import Glows

_SPECIAL_KINDS = (WallKind.WINDOW, WallKind.CURTAIN, WallKind.LOW, WallKind.SECRET)
_NOWHERE: Mask = {}
_NO_GLOWS: Glows = {}


class Walls(NamedTuple):
    id: str
    segments: tuple[Segment, ...]


class SpecialWalls(NamedTuple):
    id: str
    by_kind: tuple[tuple[WallKind, tuple[Segment, ...]], ...]


class DifficultGround(NamedTuple):
    id: str
    cells: Cells


_Drawn = tuple[Walls, SpecialWalls, tuple[Barrier, ...]]


class Ground(NamedTuple):
    floor: Mask = _NOWHERE
    """Known ground, unless art covers the whole scene."""
    in_view: Mask = _NOWHERE
    """What is left bright, if the rest is shaded."""
    gloom: Mask = _NOWHERE
    is_shaded: bool = False
    tiles: tuple[Tile, ...] = ()
    difficult: tuple[DifficultGround, ...] = ()
    walls: tuple[Walls, ...] = ()
    fittings: tuple[SpecialWalls, ...] = ()
    doors: tuple[Barrier, ...] = ()
    heights: tuple[HeightsView, ...] = ()
    props: tuple[PropTile, ...] = ()
    glows: Glows = _NO_GLOWS

    @property
    def masks(self) -> tuple[Mask, Mask, Mask]:
        return self.floor, self.in_view, self.gloom


@cached_on_owner
def ground_of(known_map: KnownMap, art: Art | None) -> Ground:
    patches = sorted(known_map.patches.items())
    drawn = (
        _all_drawn(known_map.whole)
        if known_map.whole
        else [_seen_drawn(chunk, patch.marks) for chunk, patch in patches]
    )
    is_painted_over = art and art.columns >= known_map.columns and art.rows >= known_map.rows
    is_shaded = known_map.is_shaded and not known_map.whole
    return Ground(
        floor=_NOWHERE if is_painted_over else known_map.ground,
        in_view=_known_in_view(known_map) if is_shaded else _NOWHERE,
        gloom=known_map.gloom,
        glows=known_map.glows,
        is_shaded=is_shaded,
        tiles=tiles_of(known_map, art) if art else (),
        difficult=tuple(
            DifficultGround(_chunk_name("rough", chunk), patch.difficult) for chunk, patch in patches if patch.difficult
        ),
        walls=tuple(walls for walls, _, _ in drawn if walls.segments),
        fittings=tuple(fittings for _, fittings, _ in drawn if fittings.by_kind),
        doors=tuple(sorted(door for _, _, doors in drawn for door in doors)),
        heights=tuple(heights_views(known_map.patches)),
        props=tuple(tile for chunk, patch in patches if patch.props for tile in prop_tiles(chunk, patch.props)),
    )


def _known_in_view(known_map: KnownMap) -> Mask:
    ground = known_map.ground
    chunks = ((chunk, _both(bits, ground.get(chunk, NOTHING))) for chunk, bits in known_map.in_view.items())
    return {chunk: bits for chunk, bits in chunks if bits != NOTHING}


# Most chunks are as they were before the move.
_both = lru_cache(256)(masks.both)


def _chunk_name(layer: str, chunk: Chunk) -> str:
    return f"{layer}_{chunk[0]}_{chunk[1]}"


@lru_cache(16)
def _all_drawn(layout: Layout) -> list[_Drawn]:
    grouped: defaultdict[Chunk, list[Barrier]] = defaultdict(list)
    for barrier in sorted(layout.barriers):
        grouped[masks.chunk_of(barrier.segment.middle)].append(barrier)
    return [_drawn(chunk, grouped[chunk]) for chunk in sorted(grouped)]


@cached_on_owner
def _drawn_from(_marks: KnownMarks) -> dict[Chunk, _Drawn]:
    """Kept on the marks, so that it goes when they are outgrown."""
    return {}


def _seen_drawn(chunk: Chunk, marks: Marks) -> _Drawn:
    drawn = _drawn_from(known := KnownMarks.of(marks))
    return drawn.get(chunk) or drawn.setdefault(chunk, _drawn(chunk, known.joined))


def _drawn(chunk: Chunk, barriers: Sequence[Barrier]) -> _Drawn:
    def of_kind(kind: WallKind) -> tuple[Segment, ...]:
        return tuple(barrier.segment for barrier in barriers if barrier.kind is kind)

    fittings = tuple((kind, segments) for kind in _SPECIAL_KINDS if (segments := of_kind(kind)))
    doors = tuple(barrier for barrier in barriers if barrier.id)
    return (
        Walls(_chunk_name("walls", chunk), of_kind(WallKind.WALL)),
        SpecialWalls(_chunk_name("fittings", chunk), fittings),
        doors,
    )
