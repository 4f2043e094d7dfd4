"""A scene's geometry, with everything derived from it cached until a wall changes."""

from collections.abc import Iterable
from functools import lru_cache

from app.engine.caches import Pool
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Scene, Terrain, Wall
from app.grid import masks
from app.grid.cells import UNIT, Box, Cell, Cells, Point, Square
from app.grid.layout import Layout
from app.grid.lazy import cached_property
from app.grid.marks import Surveyor
from app.grid.masks import Chunk, Mask
from app.grid.sight import Sight, lit_ground
from app.grid.walls import Barrier, disguised, outline
from app.vision.patches import Patch

OpaqueRegions = frozenset[Cells]
"""Hidden regions that are opaque to someone."""


class SceneGeometry:
    def __init__(self, scene: Scene, walls: Iterable[Wall], terrain: Terrain) -> None:
        self.terrain = terrain
        board = Box(0, 0, scene.columns * UNIT, scene.rows * UNIT).grown(-1)
        rock_faces = (Barrier(face) for face in _outline(terrain.rock) if board.meets(face.box))
        barriers = [*(wall.barrier for wall in walls), *rock_faces]
        self.layout = Layout(
            scene.columns, scene.rows, barriers, terrain.difficult, lambda point: point.cell not in terrain.rock
        )
        self.visibilities = Pool(0)
        self.seen_grounds = Pool(0)
        self.overviews = Pool(16)
        """What takes in the whole map."""
        self._sights = Pool(4)
        self.settled: dict[Chunk, tuple[Patch, Patch]] = {}
        """For each chunk, a patch seen and a patch remembered to which it adds nothing."""
        self.with_opaque_regions = lru_cache(8)(self._with_opaque_regions)
        self.lit_by = lru_cache(512)(self._lit_by)

    @cached_property
    def surveyor(self) -> Surveyor:
        return Surveyor(disguised(self.layout.barriers))

    @cached_property
    def floor(self) -> Mask:
        return masks.difference(masks.from_box(self.layout.box), masks.from_cells(self.terrain.rock))

    @cached_property
    def difficult_by_chunk(self) -> dict[Chunk, Cells]:
        grouped: dict[Chunk, list[Cell]] = {}
        for cell in self.terrain.difficult:
            grouped.setdefault(masks.chunk_of(cell.centre), []).append(cell)
        return {chunk: frozenset(group) for chunk, group in grouped.items()}

    def _with_opaque_regions(self, opaque_regions: OpaqueRegions) -> Layout:
        if not opaque_regions:
            return self.layout
        edges = (Barrier(segment) for cells in opaque_regions for segment in _outline(cells))
        return Layout(self.layout.columns, self.layout.rows, [*self.layout.barriers, *edges], self.layout.difficult)

    def sight(self, square: Square, opaque_regions: OpaqueRegions, from_centre: bool) -> Sight:
        return self._sights.get(
            (square, opaque_regions, from_centre),
            lambda: Sight(self.with_opaque_regions(opaque_regions), square, from_centre),
        )

    def _lit_by(self, point: Point, radius: float, opaque_regions: OpaqueRegions) -> Mask:
        return lit_ground(self.with_opaque_regions(opaque_regions), point, round(radius * UNIT))


_outline = lru_cache(256)(outline)


@cached(lambda scene: scene.id)
def geometry_of(state: State, scene: Scene) -> SceneGeometry:
    return SceneGeometry(scene, state.by_id(Wall, scene.id).values(), state.by_id(Terrain, scene.id)[scene.id])
