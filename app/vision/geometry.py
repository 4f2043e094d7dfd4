"""A scene's geometry, with everything derived from it cached until a wall changes."""

from collections.abc import Iterable
from functools import lru_cache

from app.engine.caches import Pool
from app.engine.state import State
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

Veils = frozenset[Cells]
"""Hidden regions that are opaque to someone."""


class Stage:
    def __init__(self, scene: Scene, walls: Iterable[Wall], terrain: Terrain) -> None:
        self.terrain = terrain
        board = Box(0, 0, scene.columns * UNIT, scene.rows * UNIT).grown(-1)
        rock_faces = (Barrier(face) for face in _outline(terrain.rock) if board.meets(face.box))
        barriers = [*(wall.barrier for wall in walls), *rock_faces]
        self.layout = Layout(
            scene.columns, scene.rows, barriers, terrain.difficult, lambda point: point.cell not in terrain.rock
        )
        self.outlooks = Pool(0)
        self.glimpses = Pool(0)
        self.overviews = Pool(16)
        """What takes in the whole map."""
        self._sights = Pool(4)
        self.settled: dict[Chunk, tuple[Patch, Patch]] = {}
        """For each chunk, a patch seen and a patch remembered to which it adds nothing."""
        self.veiled = lru_cache(8)(self._veiled)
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

    def _veiled(self, veils: Veils) -> Layout:
        if not veils:
            return self.layout
        edges = (Barrier(segment) for cells in veils for segment in _outline(cells))
        return Layout(self.layout.columns, self.layout.rows, [*self.layout.barriers, *edges], self.layout.difficult)

    def sight(self, square: Square, veils: Veils, from_centre: bool) -> Sight:
        return self._sights.get((square, veils, from_centre), lambda: Sight(self.veiled(veils), square, from_centre))

    def _lit_by(self, point: Point, radius: float, veils: Veils) -> Mask:
        return lit_ground(self.veiled(veils), point, round(radius * UNIT))


_outline = lru_cache(256)(outline)


def stage_of(state: State, scene: Scene) -> Stage:
    walls, terrain = state.shelf(Wall, scene.id), state.shelf(Terrain, scene.id)[scene.id]
    return state.memo.get((Stage, scene.id), (scene, walls, terrain), lambda: Stage(scene, walls.values(), terrain))
