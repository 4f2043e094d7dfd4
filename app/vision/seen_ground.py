"""Ground seen at one moment, and what that does to ground remembered."""

from app.engine.caches import cached_on_owner
from app.grid import masks
from app.grid.marks import KnownMarks
from app.grid.masks import NOTHING, Chunk, Mask
from app.grid.props import parts_after_seeing
from app.grid.walls import Barrier
from app.vision.geometry import SceneGeometry
from app.vision.patches import BLANK, ExploredMap, Patch


class SeenGround:
    def __init__(self, geometry: SceneGeometry, ground: Mask) -> None:
        self._geometry = geometry
        self.ground = ground

    @cached_on_owner
    def updates_for(self, explored_map: ExploredMap) -> dict[Chunk, Patch]:
        """The chunks that it would change, as they would then be."""
        patches, settled, updates = explored_map.patches, self._geometry.settled, {}
        found = self._geometry.surveyor.newly_seen(self.ground, lambda home: patches.get(home, BLANK).marks)
        for chunk, new_marks in found.items():
            seen, before = self.ground.get(chunk, NOTHING), patches.get(chunk, BLANK)
            is_news = new_marks or settled.get(chunk) != (seen, before)
            if is_news and (after := self._laid_over(chunk, before, new_marks)) is not before:
                updates[chunk] = after
        return updates

    def _laid_over(self, chunk: Chunk, remembered: Patch, new_marks: list[Barrier]) -> Patch:
        """What is seen replaces what was remembered there; the rest stays as it was last seen."""
        geometry, seen = self._geometry, self.ground.get(chunk, NOTHING)
        # The very same set where it can be: all that is drawn or stored from it is kept on it.
        marks, difficult = remembered.marks, remembered.difficult
        fallen = marks - geometry.surveyor.standing_in(chunk)
        if fallen and (gone := geometry.surveyor.beside(self.ground, fallen)):
            marks -= gone
        if changed := difficult ^ geometry.difficult_by_chunk.get(chunk, frozenset()):
            difficult ^= {cell for cell in changed if masks.touches_cell(seen, cell)}
        heights = remembered.heights
        if repainted := heights ^ geometry.heights_by_chunk.get(chunk, frozenset()):
            heights ^= {level for level in repainted if masks.touches_cell(seen, level[0])}
        props = remembered.props
        if props != (real := geometry.props_by_chunk.get(chunk, BLANK.props)):
            props = parts_after_seeing(props, real, chunk, seen)
        marks = KnownMarks.of(marks).extended(new_marks)
        updated = Patch(masks.either(remembered.seen, seen), marks, difficult, heights, props)
        if updated == remembered:
            updated = remembered
        if not fallen:
            geometry.settled[chunk] = seen, updated
        return updated
