"""The ground and walls that two rivals both know."""

from collections.abc import Mapping
from functools import lru_cache

from app.grid import masks
from app.grid.marks import KnownMarks, Surveyor
from app.grid.masks import Bits, Chunk
from app.grid.props import parts_in_common
from app.vision.patches import Patch


def patches_in_common(one: Mapping[Chunk, Patch], other: Mapping[Chunk, Patch]) -> dict[Chunk, Patch]:
    ground = masks.intersection(*({chunk: patch.seen for chunk, patch in known.items()} for known in (one, other)))
    patches = {}
    for x, y in (chunk for chunk in one if chunk in other):
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        if near := tuple((chunk, ground[chunk]) for chunk in around if chunk in ground):
            patch = _patch_in_common(one[x, y], other[x, y], near)
            if patch.seen != masks.NOTHING or patch.marks:
                patches[x, y] = patch
    return patches


@lru_cache(256)
def _patch_in_common(one: Patch, other: Patch, ground: tuple[tuple[Chunk, Bits], ...]) -> Patch:
    # A wall that the two saw from opposite sides would tell each that the other has been behind it.
    walls = KnownMarks(one.marks & other.marks)
    beside = Surveyor(walls.joined).beside(dict(ground), walls)
    return Patch(
        masks.both(one.seen, other.seen),
        KnownMarks(beside),
        one.difficult & other.difficult,
        one.heights & other.heights,
        parts_in_common(one.props, other.props),
    )
