"""What a token sees, and what a lamp lights."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np

from app.grid import masks
from app.grid.cells import UNIT, Box, Point, Square
from app.grid.layout import Layout, WallArray
from app.grid.lazy import cached_property
from app.grid.lines import as_array
from app.grid.masks import CHUNK_UNITS, Mask
from app.grid.shading import ground_within, visible_ground
from app.grid.sweep import horizon

Squares = frozenset[Square]
_EYES_AT_ONCE = 4
_FEW_SQUARES = 16
_MANY_CHUNK_ROWS = 8
_FEW_CORNERS = 8
_ARRAY_HEADER = 200
_ASKED_BYTES = 10_000
"""For the squares last asked about, in a scene of a few hundred tokens."""


class Sight:
    """The view from one square: from all its corners, or from its centres alone."""

    def __init__(self, layout: Layout, square: Square, from_centre: bool = False) -> None:
        self._layout = layout
        self._square = square
        points = eyes(layout, square, from_centre)
        groups = (points[first : first + _EYES_AT_ONCE] for first in range(0, len(points), _EYES_AT_ONCE))
        self._horizons = [horizon(layout, group) for group in groups]
        self._boxes = [box for found in self._horizons for box in found.boxes()]
        self._last_asked: tuple[Squares, Squares] = frozenset(), frozenset()
        self._widest = 1
        self._bands: dict[int, Mask] = {}
        lefts, tops, rights, bottoms = zip(*self._boxes, strict=True)
        self.box = Box(min(lefts), min(tops), max(rights), max(bottoms))

    @cached_property
    def ground(self) -> Mask:
        if all(found.walls.max() < 0 for found in self._horizons):
            return masks.from_box(self._layout.box)
        return visible_ground(self._horizons, self._layout.box)

    @property
    def bytes_held(self) -> int:
        arrays = sum(array.nbytes + _ARRAY_HEADER for found in self._horizons for array in found)
        if len(self._chunk_rows) > _MANY_CHUNK_ROWS:
            # The most that its ground can take, as little of it may ever be asked for.
            return arrays + len(list(masks.chunks_over(self.box))) * len(masks.NOTHING) + _ASKED_BYTES
        return arrays + masks.bytes_held(self.ground) + _ASKED_BYTES

    @property
    def _chunk_rows(self) -> range:
        box = self.box.clipped(self._layout.box)
        return range(box.top // CHUNK_UNITS, -(-box.bottom // CHUNK_UNITS))

    def ground_in(self, chunk_rows: Iterable[int]) -> Mask:
        """The ground in those rows of chunks, and perhaps more. In the dark, a vast view is needed only in part."""
        all_rows = self._chunk_rows
        if len(all_rows) <= _MANY_CHUNK_ROWS or "ground" in self.__dict__:
            return self.ground
        rows, board = set(chunk_rows).intersection(all_rows), self._layout.box
        if 2 * len(rows) > len(all_rows):
            return self.ground
        for row in rows - self._bands.keys():
            band = board._replace(top=row * CHUNK_UNITS, bottom=min((row + 1) * CHUNK_UNITS, board.bottom))
            self._bands[row] = visible_ground(self._horizons, band)
        return {chunk: bits for row in rows for chunk, bits in self._bands[row].items()}

    def carried_to(self, layout: Layout, changed: WallArray) -> "Sight | None":
        """The same view in a layout that differs by those walls. None if they may alter it."""
        if any(map(changed.meets, (self._square.box, *self._boxes))):
            return None
        carried = copy(self)
        carried._layout = layout
        # A wall out of sight may still move the corners of a token that is partly in it.
        if changed.meets(self.box.grown(self._widest * UNIT)):
            carried._last_asked = frozenset(), frozenset()
        return carried

    def seen_of(self, squares: Squares) -> Squares:
        """As `seen_among`, but quick if they are mostly those of the last time."""
        asked, seen = self._last_asked
        seen = (seen & squares).union(self.seen_among(list(squares - asked)))
        if len(squares) > _FEW_SQUARES or len(asked) <= _FEW_SQUARES:
            self._last_asked = squares, seen
        return seen

    def seen_among(self, squares: Sequence[Square]) -> list[Square]:
        """Those that show any corner."""
        near = self._near(squares)
        if not near:
            return []
        self._widest = max(self._widest, *(square.size for square in near))
        corners = [self._layout.all_corners(square) for square in near]
        if sum(map(len, corners)) <= _FEW_CORNERS:
            pairs = zip(near, corners, strict=True)
            return [square for square, its in pairs if not all(found.hides_all(its) for found in self._horizons)]
        points = as_array((corner for group in corners for corner in group), 2)
        hidden = np.logical_and.reduce([found.hides(points) for found in self._horizons])
        all_hidden = np.logical_and.reduceat(hidden, np.cumsum([0, *map(len, corners[:-1])]))
        return [square for square, is_hidden in zip(near, all_hidden.tolist(), strict=True) if not is_hidden]

    def _near(self, squares: Sequence[Square]) -> list[Square]:
        if len(squares) <= _FEW_SQUARES:
            return [square for square in squares if any(map(square.box.meets, self._boxes))]
        cells, sizes = zip(*squares, strict=True)
        (x, y), size = as_array(cells, 2).T * UNIT, np.array(sizes) * UNIT
        left, top, right, bottom = np.array(self._boxes).T[..., None]
        meets = (x <= right) & (x + size >= left) & (y <= bottom) & (y + size >= top)
        return [squares[index] for index in meets.any(axis=0).nonzero()[0].tolist()]


def eyes(layout: Layout, square: Square, from_centre: bool = False) -> tuple[Point, ...]:
    return tuple(map(layout.anchor, layout.body(square))) if from_centre else layout.all_corners(square)


def seeing(layout: Layout, viewers: Sequence[Square], target: Square, from_centre: bool = False) -> list[bool]:
    """Whether each viewer sees any corner of the target. For many viewers, it is quicker to look back at them."""
    groups, corners = [eyes(layout, viewer, from_centre) for viewer in viewers], layout.all_corners(target)
    points = as_array((eye for group in groups for eye in group), 2)
    looks_back = (corners[first : first + _EYES_AT_ONCE] for first in range(0, len(corners), _EYES_AT_ONCE))
    hidden = np.logical_and.reduce([horizon(layout, some).hides(points) for some in looks_back])
    return list((~np.logical_and.reduceat(hidden, np.cumsum([0, *map(len, groups[:-1])]))).tolist())


def lit_ground(layout: Layout, lamp: Point, radius: int) -> Mask:
    return lit_ground_and_bounds(layout, lamp, radius)[0]


def lit_ground_and_bounds(layout: Layout, lamp: Point, radius: int) -> tuple[Mask, list[Box]]:
    """No wall outside the boxes makes any difference to the ground."""
    if radius < masks.PITCH // 2 or not layout.box.holds(lamp):
        return {}, []
    rays = horizon(layout, [layout.off_walls(lamp)], within=radius)
    return ground_within(rays, layout.box, lamp, radius), [Box(*lamp, *lamp).grown(UNIT // 8), *rays.boxes()]
