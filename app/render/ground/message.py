"""The text that turns the ground on a page into another: `BASE RESULT NUMBERS`.

BASE and RESULT are checksums of the ground before and after, and a whole ground has `-` for its base. NUMBERS is base64
of signed Exp-Golomb codes:

- whether ground out of view is shaded;
- the number of outlines in which the floor, the ground in view and the gloom change, and each one's length less two;
- x and y of their points, in samples: an outline's first as a step from the last outline's first, and the others as
  second differences;
- the number of walls that come or go, a factor, and their coordinates as first differences over that factor.

Where coloured or dim light has changed, ` KEYS NUMBERS` follows: the colours (or `dim`) with commas between them, and
the outlines in which each one's ground changes, written as above.

What is sent is flipped, so the same numbers serve for ground that is gained and ground that is lost. A floor that
is not empty first gains all that is now in view, so a move seldom has anything to say of it.
"""

import base64
from functools import lru_cache
from itertools import pairwise
from math import gcd

import numpy as np
from isal.isal_zlib import crc32

from app.grid import masks
from app.grid.masks import NOTHING, Mask
from app.grid.walls import Segment
from app.render.ground.outlines import corners_between, outlines
from app.views.board.ground import Ground

_BLANK = Ground()


class _Codes(dict[int, str]):
    def __missing__(self, number: int) -> str:
        digits = f"{2 * number if number > 0 else 1 - 2 * number:b}"
        code = "0" * (len(digits) - 1) + digits
        if abs(number) < 4096:
            self[number] = code
        return code


_CODES = _Codes()


class _Same:
    """Equal only for the very same ground, which allies mostly share."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.ground is self.ground

    def __hash__(self) -> int:
        return id(self.ground)


def whole_ground(ground: Ground) -> str:
    return f"- {_checksum(_Same(ground))} {_encoded(_numbers(_BLANK, ground))}{_glow_change(_BLANK, ground)}"


def ground_change(before: Ground, after: Ground) -> str:
    """Empty if nothing that the page paints has changed."""
    return "" if before is after else _change(_Same(before), _Same(after))


@lru_cache(16)
def _change(before: _Same, after: _Same) -> str:
    old, new = before.ground, after.ground
    glows = _glow_change(old, new)
    if not glows and (old.masks, old.is_shaded, old.walls) == (new.masks, new.is_shaded, new.walls):
        return ""
    return f"{_checksum(before)} {_checksum(after)} {_encoded(_numbers(old, new))}{glows}"


def _glow_change(before: Ground, after: Ground) -> str:
    old, new = before.glows, after.glows
    if old == new:
        return ""
    keys = sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    return f" {','.join(keys)} {_encoded(_outline_numbers([(old.get(key, {}), new.get(key, {})) for key in keys]))}"


def _numbers(before: Ground, after: Ground) -> list[int]:
    bases = (_floor_with_view(before, after), before.in_view, before.gloom)
    walls = _wall_numbers(sorted(_flipped_walls(before, after)))
    return [int(after.is_shaded), *_outline_numbers(list(zip(bases, after.masks, strict=True))), *walls]


def _outline_numbers(changes: list[tuple[Mask, Mask]]) -> list[int]:
    points, starts, layers = outlines(corners_between(changes))
    steps = points.copy()
    steps[1:] -= points[:-1]
    steps[starts] = 0
    # Along a straight edge every step is nearly the one before, which takes a bit or two to say.
    steps[1:] -= steps[:-1].copy()
    steps[starts] = points[starts]
    steps[starts[1:]] -= points[starts[:-1]]
    counts = np.bincount(layers, minlength=len(changes)).tolist()
    lengths = [end - start - 2 for start, end in pairwise([*starts.tolist(), len(points)])]
    return [*counts, *lengths, *steps.ravel().tolist()]


def _floor_with_view(before: Ground, after: Ground) -> Mask:
    if not before.floor:
        return {}
    # Ground in view is known, so a chunk of floor that stays the same holds it already.
    return {**before.floor} | {
        chunk: masks.either(before.floor.get(chunk, NOTHING), bits)
        for chunk, bits in after.in_view.items()
        if before.floor.get(chunk, NOTHING) != after.floor.get(chunk)
    }


def _flipped_walls(before: Ground, after: Ground) -> set[Segment]:
    flipped: set[Segment] = set()
    if before.walls is not after.walls:
        had, has = ({walls.id: walls.segments for walls in ground.walls} for ground in (before, after))
        for key in had.keys() | has.keys():
            if (old := had.get(key, ())) is not (new := has.get(key, ())):
                flipped ^= set(old) ^ set(new)
    return flipped


def _wall_numbers(segments: list[Segment]) -> list[int]:
    steps: list[int] = []
    x = y = 0
    for x1, y1, x2, y2 in segments:
        steps += x1 - x, y1 - y, x2 - x1, y2 - y1
        x, y = x1, y1
    factor = gcd(*steps) or 1
    return [len(segments), factor, *(step // factor for step in steps)]


def _encoded(numbers: list[int]) -> str:
    digits = "".join(map(_CODES.__getitem__, numbers))
    spare = -len(digits) % 24
    return base64.b64encode((int(digits, 2) << spare).to_bytes((len(digits) + spare) // 8)).decode()


@lru_cache(16)
def _checksum(same: _Same) -> str:
    ground = same.ground
    # A tuple of numbers, unlike a string, has the same hash in every process.
    total = ground.is_shaded + sum(hash(walls.segments) for walls in ground.walls)
    glows = ((crc32(key.encode()), mask) for key, mask in ground.glows.items())
    for salt, mask in (*zip((0, 1 << 24, 2 << 24), ground.masks, strict=True), *glows):
        total += sum(crc32(bits, salt ^ (y << 12 | x)) for (x, y), bits in mask.items())
    return f"{total & 0xFFFFFFFF:x}"
