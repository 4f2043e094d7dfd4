"""Where a picture that was laid on the map lies, and on which samples of the ground it was seen."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

import numpy as np

from app.grid import masks
from app.grid.cells import Box, Point
from app.grid.masks import CHUNK_SAMPLES, NOTHING, PITCH, Bits, Chunk, Mask

SILHOUETTE_SIDE = 32
_PROBES = (1, PITCH // 2, PITCH - 1)
"""Across a sample. None is on its edge, so a prop that lies against a wall covers nothing beyond it."""


class PropShape(NamedTuple):
    order: int
    """A higher one lies on top."""
    picture: str
    silhouette: str
    """Which squares of the picture aren't wholly clear, as bits in hexadecimal."""
    centre: Point
    width: int
    height: int
    angle: int
    """Clockwise, in degrees."""

    @property
    def direction(self) -> tuple[float, float]:
        return cos(radians(self.angle)), sin(radians(self.angle))

    @property
    def box(self) -> Box:
        (x, y), (dx, dy) = self.centre, map(abs, self.direction)
        across, down = ceil((self.width * dx + self.height * dy) / 2), ceil((self.width * dy + self.height * dx) / 2)
        return Box(x - across, y - down, x + across, y + down)


PropParts = frozenset[tuple[PropShape, Bits]]
"""In one chunk. A prop that has been moved may be remembered in its old place too."""


@lru_cache(512)
def footprint(shape: PropShape) -> Mask:
    """The samples that it covers any of."""
    return _covered(shape, _PROBES)


@lru_cache(512)
def _core(shape: PropShape) -> Mask:
    """The samples whose middles it covers, unless it is too thin for that. A sample is seen if its middle is."""
    return _covered(shape, (PITCH // 2,)) or footprint(shape)


def _covered(shape: PropShape, probes: tuple[int, ...]) -> Mask:
    opaque = np.pad(masks.unpack(bytes.fromhex(shape.silhouette)), 1)
    (dx, dy), box, found = shape.direction, shape.box, {}
    for chunk in masks.chunks_over(box):
        whole = masks.chunk_box(chunk)
        near = box.clipped(whole)
        left, top = (near.left - whole.left) // PITCH, (near.top - whole.top) // PITCH
        right, bottom = ceil((near.right - whole.left) / PITCH), ceil((near.bottom - whole.top) / PITCH)
        xs = (np.arange(left, right)[:, None] * PITCH + probes).reshape(1, -1) + whole.left - shape.centre.x
        ys = (np.arange(top, bottom)[:, None] * PITCH + probes).reshape(-1, 1) + whole.top - shape.centre.y
        across, down = (
            np.floor((share + 0.5) * SILHOUETTE_SIDE).clip(-1, SILHOUETTE_SIDE).astype(int) + 1
            for share in ((xs * dx + ys * dy) / shape.width, (ys * dx - xs * dy) / shape.height)
        )
        flags = np.zeros((CHUNK_SAMPLES, CHUNK_SAMPLES), np.bool_)
        probed = opaque[down, across].reshape(bottom - top, len(probes), right - left, len(probes))
        flags[top:bottom, left:right] = probed.any(axis=(1, 3))
        if flags.any():
            found[chunk] = masks.pack(flags)
    return found


def parts_by_chunk(shapes: Iterable[PropShape], floor: Mask) -> dict[Chunk, PropParts]:
    grouped: dict[Chunk, list[tuple[PropShape, Bits]]] = {}
    for shape in shapes:
        for chunk, bits in masks.intersection(footprint(shape), floor).items():
            grouped.setdefault(chunk, []).append((shape, bits))
    return {chunk: frozenset(group) for chunk, group in grouped.items()}


def parts_outside(parts: PropParts, ground: Bits) -> PropParts:
    return _without_blanks((shape, masks.but_not(bits, ground)) for shape, bits in parts)


def parts_in_common(one: PropParts, other: PropParts) -> PropParts:
    theirs = dict(other)
    return _without_blanks((shape, masks.both(bits, theirs[shape])) for shape, bits in one if shape in theirs)


def parts_after_seeing(remembered: PropParts, real: PropParts, chunk: Chunk, seen: Bits) -> PropParts:
    """A prop just behind a wall may reach into a seen sample, and is not found by that."""
    parts, known = dict(parts_outside(remembered, seen)), dict(remembered)
    for shape, bits in real:
        core = _core(shape).get(chunk, NOTHING)
        if shape in known or masks.both(core, seen) != NOTHING:
            parts[shape] = masks.either(parts.get(shape, NOTHING), masks.both(bits, seen))
    return _without_blanks(parts.items())


def _without_blanks(parts: Iterable[tuple[PropShape, Bits]]) -> PropParts:
    return frozenset(part for part in parts if part[1] != NOTHING)
