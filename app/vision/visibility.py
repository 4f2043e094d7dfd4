"""What a set of eyes sees right now, in the scene's light. Allies with the same eyes share one visibility."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from app.engine.caches import Pool, cached_on_owner
from app.game.board.entities import Lighting, Senses, Token
from app.grid import masks
from app.grid.cells import UNIT, Cells, Square
from app.grid.lazy import cached_property
from app.grid.masks import Mask
from app.grid.sight import Squares
from app.vision.geometry import OpaqueRegions, SceneGeometry
from app.vision.lighting import DIM, Glows, Lamps, LitGround
from app.vision.seen_ground import SeenGround

UNLIT_RANGE = {Lighting.DARK: 10, Lighting.PITCH: 1}
"""How many cells are seen without light."""
_MOST_ASKED = 1_000


class Observer(NamedTuple):
    square: Square
    opaque_regions: OpaqueRegions
    night_vision: int
    senses: Senses = Senses()


class SightConditions(NamedTuple):
    observers: frozenset[Observer]
    lamps: Lamps
    lighting: Lighting
    from_centre: bool
    covered: OpaqueRegions | None
    """In manual fog, the hidden regions: all else is in view."""
    blackness: Cells = frozenset()
    """Under a power's pitch darkness."""


class _ObserverSight:
    """What one observer sees with no lamp's help."""

    def __init__(
        self, geometry: SceneGeometry, observer: Observer, lighting: Lighting, from_centre: bool, blackness: Cells
    ) -> None:
        self._observer, self._lighting, self._black = observer, lighting, masks.from_cells(blackness)
        # Held, so that the regions' sights stay cached while anyone looks through them.
        self._cache = geometry.cache_for(observer.opaque_regions)
        self.sight = self._cache.sight(observer.square, from_centre)
        self._night_vision = max(observer.night_vision, observer.senses.dark)
        self.needs_light = lighting in UNLIT_RANGE and lighting not in observer.senses.undimmed
        self.reach: Mask | None = None
        """None where darkness sets no limit."""
        if self.needs_light:
            self.reach = _around(observer.square, max(UNLIT_RANGE[lighting], observer.senses.faint, self._night_vision))
        if blackness:
            unseen = masks.difference(self._black, _around(observer.square, UNLIT_RANGE[Lighting.PITCH]))
            reach = masks.from_box(geometry.layout.box) if self.reach is None else self.reach
            self.reach = masks.difference(reach, unseen)
        self.ground = self.sight.ground if self.reach is None else self._seen_of(self.reach)

    def _seen_of(self, ground: Mask) -> Mask:
        return masks.intersection(ground, self.sight.ground_in(row for _, row in ground))

    @cached_property
    def clear(self) -> Mask:
        """Seen as if it were lit. Night vision stops at walls, though allies or manual fog may show what lies past."""
        if self._lighting in self._observer.senses.undimmed:
            return masks.difference(self.sight.ground, self._black)
        near = _around(self._observer.square, self._night_vision) if self._night_vision else {}
        return masks.difference(self._seen_of(near), self._black)


