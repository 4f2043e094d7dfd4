"""What a token sees, and what a lamp lights."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from app.grid import masks
from app.grid.cells import Box, Point, Square
from app.grid.layout import Layout
from app.grid.lines import as_array, blocked
from app.grid.masks import Mask
from app.grid.sweep import horizon, visible_ground


class Sight:
    """The view from one square: from all its corners, or from its centres alone."""

    def __init__(self, layout: Layout, square: Square, from_centre: bool = False) -> None:
        self._layout = layout
        self._horizons = [horizon(layout, eye) for eye in eyes(layout, square, from_centre)]
        self._answers: dict[Square, bool] = {}
        lefts, tops, rights, bottoms = zip(*(found.box for found in self._horizons), strict=True)
        self.box = Box(min(lefts), min(tops), max(rights), max(bottoms))

    @cached_property
    def ground(self) -> Mask:
        return visible_ground(self._horizons, self._layout.box)

    def seen_among(self, squares: Sequence[Square]) -> list[Square]:
        """Those that show any corner."""
        unasked = [square for square in squares if square not in self._answers]
        near = [square for square in unasked if self.box.meets(square.box)]
        answers = dict.fromkeys(unasked, False)
        if near:
            corners = [self._layout.all_corners(square) for square in near]
            points = as_array((corner for group in corners for corner in group), 2)
            hidden = np.ones(len(points), np.bool_)
            for eye, walls, _ in self._horizons:
                hidden &= blocked(np.array(eye), points, walls) if len(walls) else False
                if not hidden.any():
                    break
            firsts = np.cumsum([0, *map(len, corners[:-1])])
            answers.update(zip(near, np.logical_or.reduceat(~hidden, firsts).tolist(), strict=True))
        self._answers.update(answers)
        return [square for square in squares if self._answers[square]]


def eyes(layout: Layout, square: Square, from_centre: bool = False) -> tuple[Point, ...]:
    return tuple(map(layout.anchor, layout.body(square))) if from_centre else layout.all_corners(square)


def lit_ground(layout: Layout, lamp: Point, radius: int) -> Mask:
    if radius < masks.PITCH // 2 or not layout.box.holds(lamp):
        return {}
    rays = horizon(layout, layout.off_walls(lamp), within=radius)
    return masks.intersection(visible_ground([rays], layout.box), masks.disc(lamp, radius))
