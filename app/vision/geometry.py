"""A scene's geometry. When a wall changes, the new geometry takes over all that the change leaves true."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakValueDictionary, ref

from app.engine.caches import Pool
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Prop, Scene, Terrain, Wall
from app.grid import masks
from app.grid.cells import UNIT, Box, Cell, Cells, Square
from app.grid.heights import Heights, Levels
from app.grid.layout import Layout, WallArray
from app.grid.lazy import cached_property
from app.grid.marks import Surveyor
from app.grid.masks import Bits, Chunk, Mask
from app.grid.props import PropParts, parts_by_chunk
from app.grid.sight import Sight
from app.grid.walls import Barrier, WallKind, outline, without_secret_doors
from app.vision.layout_cache import LayoutCache
from app.vision.lighting import DIM, Glows, Lamps, LitGround
from app.vision.patches import Patch
from app.vision.unions import Unions

OpaqueRegions = frozenset[Cells]
"""Hidden regions that are opaque to someone."""


class SceneGeometry:
    def __init__(
        self, columns: int, rows: int, walls: Mapping[str, Wall], terrain: Terrain, props: Iterable[Prop] = ()
    ) -> None:
        self.terrain = terrain
        self._walls = walls
        self._props = [prop.shape for prop in props if not prop.hidden]
        board = Box(0, 0, columns * UNIT, rows * UNIT).grown(-1)
        self._rock_faces = [face for face in _edges_of(terrain.rock) if board.meets(face.segment.box)]
        barriers = [*(wall.barrier for wall in walls.values()), *self._rock_faces]
        layout = Layout(columns, rows, barriers, terrain.difficult, lambda point: point.cell not in terrain.rock)
        self.layout = layout.with_heights(Heights(self.heights_by_chunk.values() if terrain.heights else ()))
        self.visibilities = Pool(0)
        self.seen_grounds = Pool(0)
        self.observer_sights = Pool(0)
        self.unions = Unions()
        self.overviews = Pool(4)
        """What takes in the whole map."""
        self.settled: dict[Chunk, tuple[Bits, Patch]] = {}
        """For each chunk, ground seen and a patch remembered to which it adds nothing."""
        self._gloom: tuple[object, Mask] = None, {}
        self._glows: tuple[Lamps, Glows] = Lamps(), {}
        self._plain = LayoutCache(self.layout)
        self._with_regions: WeakValueDictionary[OpaqueRegions, LayoutCache] = WeakValueDictionary()
        self._latest_with_regions: list[LayoutCache] = []

    @cached_property
    def surveyor(self) -> Surveyor:
        barriers = self.layout.barriers
        has_secrets = WallKind.SECRET in {barrier.kind for barrier in barriers}
        return Surveyor(WallArray(without_secret_doors(barriers)) if has_secrets else self.layout.walls)

    @cached_property
    def floor(self) -> Mask:
        return masks.difference(masks.from_box(self.layout.box), masks.from_cells(self.terrain.rock))

    @cached_property
    def difficult_by_chunk(self) -> dict[Chunk, Cells]:
        grouped: dict[Chunk, list[Cell]] = {}
        for cell in self.terrain.difficult:
            grouped.setdefault((cell.column // masks.CHUNK_CELLS, cell.row // masks.CHUNK_CELLS), []).append(cell)
        return {chunk: frozenset(group) for chunk, group in grouped.items()}

    @cached_property
    def heights_by_chunk(self) -> dict[Chunk, Levels]:
        grouped: dict[Chunk, list[tuple[Cell, int]]] = {}
        for level in self.terrain.heights:
            grouped.setdefault(masks.chunk_of(level[0].centre), []).append(level)
        return {chunk: frozenset(group) for chunk, group in grouped.items()}

    @cached_property
    def props_by_chunk(self) -> dict[Chunk, PropParts]:
        return parts_by_chunk(self._props, self.floor) if self._props else {}

    @cached_property
    def patches(self) -> dict[Chunk, Patch]:
        """All the ground, without its walls."""
        difficult, heights = self.difficult_by_chunk, self.heights_by_chunk
        return {
            chunk: Patch(
                bits,
                difficult=difficult.get(chunk, frozenset()),
                heights=heights.get(chunk, frozenset()),
                props=self.props_by_chunk.get(chunk, frozenset()),
            )
            for chunk, bits in self.floor.items()
        }

    def gloom_under(self, lamps: Lamps) -> Mask:
        """All the floor that is unlit. A torch's step costs only the chunks that torches reach."""
        placed, gloom = self._gloom
        if placed is not lamps.placed:
            gloom = self._plain.lit_by(Lamps(lamps.placed)).unlit(self.floor)
            self._gloom = lamps.placed, gloom
        return self._plain.lit_by(Lamps(carried=lamps.carried)).unlit(gloom)

    def glows_under(self, lamps: Lamps) -> Glows:
        """Coloured and dim light on all the floor. Torches only take from the dim light, so their steps cost little."""
        if lamps.looks is None:
            return {}
        placed, (last, glows) = lamps._replace(carried=frozenset()), self._glows
        if placed != last:
            glows = self._plain.glows_on(self.floor, placed)
            self._glows = placed, glows
        if DIM in glows:
            glows = {**glows, DIM: self._plain.lit_by(Lamps(carried=lamps.carried)).unlit(glows[DIM])}
        return {key: mask for key, mask in glows.items() if mask}

    def cache_for(self, opaque_regions: OpaqueRegions) -> LayoutCache:
        if not opaque_regions:
            return self._plain
        if (cache := self._with_regions.get(opaque_regions)) is None:
            cache = self._new_cache(opaque_regions)
            cache.take_from(self._plain, WallArray(_edges_of_all(opaque_regions)))
            for others, other in list(self._with_regions.items())[-2:]:
                if other is not cache:
                    cache.take_from(other, WallArray(_edges_of_all(others ^ opaque_regions)))
        return cache

    def _new_cache(self, opaque_regions: OpaqueRegions) -> LayoutCache:
        plain, edges = self.layout, WallArray(_edges_of_all(opaque_regions))
        parts, segments = [plain.barriers, tuple(edges.barriers)], [plain.walls.segments, edges.segments]
        layout = Layout.pieced(plain.columns, plain.rows, parts, plain.difficult, segments=segments)
        cache = LayoutCache(layout.with_heights(plain.heights))
        self._with_regions[opaque_regions] = cache
        self._latest_with_regions = [cache, *self._latest_with_regions[:3]]
        return cache

    def with_opaque_regions(self, opaque_regions: OpaqueRegions) -> Layout:
        return self.cache_for(opaque_regions).layout

    def sight(self, square: Square, opaque_regions: OpaqueRegions, from_centre: bool) -> Sight:
        return self.cache_for(opaque_regions).sight(square, from_centre)

    def lit_by(self, lamps: Lamps, opaque_regions: OpaqueRegions) -> LitGround:
        return self.cache_for(opaque_regions).lit_by(lamps)

    def take_from(self, earlier: "SceneGeometry") -> None:
        if earlier.layout.box != self.layout.box:
            return
        pairs = (self._walls, earlier._walls), (earlier._walls, self._walls)
        barriers = [wall.barrier for one, other in pairs for key, wall in one.items() if other.get(key) is not wall]
        if earlier.terrain is self.terrain:
            self.floor, self.difficult_by_chunk = earlier.floor, earlier.difficult_by_chunk
            self.heights_by_chunk = earlier.heights_by_chunk
        else:
            barriers += set(self._rock_faces).symmetric_difference(earlier._rock_faces)
        changed = WallArray(barriers)
        self._plain.take_from(earlier._plain, changed)
        for opaque_regions, cache in list(earlier._with_regions.items()):
            if cache in earlier._latest_with_regions:
                self._new_cache(opaque_regions).take_from(cache, changed)


@lru_cache(256)
def _edges_of(cells: Cells) -> list[Barrier]:
    return list(map(Barrier, outline(cells)))


def _edges_of_all(regions: Iterable[Cells]) -> list[Barrier]:
    return [edge for cells in regions for edge in _edges_of(cells)]


@dataclass
class _Latest:
    geometry: ref[SceneGeometry] | None = None


@cached()
def _latest(state: State, scene: str) -> _Latest:
    """It reads nothing, so all the states of a table get the same one."""
    return _Latest()


@cached(lambda scene, columns, rows: scene)
def _geometry(state: State, scene: str, columns: int, rows: int) -> SceneGeometry:
    walls, props = state.by_id(Wall, scene), state.by_id(Prop, scene).values()
    geometry = SceneGeometry(columns, rows, walls, state.by_id(Terrain, scene)[scene], props)
    latest = _latest(state, scene)
    if latest.geometry and (earlier := latest.geometry()):
        geometry.take_from(earlier)
    latest.geometry = ref(geometry)
    return geometry


def geometry_of(state: State, scene: Scene) -> SceneGeometry:
    return _geometry(state, scene.id, scene.columns, scene.rows)