class Visibility:
    def __init__(self, geometry: SceneGeometry, conditions: SightConditions) -> None:
        self.geometry = geometry
        self.conditions = conditions
        self.observer_squares = frozenset(observer.square for observer in conditions.observers)
        self.known_maps = Pool(2)
        self._last_asked: tuple[Squares, Squares] = frozenset(), frozenset()

    @cached_property
    def _observer_sights(self) -> dict[Observer, _ObserverSight]:
        geometry, conditions = self.geometry, self.conditions
        setting = conditions.lighting, conditions.from_centre, conditions.blackness
        return {
            observer: geometry.observer_sights.get(
                (observer, setting), partial(_ObserverSight, geometry, observer, *setting)
            )
            for observer in conditions.observers
        }

    @cached_property
    def _lit(self) -> dict[OpaqueRegions, LitGround]:
        every = {observer.opaque_regions for observer in self.conditions.observers}
        return {regions: self.geometry.lit_by(self.conditions.lamps, regions) for regions in every}

    def _in_sight_near_lamps(self, regions: OpaqueRegions) -> Mask:
        rows = self._lit[regions].chunk_rows
        sights = (one.sight for observer, one in self._observer_sights.items() if observer.opaque_regions == regions)
        return self.geometry.unions.of([sight.ground_in(rows) for sight in sights])

    @cached_property
    def _seen_lit(self) -> Mask:
        """In some observer's sight, and lit by a lamp."""
        if not any(self.conditions.lamps):
            return {}
        seen = masks.union(lit.within(self._in_sight_near_lamps(regions)) for regions, lit in self._lit.items())
        blackness = self.conditions.blackness
        return masks.difference(seen, masks.from_cells(blackness)) if blackness else seen

    @cached_property
    def by_sight(self) -> SeenGround:
        ground = self.geometry.unions.of([one.ground for one in self._observer_sights.values()])
        if self.conditions.lighting in UNLIT_RANGE:
            ground = masks.union([self._seen_lit, ground])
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
    def _clear(self) -> Mask:
        return self.geometry.unions.of([one.clear for one in self._observer_sights.values()])

    @cached_property
    def glows(self) -> Glows:
        """Coloured and dim light, on the ground in view alone."""
        conditions, geometry = self.conditions, self.geometry
        if conditions.lamps.looks is None:
            return {}
        grounds = [(regions, self._in_sight_near_lamps(regions)) for regions in self._lit]
        if conditions.covered is not None:
            grounds.append((conditions.covered, self.in_view))
        shown = masks.difference(self.in_view, masks.from_cells(conditions.blackness))
        parts = [
            geometry.cache_for(regions).glows_on(masks.intersection(ground, shown), conditions.lamps)
            for regions, ground in grounds
        ]
        glows = {key: masks.union(part.get(key, {}) for part in parts) for key in set().union(*parts)}
        if DIM in glows:
            glows[DIM] = masks.difference(glows[DIM], self._clear)
        return {key: mask for key, mask in glows.items() if mask}

    @cached_property
    def gloom(self) -> Mask:
        """In view, but unlit."""
        if self.conditions.lighting is Lighting.BRIGHT:
            return {}
        gloom = masks.difference(self.in_view, masks.union([self._seen_lit, self._clear]))
        covered = self.conditions.covered
        return gloom if covered is None else self.geometry.lit_by(self.conditions.lamps, covered).unlit(gloom)

    def seen_among(self, squares: Iterable[Square]) -> set[Square]:
        """Quick if they are mostly those of the last time, as when one token has moved."""
        asked = frozenset(squares)
        was_asked, was_seen = self._last_asked
        seen = {*(was_seen & asked), *(self.observer_squares & asked)}
        if unknown := asked - was_asked - seen:
            seen |= self._seen_of(unknown)
        if len(asked) > 1:
            self._last_asked = asked, frozenset(seen)
        elif unknown and len(was_asked) < _MOST_ASKED:
            self._last_asked = was_asked | asked, was_seen | seen
        return seen

    def _seen_of(self, asked: Squares) -> set[Square]:
        uncovered = self.uncovered.ground
        seen = {square for square in asked if _touches(uncovered, square)} if uncovered else set()
        for observer, one in self._observer_sights.items():
            if len(seen) == len(asked):
                break
            in_sight = one.sight.seen_of(asked) - seen
            if one.reach is None:
                seen |= in_sight
                continue
            seen.update(
                square
                for square in in_sight
                if _touches(one.reach, square) or (one.needs_light and self._is_lit(square, observer.opaque_regions))
            )
        return seen

    def _is_lit(self, square: Square, opaque_regions: OpaqueRegions) -> bool:
        lit, blackness = self._lit[opaque_regions], self.conditions.blackness
        return any(cell not in blackness and lit.touches(cell) for cell in square.cells)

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
