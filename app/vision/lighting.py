"""The ground that lamps light. It is worked out chunk by chunk, and only as far as a question needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from isal import isal_zlib

from app.grid import masks
from app.grid.cells import UNIT, Box, Cell, Point
from app.grid.layout import Layout
from app.grid.lines import as_array
from app.grid.masks import CHUNK_CELLS, CHUNK_UNITS, EVERYTHING, NOTHING, Bits, Chunk, Mask
from app.grid.sight import lit_ground_and_bounds

DIM = "dim"
_FEW_LAMPS = 50
Glows = Mapping[str, Mask]
"""The ground that each colour of light falls on, and under `DIM` that which has only dim light. None is empty."""


class Lamp(NamedTuple):
    point: Point
    radius: float


class LampLooks(NamedTuple):
    """How the placed lamps differ from plain bright ones."""

    bright: frozenset[Lamp] | None
    """As far as each is bright; None if they all are to their edge."""
    by_colour: frozenset[tuple[str, frozenset[Lamp]]]


class Lamps(NamedTuple):
    """Apart, so that a torch's step doesn't disturb what is known of the lights that stand still."""

    placed: frozenset[Lamp] = frozenset()
    carried: frozenset[Lamp] = frozenset()
    looks: LampLooks | None = None


class Glow(NamedTuple):
    packed: Mapping[Chunk, bytes]
    """Compressed: as plain bits, the most lights that a scene may have would fill 250 MB."""
    bounds: list[Box]

    @property
    def bytes_held(self) -> int:
        return 1000 + sum(150 + len(packed) for packed in self.packed.values())


class LampLight:
    """One lamp's light in one layout, worked out when first needed."""

    def __init__(self, layout: Layout, lamp: Lamp, glow: Glow | None = None) -> None:
        self._layout, self.lamp, self.known_glow = layout, lamp, glow

    def glow(self) -> Glow:
        if self.known_glow is None:
            ground, bounds = lit_ground_and_bounds(self._layout, self.lamp.point, round(self.lamp.radius * UNIT))
            self.known_glow = Glow({chunk: isal_zlib.compress(bits, 1) for chunk, bits in ground.items()}, bounds)
        return self.known_glow


class LightMap:
    """The light of one lamp or more."""

    def __init__(self, lights: list[LampLight]) -> None:
        self._lights = lights
        self._points = as_array((light.lamp.point for light in lights), 2)
        self._radii = np.array([light.lamp.radius * UNIT + 1 for light in lights])
        lows, highs = self._points - self._radii[:, None], self._points + self._radii[:, None]
        self._box = Box(*map(int, lows.min(axis=0)), *map(int, highs.max(axis=0)))
        spans = set(zip(*(np.array([lows[:, 1], highs[:, 1]]) // CHUNK_UNITS).astype(int).tolist(), strict=True))
        self.chunk_rows = {row for first, last in spans for row in range(first, last + 1)}
        self._chunks: dict[Chunk, tuple[Bits, list[LampLight]]] = {}
        """What is lit so far, and the lamps that may light more, the nearest first."""

    def take_from(self, other: "LightMap") -> None:
        """Takes over the chunks that only lamps common to both reach."""
        changed = {light.lamp for light in self._lights} ^ {light.lamp for light in other._lights}
        if len(changed) <= _FEW_LAMPS:
            reaches = (Box(*point, *point).grown(round(radius * UNIT) + 2) for point, radius in changed)
            stale = {chunk for box in reaches for chunk in masks.chunks_over(box)}
            self._chunks = {chunk: known for chunk, known in other._chunks.copy().items() if chunk not in stale}

    def growing(self, chunk: Chunk) -> Iterator[Bits]:
        """More and more of a chunk's lit ground. The last is all of it."""
        lit, waiting = self._chunks.get(chunk) or self._chunks.setdefault(chunk, (NOTHING, self._reaching(chunk)))
        yield lit
        for place, light in enumerate(waiting, 1):
            if packed := light.glow().packed.get(chunk):
                lit = masks.either(lit, isal_zlib.decompress(packed))
                if lit == EVERYTHING:
                    lit = EVERYTHING
                self._chunks[chunk] = lit, [] if lit is EVERYTHING else waiting[place:]
                yield lit
                if lit is EVERYTHING:
                    return
        self._chunks[chunk] = lit, []

    def lit_of(self, ground: Mask) -> Mask:
        """Quick for a few lamps and much ground."""
        near = {chunk: ground[chunk] for chunk in masks.chunks_over(self._box) if chunk in ground}
        return LitGround([self]).within(near) if near else {}

    def _reaching(self, chunk: Chunk) -> list[LampLight]:
        if not self._box.meets(masks.chunk_box(chunk)):
            return []
        offsets = np.abs(self._points - (np.array(chunk) * CHUNK_UNITS + CHUNK_UNITS // 2))
        near = (np.hypot(*np.maximum(offsets - CHUNK_UNITS // 2, 0).T) <= self._radii).nonzero()[0]
        return [self._lights[index] for index in near[np.hypot(*offsets[near].T).argsort()].tolist()]


class LitGround:
    def __init__(self, maps: Iterable[LightMap]) -> None:
        self._maps = list(maps)

    @property
    def chunk_rows(self) -> set[int]:
        """The rows of chunks that the light may reach."""
        return {row for one in self._maps for row in one.chunk_rows}

    def with_maps(self, more: Iterable[LightMap]) -> "LitGround":
        return LitGround([*self._maps, *more])

    def within(self, ground: Mask) -> Mask:
        """The part of that ground that is lit."""
        return masks.difference(ground, self.unlit(ground)) if self._maps else {}

    def unlit(self, ground: Mask) -> Mask:
        return {chunk: dark for chunk, bits in ground.items() if (dark := self._unlit(chunk, bits)) != NOTHING}

    def _unlit(self, chunk: Chunk, dark: Bits) -> Bits:
        for one in self._maps:
            for lit in one.growing(chunk):
                if lit is not NOTHING and (dark := masks.but_not(dark, lit)) == NOTHING:
                    return NOTHING
        return dark

    def touches(self, cell: Cell) -> bool:
        chunk = cell.column // CHUNK_CELLS, cell.row // CHUNK_CELLS
        return any(masks.touches_cell(lit, cell) for one in self._maps for lit in one.growing(chunk))


class LookMaps:
    """The light of `LampLooks` in one layout."""

    def __init__(self, looks: LampLooks, light_of: Callable[[Lamp], LampLight]) -> None:
        self.bright = [LightMap(list(map(light_of, looks.bright)))] if looks.bright else []
        self.by_colour = {colour: LightMap(list(map(light_of, lamps))) for colour, lamps in looks.by_colour}
