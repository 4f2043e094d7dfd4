"""Remembered ground, chunk by chunk, and the compact form in which it is stored."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from isal import isal_zlib
from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from app.engine import limits
from app.engine.fields import Silhouette
from app.engine.packing import levels_from_runs, runs_of_levels
from app.grid.cells import UNIT, Cell, Cells
from app.grid.heights import Levels
from app.grid.marks import KnownMarks, Marks, shared_mark
from app.grid.masks import NOTHING, Bits, Chunk
from app.grid.props import PropParts, PropShape
from app.grid.walls import Barrier, Segment, WallKind


class Patch(NamedTuple):
    """One chunk of ground, as it is seen or as it was last seen."""

    seen: Bits = NOTHING
    marks: Marks = KnownMarks()
    difficult: Cells = frozenset()
    heights: Levels = frozenset()
    props: PropParts = frozenset()


BLANK = Patch()
Patches = Mapping[Chunk, Patch]


@dataclass(frozen=True, eq=False)
class ExploredMap:
    """All that a viewpoint remembers of a scene. Viewpoints that share every memory get the very same one."""

    patches: Patches


_DETAILS = TypeAdapter(tuple[list[tuple[Segment, WallKind, bool, str]], list[Cell]])
_PLAIN_DETAILS = TypeAdapter(tuple[list[tuple[tuple[int, int, int, int], str, bool, str]], list[Cell]])
"""Writes the same, without asking each kind for its value."""
_PROPS = TypeAdapter(list[tuple[PropShape, str]])
_SILHOUETTE = TypeAdapter(Silhouette)
_MAX_PATCH_BYTES = 8 << 20


# Players with memories of their own mostly store the same patches.
@lru_cache(64)
def _encode_patch(patch: Patch) -> str:
    raw = patch.seen + _details(patch.marks, patch.difficult)
    if patch.heights or patch.props:
        raw += b"\n" + json.dumps(runs_of_levels(patch.heights)).encode()
    if patch.props:
        parts = [(shape, base64.b64encode(bits).decode()) for shape, bits in sorted(patch.props)]
        raw += b"\n" + _PROPS.dump_json(parts)
    return base64.b64encode(isal_zlib.compress(raw, 1)).decode()


@lru_cache(64)
def _details(marks: Marks, difficult: Cells) -> bytes:
    return _PLAIN_DETAILS.dump_json((list(KnownMarks.of(marks).in_order), sorted(difficult)))


@lru_cache(128)
def _decode_patch(stored: str) -> Patch:
    try:
        raw = zlib.decompressobj().decompress(base64.b64decode(stored), _MAX_PATCH_BYTES)
    except zlib.error as error:
        raise ValueError("damaged remembered ground") from error
    details, runs, parts, *_ = *raw[len(NOTHING) :].split(b"\n", 2), b"", b""
    marks, difficult = _DETAILS.validate_json(details)
    heights = levels_from_runs(json.loads(runs)) if runs else frozenset()
    known = KnownMarks(map(shared_mark, map(Barrier._make, marks)))
    return Patch(raw[: len(NOTHING)], known, frozenset(difficult), heights, _props_in(parts))


def _props_in(stored: bytes) -> PropParts:
    parts = frozenset((shape, base64.b64decode(bits)) for shape, bits in _PROPS.validate_json(stored or b"[]"))
    for shape, bits in parts:
        _SILHOUETTE.validate_python(shape.silhouette)
        fits = all(0 < side <= limits.PROP_SIDE * UNIT for side in (shape.width, shape.height))
        is_near = all(abs(at) <= 20_000 * UNIT for at in shape.centre)
        if not (fits and is_near and 0 <= shape.angle < 360 and len(bits) == len(NOTHING)):
            raise ValueError("damaged remembered prop")
    return parts


PackedPatch = Annotated[
    Patch,
    PlainValidator(lambda stored: _decode_patch(str(stored))),
    PlainSerializer(lambda patch: _encode_patch(patch)),
]
