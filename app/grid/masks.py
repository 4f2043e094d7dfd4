"""Ground as bits: 8×8 samples a cell, in chunks of 16×16 cells.

Bits have one form for one area, whatever walls were met on the way to it. A polygon has not,
and its spare vertices would betray hidden walls.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from app.grid.cells import UNIT, Box, Cell, Cells, Point
from app.grid.lines import Flags, Ints, as_array

SAMPLES = 8
PITCH = UNIT // SAMPLES
CHUNK_CELLS = 16
CHUNK_SAMPLES = CHUNK_CELLS * SAMPLES
CHUNK_UNITS = CHUNK_CELLS * UNIT
APRON = 4
_KEY_STRIDE = 1 << 16

Chunk = tuple[int, int]
Bits = bytes
Mask = Mapping[Chunk, Bits]
"""Chunks with no bit set are left out."""

NOTHING = bytes(CHUNK_SAMPLES**2 // 8)
EVERYTHING = b"\xff" * len(NOTHING)


def chunk_of(point: Point) -> Chunk:
    return point.x // CHUNK_UNITS, point.y // CHUNK_UNITS


def chunk_box(chunk: Chunk) -> Box:
    x, y = chunk
    return Box(x * CHUNK_UNITS, y * CHUNK_UNITS, (x + 1) * CHUNK_UNITS, (y + 1) * CHUNK_UNITS)


def chunks_over(box: Box) -> Iterator[Chunk]:
    for y in range(box.top // CHUNK_UNITS, (box.bottom - 1) // CHUNK_UNITS + 1):
        for x in range(box.left // CHUNK_UNITS, (box.right - 1) // CHUNK_UNITS + 1):
            yield x, y


def pack(flags: Flags) -> Bits:
    return np.packbits(flags).tobytes()


def unpack(bits: Bits) -> Flags:
    side = round((len(bits) * 8) ** 0.5)
    return np.unpackbits(np.frombuffer(bits, np.uint8)).view(np.bool_).reshape(side, side)


def either(one: Bits, other: Bits) -> Bits:
    if one in (other, EVERYTHING):
        return one
    if other == EVERYTHING:
        return other
    return (np.frombuffer(one, np.uint64) | np.frombuffer(other, np.uint64)).tobytes()


def both(one: Bits, other: Bits) -> Bits:
    return (np.frombuffer(one, np.uint64) & np.frombuffer(other, np.uint64)).tobytes()


def but_not(one: Bits, other: Bits) -> Bits:
    if other in (one, EVERYTHING):
        return NOTHING
    return (np.frombuffer(one, np.uint64) & ~np.frombuffer(other, np.uint64)).tobytes()


def bytes_held(mask: Mask) -> int:
    """Roughly. Full chunks are all one object."""
    return sum(100 if bits is EVERYTHING else 150 + len(bits) for bits in mask.values())


def union(masks: Iterable[Mask]) -> Mask:
    whole: dict[Chunk, Bits] = {}
    for mask in masks:
        if not whole or mask == whole:
            whole = dict(mask)
            continue
        for chunk, bits in mask.items():
            whole[chunk] = either(whole[chunk], bits) if chunk in whole else bits
    return whole


def intersection(one: Mask, other: Mask) -> Mask:
    return _without_blanks((chunk, both(bits, other[chunk])) for chunk, bits in one.items() if chunk in other)


def difference(one: Mask, other: Mask) -> Mask:
    return _without_blanks(
        (chunk, but_not(bits, other[chunk]) if chunk in other else bits) for chunk, bits in one.items()
    )


def _without_blanks(chunks: Iterable[tuple[Chunk, Bits]]) -> Mask:
    # All full chunks are one object, which is hashed once and compared at a glance.
    return {chunk: EVERYTHING if bits == EVERYTHING else bits for chunk, bits in chunks if bits != NOTHING}


def from_flags(flags: Flags, first: Chunk) -> Mask:
    """Cuts samples that cover whole chunks, the top-left one being `first`."""
    down, across = (length // CHUNK_SAMPLES for length in flags.shape)
    packed = np.packbits(flags).reshape(down, CHUNK_SAMPLES, across, -1)
    return _without_blanks(
        ((first[0] + x, first[1] + y), packed[y, :, x].tobytes()) for y in range(down) for x in range(across)
    )


def from_runs(rows: Ints, starts: Ints, stops: Ints) -> Mask:
    """Runs of samples along rows, which may overlap."""
    if not len(rows):
        return {}
    # Each row of chunks is laid out only as wide as its runs reach.
    band, row = np.divmod(rows, CHUNK_SAMPLES)
    lefts, rights = np.full(band.max() + 1, starts.max()), np.zeros(band.max() + 1, np.int64)
    np.minimum.at(lefts, band, starts)
    np.maximum.at(rights, band, stops)
    lefts //= CHUNK_SAMPLES
    widths = np.maximum(-(-rights // CHUNK_SAMPLES) - lefts, 0)
    ends = widths.cumsum()
    origins = ((ends - widths) * CHUNK_SAMPLES - lefts)[band] + row * widths[band]
    # With starts and stops sorted apart, overlapping runs become back-to-back ones.
    starts, stops = np.sort((np.array([starts, stops]) + origins * CHUNK_SAMPLES).astype(np.int32), axis=1)
    gaps = (starts[1:] > stops[:-1]).nonzero()[0]
    inner = np.array([stops[gaps], starts[gaps + 1]]).T.ravel()
    lengths = np.diff(np.concatenate([(0, starts[0]), inner, (stops[-1], ends[-1] * CHUNK_SAMPLES**2)]))
    packed = np.packbits((np.arange(len(lengths)) % 2 == 1).repeat(lengths)).reshape(-1, CHUNK_CELLS)
    return _without_blanks(
        ((left + x, y), packed[(end - width) * CHUNK_SAMPLES + x : end * CHUNK_SAMPLES : width].tobytes())
        for y, (left, width, end) in enumerate(zip(lefts.tolist(), widths.tolist(), ends.tolist(), strict=True))
        for x in range(width)
    )


@lru_cache(256)
def from_cells(cells: Cells) -> Mask:
    if not cells:
        return {}
    places = as_array(cells, 2)
    first = places.min(axis=0) // CHUNK_CELLS
    places = places - first * CHUNK_CELLS
    across, down = (places.max(axis=0) // CHUNK_CELLS + 1) * CHUNK_CELLS
    flags = np.zeros((down, across), np.bool_)
    flags[places[:, 1], places[:, 0]] = True
    return from_flags(flags.repeat(SAMPLES, 0).repeat(SAMPLES, 1), (int(first[0]), int(first[1])))


@lru_cache(8)
def from_box(box: Box) -> Mask:
    found = {}
    for chunk in chunks_over(box):
        xs, ys = sample_places(chunk)
        found[chunk] = pack((xs > box.left) & (xs < box.right) & (ys > box.top) & (ys < box.bottom))
    return _without_blanks(found.items())


@lru_cache(32)
def disc(centre: Point, radius: int) -> Mask:
    found = {}
    for chunk in chunks_over(Box(*centre, *centre).grown(radius)):
        xs, ys = sample_places(chunk)
        found[chunk] = pack((xs - centre.x) ** 2 + (ys - centre.y) ** 2 <= radius**2)
    return _without_blanks(found.items())


def sample_places(chunk: Chunk) -> tuple[np.ndarray, np.ndarray]:
    """The samples' x as a row and their y as a column."""
    steps = np.arange(CHUNK_SAMPLES) * PITCH + PITCH // 2
    return (steps + chunk[0] * CHUNK_UNITS)[None, :], (steps + chunk[1] * CHUNK_UNITS)[:, None]


