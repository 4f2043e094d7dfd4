"""The ground's heights as they are drawn, chunk by chunk: tints, edges and numbers."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from app.grid import masks
from app.grid.cells import SIDES, UNIT, Cell, Cells
from app.grid.heights import Levels, cells_by_height
from app.grid.masks import Bits, Chunk
from app.grid.walls import Segment
from app.vision.patches import Patch

_SHADOW = UNIT // 8
_NUMBERS_APART = 3


class Plateau(NamedTuple):
    height: int
    cells: Cells


class HeightsView(NamedTuple):
    id: str
    plateaus: tuple[Plateau, ...]
    stairs: tuple[Segment, ...]
    """Edges with a difference of 1."""
    cliffs: tuple[Segment, ...]
    shadows: tuple[Segment, ...]
    """Along the foot of each cliff."""
    numbers: tuple[tuple[Cell, int], ...]


def heights_views(patches: Mapping[Chunk, Patch]) -> Iterator[HeightsView]:
    for x, y in sorted(chunk for chunk, patch in patches.items() if patch.heights):
        around = [(x, y), *((x + dx, y + dy) for dx, dy in SIDES)]
        view = _drawn(tuple((near, patches[near].seen, patches[near].heights) for near in around if near in patches))
        if view.plateaus:
            yield view


@lru_cache(512)
def _drawn(chunks: tuple[tuple[Chunk, Bits, Levels], ...]) -> HeightsView:
    """The first chunk. An edge shows only where the ground on both sides is known."""
    seen = {chunk: bits for chunk, bits, _ in chunks}
    heights = {cell: height for _, _, levels in chunks for cell, height in levels}
    (x, y), _, own = chunks[0]
    shown = frozenset(level for level in own if masks.has_point(seen, level[0].centre))
    stairs, cliffs, shadows, numbers = [], [], [], []
    for cell, height in sorted(shown):
        level_sides = set()
        for side in SIDES:
            beside = cell.shifted(*side)
            other = heights.get(beside, 0)
            if not masks.has_point(seen, beside.centre):
                continue
            if other == height:
                level_sides.add(side)
            elif other and other > height:
                continue
            elif abs(other - height) == 1:
                stairs.append(_edge(cell, side))
            else:
                cliffs.append(_edge(cell, side))
                shadows.append(_edge(cell, side, _SHADOW if height > other else -_SHADOW))
        is_first = level_sides.isdisjoint({(-1, 0), (0, -1)})
        if is_first or not (cell.column % _NUMBERS_APART or cell.row % _NUMBERS_APART):
            numbers.append((cell, height))
    plateaus = tuple(Plateau(*each) for each in cells_by_height(shown).items())
    return HeightsView(f"heights_{x}_{y}", plateaus, tuple(stairs), tuple(cliffs), tuple(shadows), tuple(numbers))


def _edge(cell: Cell, side: tuple[int, int], outward: int = 0) -> Segment:
    (dx, dy), half = side, UNIT // 2
    x, y = cell.centre.x + dx * (half + outward), cell.centre.y + dy * (half + outward)
    return Segment(x - abs(dy) * half, y - abs(dx) * half, x + abs(dy) * half, y + abs(dx) * half)
