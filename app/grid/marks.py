"""Which stretches of wall show from some ground.

Walls are cut into marks a quarter of a cell long, at places fixed by the grid, so a mark says nothing
of where its wall ends. A mark is seen when one of its probes is: the samples beside it that no other
wall parts from it. A door is one mark, however wide.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.grid import masks
from app.grid.cells import UNIT, Box, Point
from app.grid.layout import WallArray
from app.grid.lines import Ints, as_array, lies_on, nudged_hits
from app.grid.masks import CHUNK_SAMPLES, PITCH, Bits, Chunk, Mask
from app.grid.walls import Barrier, Segment

MARK_LENGTH = UNIT // 4
Marks = frozenset[Barrier]
_BLOCK = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


class _Survey(NamedTuple):
    marks: list[Barrier]
    owners: Ints
    """For each probe in the chunk, the index of its mark."""
    probes: Ints
    homed: Marks


class Surveyor:
    def __init__(self, barriers: Iterable[Barrier]) -> None:
        self._walls = WallArray(barriers)
        self._survey = lru_cache(None)(self._survey_chunk)
        self._seen_in = cache(lambda chunk: lru_cache(2)(partial(self._marks_seen_in, chunk)))
        self._gathered = cache(lambda _home: lru_cache(2)(_gather))

    def seen_from(self, ground: Mask) -> dict[Chunk, Marks]:
        """Each mark under its home: the chunk that holds its middle."""
        found: defaultdict[Chunk, list[Marks]] = defaultdict(list)
        for chunk, bits in ground.items():
            for home, marks in self._seen_in(chunk)(bits).items():
                found[home].append(marks)
        return {home: self._gathered(home)(frozenset(parts)) for home, parts in found.items()}

    def standing_in(self, home: Chunk) -> Marks:
        return self._survey(home).homed

    def beside(self, ground: Mask, marks: Iterable[Barrier]) -> Marks:
        """Those of any marks, standing or long gone, whose place shows from this ground."""
        owners, pieces = _cut_all(list(marks), None)
        if not pieces:
            return frozenset()
        segments = as_array(pieces, 4)
        corners = segments.reshape(-1, 2)
        near = self._walls.barriers_near(Box(*corners.min(axis=0), *corners.max(axis=0)).grown(UNIT))
        piece, probes = _probes(segments, near)
        return frozenset(
            owners[index]
            for index, probe in zip(piece.tolist(), probes.tolist(), strict=True)
            if masks.has_point(ground, Point(*probe))
        )

    def _survey_chunk(self, chunk: Chunk) -> _Survey:
        return _survey(chunk, tuple(self._walls.barriers_near(masks.chunk_box(chunk).grown(UNIT))))

    def _marks_seen_in(self, chunk: Chunk, bits: Bits) -> dict[Chunk, Marks]:
        survey = self._survey(chunk)
        indices = set(survey.owners[masks.unpack(bits).ravel()[survey.probes]].tolist())
        seen = frozenset(map(survey.marks.__getitem__, indices))
        by_home: defaultdict[Chunk, set[Barrier]] = defaultdict(set)
        for mark in seen - survey.homed:
            by_home[home_of(mark)].add(mark)
        return {chunk: seen & survey.homed} | {home: frozenset(marks) for home, marks in by_home.items()}


def _gather(parts: frozenset[Marks]) -> Marks:
    largest = max(parts, key=len)
    return largest if all(part is largest or part <= largest for part in parts) else largest.union(*parts - {largest})


def home_of(mark: Barrier) -> Chunk:
    return masks.chunk_of(mark.segment.middle)


# Keyed by content, so that opening a door resurveys only its own chunk.
@lru_cache(512)
def _survey(chunk: Chunk, barriers: tuple[Barrier, ...]) -> _Survey:
    box = masks.chunk_box(chunk)
    marks, pieces = _cut_all(barriers, box.grown(UNIT // 2))
    piece, probes = _probes(as_array(pieces, 4), barriers)
    local = (probes - box[:2]) // PITCH
    inside = ((local >= 0) & (local < CHUNK_SAMPLES)).all(axis=1)
    homed = frozenset(mark for mark in marks if home_of(mark) == chunk)
    return _Survey(marks, piece[inside], local[inside] @ (1, CHUNK_SAMPLES), homed)


def _cut_all(barriers: Sequence[Barrier], within: Box | None) -> tuple[list[Barrier], list[Segment]]:
    marks, pieces = [], []
    for barrier in barriers:
        for piece in _cut(barrier.segment, within) if within or barrier.id else [barrier.segment]:
            marks.append(barrier if barrier.id else Barrier(piece, barrier.kind))
            pieces.append(piece)
    return marks, pieces


def _cut(segment: Segment, within: Box | None) -> list[Segment]:
    """Cuts along the longer axis. Pieces far outside `within` are left out."""
    steep = abs(segment.y2 - segment.y1) > abs(segment.x2 - segment.x1)
    (u1, v1), (u2, v2) = sorted((y, x) if steep else (x, y) for x, y in segment.ends)
    first, last = u1, u2
    if within:
        low, high = (within.top, within.bottom) if steep else (within.left, within.right)
        first, last = max(u1, low), min(u2, high)
    if first >= last:
        return []
    stops = [first, *range((first // MARK_LENGTH + 1) * MARK_LENGTH, last, MARK_LENGTH), last]
    points = [(u, v1 + (2 * (v2 - v1) * (u - u1) + u2 - u1) // (2 * (u2 - u1))) for u in stops]
    if steep:
        points = [(v, u) for u, v in points]
    return [Segment(*min(ends), *max(ends)) for ends in pairwise(points)]


def _probes(pieces: Ints, barriers: Iterable[Barrier]) -> tuple[Ints, Ints]:
    """The index of a piece, and the place of one of its probes, for every probe."""
    walls = as_array((barrier.segment for barrier in barriers if barrier.stops_sight), 4)
    middles = (pieces[:, :2] + pieces[:, 2:]) / 2
    spans = pieces[:, 2:] - pieces[:, :2]
    normals = spans[:, ::-1] * (1, -1) / np.hypot(*spans.T)[:, None]
    outwards = np.stack([normals, -normals], axis=1)
    faces = np.rint(middles[:, None] + 3 * outwards).astype(np.int64).repeat(len(_BLOCK), axis=1)
    blocks = ((middles[:, None] + outwards * (PITCH // 2 - 1) - PITCH // 2) // PITCH).astype(np.int64)
    probes = ((blocks[:, :, None] + _BLOCK) * PITCH + PITCH // 2).reshape(-1, 2 * len(_BLOCK), 2)

    lows, highs = np.minimum(walls[:, :2], walls[:, 2:]), np.maximum(walls[:, :2], walls[:, 2:])
    close = (middles[:, None] > lows - 3 * PITCH) & (middles[:, None] < highs + 3 * PITCH)
    piece, wall = np.nonzero(close[..., 0] & close[..., 1])
    left, right = nudged_hits(probes[piece], faces[piece], walls[wall, None])
    pair, probe = np.nonzero(left | right | lies_on(probes[piece], walls[wall, None]))
    usable = np.ones(probes.shape[:2], np.bool_)
    usable[piece[pair], probe] = False
    return np.nonzero(usable)[0], probes[usable]