def has_point(mask: Mask, point: Point) -> bool:
    x, y = point.x // PITCH % CHUNK_SAMPLES, point.y // PITCH % CHUNK_SAMPLES
    return bool(mask.get(chunk_of(point), NOTHING)[y * CHUNK_CELLS + x // 8] & (0x80 >> x % 8))


def has_points(mask: Mask, points: Ints) -> Flags:
    """`has_point` for each of many, which should lie in few chunks."""
    (x, y), found = points.T // PITCH, np.zeros(len(points), np.bool_)
    keys = y // CHUNK_SAMPLES * _KEY_STRIDE + x // CHUNK_SAMPLES + _KEY_STRIDE // 2
    for key in np.unique(keys).tolist():
        row, column = divmod(key, _KEY_STRIDE)
        if bits := mask.get((column - _KEY_STRIDE // 2, row)):
            inside = keys == key
            found[inside] = unpack(bits)[y[inside] % CHUNK_SAMPLES, x[inside] % CHUNK_SAMPLES]
    return found


def touches_cell(bits: Bits, cell: Cell) -> bool:
    # A cell is one byte wide.
    first = cell.row % CHUNK_CELLS * SAMPLES * CHUNK_CELLS + cell.column % CHUNK_CELLS
    return any(bits[first : first + SAMPLES * CHUNK_CELLS : CHUNK_CELLS])


def has_cell(mask: Mask, cell: Cell) -> bool:
    return touches_cell(mask.get((cell.column // CHUNK_CELLS, cell.row // CHUNK_CELLS), NOTHING), cell)


def framed(mask: Mask, chunk: Chunk) -> Bits:
    """A chunk with an apron of its neighbours' samples, so that soft edges meet without a seam."""
    x, y = chunk
    neighbours = [mask.get((x + dx, y + dy), NOTHING) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    packed = np.frombuffer(b"".join(neighbours), np.uint8).reshape(3, 3, CHUNK_SAMPLES, CHUNK_CELLS)
    rows = packed.transpose(0, 2, 1, 3).reshape(3 * CHUNK_SAMPLES, 3 * CHUNK_CELLS)
    wide = rows[CHUNK_SAMPLES - APRON : 2 * CHUNK_SAMPLES + APRON, CHUNK_CELLS - 1 : 2 * CHUNK_CELLS + 1]
    return ((wide[:, :-1] << APRON) | (wide[:, 1:] >> (8 - APRON))).tobytes()


def borders_between(one: Bits, other: Bits) -> tuple[list[int], list[int]]:
    """The ways, across and down, in which a neighbour's apron may tell two versions of a chunk apart."""
    rows = APRON * CHUNK_CELLS
    sides = {-1: slice(0, None, CHUNK_CELLS), 1: slice(CHUNK_CELLS - 1, None, CHUNK_CELLS)}
    ends = {-1: slice(rows), 1: slice(-rows, None)}
    across, down = ([way for way, part in parts.items() if one[part] != other[part]] for parts in (sides, ends))
    return across, down
