"""What each viewpoint sees on the way while a token walks.

Everyone looks around at every step. On a walk that keeps changing a vast view, they come to look less often, so that
it ends in seconds. That depends only on what the viewpoint itself has seen, so it tells nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from app.engine.state import State
from app.game.board.entities import Scene, Token
from app.grid import masks
from app.grid.masks import CHUNK_CELLS, EVERYTHING, Mask
from app.vision.geometry import geometry_of
from app.vision.seen_ground import SeenGround
from app.vision.viewpoints import Viewpoint, visibilities_of
from app.vision.visibility import UNLIT_RANGE, Visibility

_CHUNKS_IN_FULL = 4_000
"""Whenever the shadows of this many more chunks have changed, looks get `_THINNING` times as far apart."""
_THINNING = 4
_LEAST_CHUNKS = 6
"""What a look costs at least, for each cell of the token that looks."""
_NEAR_CHUNK_ROWS = 2


@dataclass(frozen=True, eq=False)
class _Progress:
    last: Mask
    passed: Mask
    spent: int = 0
    next_look: int = 0

    def after(self, visibility: Visibility, walker: Token, place: int) -> "_Progress":
        ground = visibility.by_sight.ground
        is_looking = walker.square in visibility.observer_squares
        if ground is self.last and not is_looking:
            return self
        changed = {chunk: bits for chunk, bits in ground.items() if bits != self.last.get(chunk)}
        cost = sum(bits != EVERYTHING for bits in changed.values())
        if is_looking and visibility.conditions.lighting in UNLIT_RANGE:
            # A far light is few chunks, but to see it whole rows of them are shaded.
            far_rows = len({row for _, row in ground}) - _NEAR_CHUNK_ROWS
            cost = max(cost, far_rows * -(-visibility.geometry.layout.columns // CHUNK_CELLS))
        spent = self.spent + (max(cost, _LEAST_CHUNKS) * walker.size**2 if is_looking else cost)
        gap = _THINNING ** (spent // _CHUNKS_IN_FULL) if spent > self.spent else 1
        return _Progress(ground, masks.union([self.passed, changed]), spent, place + gap)


class Onlookers:
    def __init__(self, state: State, scene: Scene, viewpoints: Iterable[Viewpoint]) -> None:
        self._scene = scene
        start = cache(lambda visibility: _Progress(visibility.by_sight.ground, visibility.by_sight.ground))
        self._progress = {one: start(seen) for one, seen in visibilities_of(state, scene, viewpoints).items()}

    def look(self, state: State, walker: Token, place: int) -> set[str | None]:
        """Gives the seats that skipped this step."""
        due = (viewpoint for viewpoint, progress in self._progress.items() if progress.next_look <= place)
        visibilities = visibilities_of(state, self._scene, due)
        after = cache(lambda progress, visibility: progress.after(visibility, walker, place))
        self._progress |= {one: after(self._progress[one], seen) for one, seen in visibilities.items()}
        return {viewpoint.seat for viewpoint in self._progress.keys() - visibilities.keys()}

    def passed(self, state: State) -> dict[Viewpoint, SeenGround]:
        """No wall moved, so the steps can be joined."""
        joined = cache(lambda progress: SeenGround(geometry_of(state, self._scene), progress.passed))
        return {viewpoint: joined(progress) for viewpoint, progress in self._progress.items()}
