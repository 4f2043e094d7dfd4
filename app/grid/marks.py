"""Which stretches of wall show from some ground.

Walls are cut into marks a quarter of a cell long, at places fixed by the grid, so a mark says nothing
of where its wall ends. A mark is seen when one of its probes is: the samples beside it that no other
wall parts from it. A door is one mark, however wide.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from app.grid import masks
from app.grid.cells import UNIT, Box
from app.grid.layout import WallArray
from app.grid.lazy import cached_property
from app.grid.lines import Flags, Ints, as_array, lies_on, nudged_hits
from app.grid.masks import CHUNK_SAMPLES, CHUNK_UNITS, PITCH, Bits, Chunk, Mask
from app.grid.walls import Barrier, Segment, merged_barriers

MARK_LENGTH = UNIT // 4
Marks = frozenset[Barrier]
_RIVAL_MAPS = 3
_PIECES_AT_ONCE = 512
_BLOCK = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
_MOST_SHARED = 16_384
_shared: dict[Barrier, Barrier] = {}


def shared_mark(mark: Barrier) -> Barrier:
    """One object for equal marks. They are most of a table's memory, and sets compare them sooner by identity."""
    if len(_shared) > _MOST_SHARED:
        _shared.clear()
    return _shared.setdefault(mark, mark)


class KnownMarks(frozenset[Barrier]):
    """Marks that keep what is derived from them, and hand it on as they grow."""

    @classmethod
    def of(cls, marks: Marks) -> "KnownMarks":
        return marks if isinstance(marks, cls) else cls(marks)

    @cached_property
    def joined(self) -> tuple[Barrier, ...]:
        return tuple(merged_barriers(self))

    @cached_property
    def segments(self) -> Ints:
        """Of the joined walls."""
        return as_array((wall.segment for wall in self.joined), 4)

    @cached_property
    def in_order(self) -> list[Barrier]:
        return sorted(self)

    def extended(self, marks: Iterable[Barrier]) -> "KnownMarks":
        new = frozenset(marks) - self
        if not new:
            return self
        grown = KnownMarks(self | new)
        if self and "joined" in self.__dict__:
            grown.joined = tuple(merged_barriers([*self.joined, *new]))
        if self and "in_order" in self.__dict__:
            grown.in_order = sorted([*self.in_order, *new])
        return grown


class _Probes(NamedTuple):
    """The probes that lie in one chunk, of the marks of one home. Each mark has a row of eight."""

    home: Chunk
    marks: list[Barrier]
    places: NDArray[np.int16]
    """The byte of the chunk that holds each probe."""
    bits: NDArray[np.uint8]
    """Its bit in that byte, or 0 if it is no probe."""


@dataclass(frozen=True)
class _Survey:
    probes: list[_Probes]
    homed: Marks


class _Tally:
    """Finds the marks that are seen and not yet known, without looking again at those that were known before."""

    def __init__(self, probes: _Probes) -> None:
        self._probes = probes
        self.home = probes.home
        self._last_seen = masks.NOTHING, 0
        self._checked: tuple[tuple[Marks, int], ...] = ()
        """Sets of marks, each with the rows that were found in it."""

    def rows_seen(self, ground: Bits) -> int:
        last, rows = self._last_seen
        if ground != last:
            lit = np.frombuffer(ground, np.uint8).take(self._probes.places) & self._probes.bits
            rows = int.from_bytes(np.packbits(lit.view(np.uint64) != 0, bitorder="little").tobytes(), "little")
            self._last_seen = ground, rows
        return rows

    def unknown(self, rows: int, known: Marks) -> list[Barrier]:
        for marks, found in self._checked:
            if marks is known and not rows & ~found:
                return []
        earlier, found = next((one for one in self._checked if one[0] <= known), (None, 0))
        marks_by_row, unknown = self._probes.marks, []
        for row in _set_bits(rows & ~found):
            if marks_by_row[row] in known:
                found |= 1 << row
            else:
                unknown.append(marks_by_row[row])
        self._checked = ((known, found), *(one for one in self._checked if one[0] is not earlier))[:_RIVAL_MAPS]
        return unknown


