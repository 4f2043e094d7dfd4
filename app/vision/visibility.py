"""What a set of eyes sees right now, in the scene's light. Allies with the same eyes share one visibility."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from app.engine.caches import Pool, cached_on_owner
from app.game.board.entities import Lighting, Senses, Token
from app.grid import masks
from app.grid.cells import UNIT, Box, Cells, Point, Square
from app.grid.lazy import cached_property
from app.grid.masks import Mask
from app.grid.sight import Sight, Squares
from app.vision.geometry import OpaqueRegions, SceneGeometry
from app.vision.seen_ground import SeenGround

UNLIT_RANGE = {Lighting.DARK: 10, Lighting.PITCH: 1}
"""How many cells are seen without light."""


class Observer(NamedTuple):
    square: Square
    opaque_regions: OpaqueRegions
    night_vision: int
    senses: Senses = Senses()


class Lamp(NamedTuple):
    point: Point
    radius: float


class SightConditions(NamedTuple):
    observers: frozenset[Observer]
    lamps: frozenset[Lamp]
    lighting: Lighting
    from_centre: bool
    covered: OpaqueRegions | None
    """In manual fog, the hidden regions: all else is in view."""
    blackness: Cells = frozenset()
    """Under a power's pitch darkness."""


class _ObserverSight(NamedTuple):
    sight: Sight
    clear: Mask
    """Lit, or within night vision."""
    reach: Mask | None
    """None where darkness sets no limit."""


class Visibility:
    def __init__(self, geometry: SceneGeometry, conditions: SightConditions) -> None:
        self.geometry = geometry
        self.conditions = conditions
        self.known_maps = Pool(8)
        self._last_asked: tuple[Squares, Squares] = frozenset(), frozenset()

    @cached_property
    def _observer_sights(self) -> list[_ObserverSight]:
        return [self._outside_blackness(one, self._sight_of(one)) for one in self.conditions.observers]

    def _outside_blackness(self, observer: Observer, seen: _ObserverSight) -> _ObserverSight:
        if not self.conditions.blackness:
            return seen
        black = masks.from_cells(self.conditions.blackness)
        unseen = masks.difference(black, _around(observer.square, UNLIT_RANGE[Lighting.PITCH]))
        reach = masks.from_box(self.geometry.layout.box) if seen.reach is None else seen.reach
        return _ObserverSight(seen.sight, masks.difference(seen.clear, black), masks.difference(reach, unseen))

    def _sight_of(self, observer: Observer) -> _ObserverSight:
        square, opaque_regions, night_vision, senses = observer
        sight = self.geometry.sight(square, opaque_regions, self.conditions.from_centre)
        if self.conditions.lighting is Lighting.BRIGHT:
            return _ObserverSight(sight, {}, None)
        if self.conditions.lighting in senses.undimmed:
            return _ObserverSight(sight, sight.ground, None)
        night_vision = max(night_vision, senses.dark)
        lit = [
            self.geometry.lit_by(point, radius, opaque_regions)
            for point, radius in self.conditions.lamps
            if sight.box.meets(Box(*point, *point).grown(round(radius * UNIT)))
        ]
        clear = masks.union([*lit, _around(square, night_vision) if night_vision else {}])
        unlit = UNLIT_RANGE.get(self.conditions.lighting)
        reach = None if unlit is None else masks.union([clear, _around(square, max(unlit, senses.faint))])
        return _ObserverSight(sight, clear, reach)

    @cached_property
    def by_sight(self) -> SeenGround:
        seen = (
            sight.ground if reach is None else masks.intersection(sight.ground, reach)
            for sight, _, reach in self._observer_sights
        )
        ground = masks.union(seen)
        # In the open, step after step shows the same ground.
        return self.geometry.seen_grounds.get(frozenset(ground.items()), lambda: SeenGround(self.geometry, ground))

    @cached_property
    def uncovered(self) -> SeenGround:
        """What manual fog shows. It isn't remembered, so trying that mode spoils nothing."""
        if self.conditions.covered is None:
            return SeenGround(self.geometry, {})
        return _outside(self.geometry, self.conditions.covered)

    @cached_property
    def in_view(self) -> Mask:
        return masks.union([self.by_sight.ground, self.uncovered.ground])

    @cached_property
    def gloom(self) -> Mask:
        """In view, but unlit."""
        if self.conditions.lighting is Lighting.BRIGHT:
            return {}
        covered = self.conditions.covered
        lamps = [] if covered is None else [self.geometry.lit_by(*lamp, covered) for lamp in self.conditions.lamps]
        # Night vision stops at walls, though allies or manual fog may show what lies past them.
        clear = (masks.intersection(one.clear, one.sight.ground) for one in self._observer_sights)
        return masks.difference(self.in_view, masks.union([*lamps, *clear]))

    def seen_among(self, squares: Iterable[Square]) -> set[Square]:
        """Quick if they are mostly those of the last time, as when one token has moved."""
        asked = frozenset(squares)
        was_asked, was_seen = self._last_asked
        seen = {
            *(was_seen & asked),
            *(observer.square for observer in self.conditions.observers if observer.square in asked),
        }
        seen |= self._seen_of(asked - was_asked - seen)
        if len(asked) > 1:
            self._last_asked = asked, frozenset(seen)
        return seen

    def _seen_of(self, asked: Squares) -> set[Square]:
        uncovered = self.uncovered.ground
        seen = {square for square in asked if _touches(uncovered, square)} if uncovered else set()
        for sight, _, reach in self._observer_sights:
            if len(seen) == len(asked):
                break
            in_sight = sight.seen_of(asked)
            seen.update(in_sight if reach is None else (square for square in in_sight if _touches(reach, square)))
        return seen

    @cached_on_owner
    def tokens_among(self, tokens: Mapping[str, Token]) -> dict[str, Token]:
        squares = list(map(attrgetter("square"), tokens.values()))
        in_sight = compress(tokens.values(), map(self.seen_among(squares).__contains__, squares))
        return {token.id: token for token in in_sight if not token.hidden}


def visibility_under(geometry: SceneGeometry, conditions: SightConditions) -> Visibility:
    return geometry.visibilities.get(conditions, lambda: Visibility(geometry, conditions))


def _outside(geometry: SceneGeometry, covered: OpaqueRegions) -> SeenGround:
    def uncover() -> SeenGround:
        return SeenGround(geometry, masks.difference(geometry.floor, masks.union(map(masks.from_cells, covered))))

    return geometry.overviews.get(covered, uncover)


def _around(square: Square, cells: int) -> Mask:
    return masks.disc(square.centre, cells * UNIT + square.size * UNIT // 2)


def _touches(mask: Mask, square: Square) -> bool:
    return any(masks.has_cell(mask, cell) for cell in square.cells)
