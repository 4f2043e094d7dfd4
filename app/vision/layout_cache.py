"""The sights and lights that have been worked out in one layout."""

from functools import partial

from app.engine.caches import Pool
from app.grid.cells import Square
from app.grid.layout import Layout, WallArray
from app.grid.masks import Mask
from app.grid.sight import Sight
from app.vision.lighting import DIM, Glow, Glows, Lamp, LampLight, LampLooks, Lamps, LightMap, LitGround, LookMaps
from app.vision.spares import Spares


class LayoutCache:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._sights: Spares[tuple[Square, bool], Sight] = Spares()
        self._lights: Spares[Lamp, LampLight] = Spares()
        self._inherited: dict[Lamp, Glow] = {}
        self._placed, self._carried, self._looks = Pool(2), Pool(2), Pool(2)
        self._last_maps: dict[Pool, LightMap] = {}

    def sight(self, square: Square, from_centre: bool) -> Sight:
        if (sight := self._sights.get((square, from_centre))) is None:
            sight = Sight(self.layout, square, from_centre)
            self._sights.keep((square, from_centre), sight, sight.bytes_held)
        return sight

    def has_sight(self, square: Square, from_centre: bool) -> bool:
        return self._sights.get((square, from_centre)) is not None

    def lit_by(self, lamps: Lamps) -> LitGround:
        return LitGround(
            pool.get(group, partial(self._light_map, group, pool))
            for pool, group in ((self._placed, lamps.placed), (self._carried, lamps.carried))
            if group
        )

    def brightly_lit_by(self, lamps: Lamps) -> LitGround:
        if lamps.looks is None or lamps.looks.bright is None:
            return self.lit_by(lamps)
        return self.lit_by(Lamps(carried=lamps.carried)).with_maps(self._look_maps(lamps.looks).bright)

    def glows_on(self, ground: Mask, lamps: Lamps) -> Glows:
        """Lights of one colour are joined, so that nothing tells how many there are."""
        if lamps.looks is None:
            return {}
        glows = {colour: light.lit_of(ground) for colour, light in self._look_maps(lamps.looks).by_colour.items()}
        if lamps.looks.bright is not None:
            glows[DIM] = self.brightly_lit_by(lamps).unlit(self.lit_by(lamps).within(ground))
        return {key: mask for key, mask in glows.items() if mask}

    def _look_maps(self, looks: LampLooks) -> LookMaps:
        return self._looks.get(looks, partial(LookMaps, looks, self._light))

    def _light_map(self, lamps: frozenset[Lamp], pool: Pool) -> LightMap:
        made = LightMap(list(map(self._light, lamps)))
        if last := self._last_maps.get(pool):
            made.take_from(last)
        self._last_maps[pool] = made
        return made

    def warm_light(self, lamp: Lamp) -> bool:
        """Works a lamp's light out ahead of need. False if it was known already."""
        light = self._light(lamp)
        if is_new := light.known_glow is None:
            self._lights.keep(lamp, light, light.glow().bytes_held)
        return is_new

    def _light(self, lamp: Lamp) -> LampLight:
        known = self._lights.get(lamp)
        return known or self._lights.share(lamp, LampLight(self.layout, lamp, self._inherited.get(lamp)))

    def take_from(self, other: "LayoutCache", changed: WallArray) -> None:
        """`changed` holds every barrier that only one of the two layouts has."""
        # Now, or the next step would pay for it.
        _ = self.layout.opaque
        self.layout.take_corners_from(other.layout, changed)
        for key, sight in other._sights.items():
            if self._sights.get(key) is None and (carried := sight.carried_to(self.layout, changed)):
                self._sights.keep(key, carried, carried.bytes_held)
        glows = {lamp: light.known_glow for lamp, light in other._lights.items()} or other._inherited
        self._inherited |= {
            lamp: glow for lamp, glow in glows.items() if glow and not any(map(changed.meets, glow.bounds))
        }