def _set_bits(number: int) -> list[int]:
    packed = np.frombuffer(number.to_bytes((number.bit_length() + 7) // 8, "little"), np.uint8)
    return list(np.unpackbits(packed, bitorder="little").nonzero()[0].tolist())


class Surveyor:
    """Its walls need not be merged, but secret doors must be disguised."""

    def __init__(self, barriers: Iterable[Barrier] | WallArray) -> None:
        self._walls = barriers if isinstance(barriers, WallArray) else WallArray(barriers)
        self._chunks: dict[Chunk, tuple[_Survey, list[_Tally]]] = {}

    def seen_from(self, ground: Mask) -> dict[Chunk, Marks]:
        """Each mark under its home."""
        return {home: frozenset(marks) for home, marks in self.newly_seen(ground, lambda _: frozenset()).items()}

    def newly_seen(self, ground: Mask, known_in: Callable[[Chunk], Marks]) -> dict[Chunk, list[Barrier]]:
        """The marks seen that aren't known, under their home.

        Every chunk of the ground is listed, and every home of a mark that is seen.
        """
        found: dict[Chunk, list[Barrier]] = {chunk: [] for chunk in ground}
        for chunk, bits in ground.items():
            for tally in self._surveyed(chunk)[1]:
                if rows := tally.rows_seen(bits):
                    found.setdefault(tally.home, []).extend(tally.unknown(rows, known_in(tally.home)))
        return found

    def standing_in(self, home: Chunk) -> Marks:
        return self._surveyed(home)[0].homed

    def beside(self, ground: Mask, marks: Iterable[Barrier]) -> Marks:
        """Those of any marks, standing or long gone, whose place shows from this ground."""
        owners, pieces = _cut_all(list(marks), None)
        if not pieces:
            return frozenset()
        segments = as_array(pieces, 4)
        corners = segments.reshape(-1, 2)
        near = self._walls.barriers_near(Box(*corners.min(axis=0), *corners.max(axis=0)).grown(UNIT))
        probes, usable = _probes(segments, near)
        shows = masks.has_points(ground, probes.reshape(-1, 2)).reshape(usable.shape) & usable
        return frozenset(compress(owners, shows.sum(axis=1).tolist()))

    def warm(self, chunk: Chunk) -> bool:
        """Surveys a chunk ahead of need. False if that was done already."""
        is_new = chunk not in self._chunks
        self._surveyed(chunk)
        return is_new

    def _surveyed(self, chunk: Chunk) -> tuple[_Survey, list[_Tally]]:
        if (known := self._chunks.get(chunk)) is None:
            survey = _survey_of(chunk, tuple(self._walls.barriers_near(masks.chunk_box(chunk).grown(UNIT))))
            known = self._chunks[chunk] = survey, list(map(_Tally, survey.probes))
        return known


def home_of(mark: Barrier) -> Chunk:
    """The chunk that holds its middle."""
    return masks.chunk_of(mark.segment.middle)


_surveys_in_use: WeakValueDictionary[tuple[Chunk, tuple[Barrier, ...]], _Survey] = WeakValueDictionary()


# Keyed by content, so that opening a door resurveys only its own chunk.
@lru_cache(64)
def _survey_of(chunk: Chunk, barriers: tuple[Barrier, ...]) -> _Survey:
    if (survey := _surveys_in_use.get((chunk, barriers))) is None:
        survey = _surveys_in_use[chunk, barriers] = _survey(chunk, merged_barriers(barriers))
    return survey


def _survey(chunk: Chunk, barriers: list[Barrier]) -> _Survey:
    box = masks.chunk_box(chunk)
    marks, pieces = _cut_all(barriers, box.grown(UNIT // 2))
    if not marks:
        return _Survey([], frozenset())
    segments = as_array(pieces, 4)
    probes, usable = _probes(segments, barriers)
    local = (probes - box[:2]) // PITCH
    usable &= ((local >= 0) & (local < CHUNK_SAMPLES)).all(axis=-1)
    samples = local @ (1, CHUNK_SAMPLES) * usable
    places, bits = (samples // 8).astype(np.int16), ((0x80 >> samples % 8) * usable).astype(np.uint8)
    homes = (segments[:, :2] + segments[:, 2:]) // 2 // CHUNK_UNITS
    if doors := [row for row, mark in enumerate(marks) if mark.id]:
        homes[doors] = [home_of(marks[row]) for row in doors]
    rows_by_home: defaultdict[Chunk, list[int]] = defaultdict(list)
    probed = np.flatnonzero(usable.any(axis=1))
    for row, x, y in zip(probed.tolist(), *homes[probed].T.tolist(), strict=True):
        rows_by_home[x, y].append(row)
    return _Survey(
        [
            _Probes(home, [marks[row] for row in rows], places[rows].ravel(), bits[rows].ravel())
            for home, rows in rows_by_home.items()
        ],
        frozenset(marks[row] for row in np.flatnonzero((homes == chunk).all(axis=1)).tolist()),
    )


def _cut_all(barriers: Sequence[Barrier], within: Box | None) -> tuple[list[Barrier], list[Segment]]:
    marks, pieces = [], []
    for barrier in barriers:
        for piece in _cut(barrier.segment, within) if within or barrier.id else [barrier.segment]:
            marks.append(shared_mark(barrier if barrier.id else Barrier(piece, barrier.kind)))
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


def _probes(pieces: Ints, barriers: Iterable[Barrier]) -> tuple[Ints, Flags]:
    """Eight samples beside each piece, and which of them are its probes."""
    walls = as_array((barrier.segment for barrier in barriers if barrier.stops_sight), 4)
    middles = (pieces[:, :2] + pieces[:, 2:]) / 2
    spans = pieces[:, 2:] - pieces[:, :2]
    normals = spans[:, ::-1] * (1, -1) / np.hypot(*spans.T)[:, None]
    outwards = np.stack([normals, -normals], axis=1)
    faces = np.rint(middles[:, None] + 3 * outwards).astype(np.int64).repeat(len(_BLOCK), axis=1)
    blocks = ((middles[:, None] + outwards * (PITCH // 2 - 1) - PITCH // 2) // PITCH).astype(np.int64)
    probes = ((blocks[:, :, None] + _BLOCK) * PITCH + PITCH // 2).reshape(-1, 2 * len(_BLOCK), 2)

    lows, highs = np.minimum(walls[:, :2], walls[:, 2:]) - 3 * PITCH, np.maximum(walls[:, :2], walls[:, 2:]) + 3 * PITCH
    usable = np.ones(probes.shape[:2], np.bool_)
    for first in range(0, len(pieces), _PIECES_AT_ONCE):
        x, y = middles[first : first + _PIECES_AT_ONCE].T[..., None]
        piece, wall = np.nonzero((x > lows[:, 0]) & (x < highs[:, 0]) & (y > lows[:, 1]) & (y < highs[:, 1]))
        piece += first
        # The box around a long slanting wall is mostly far from it.
        starts, runs = walls[wall, :2], walls[wall, 2:] - walls[wall, :2]
        x, y = (middles[piece] - starts).T
        is_close = np.abs(runs[:, 0] * y - runs[:, 1] * x) <= 3 * PITCH * np.hypot(*runs.T)
        piece, wall = piece[is_close], wall[is_close]
        left, right = nudged_hits(probes[piece], faces[piece], walls[wall, None])
        pair, probe = np.nonzero(left | right | lies_on(probes[piece], walls[wall, None]))
        usable[piece[pair], probe] = False
    return probes, usable
