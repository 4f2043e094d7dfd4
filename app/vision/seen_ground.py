"""Ground seen at one moment, and what that does to ground remembered."""

from app.engine.caches import cached_on_owner
from app.grid import masks
from app.grid.lazy import cached_property
from app.grid.masks import NOTHING, Chunk, Mask
from app.vision.geometry import SceneGeometry
from app.vision.patches import BLANK, ExploredMap, Patch


class SeenGround:
    def __init__(self, geometry: SceneGeometry, ground: Mask) -> None:
        self._geometry = geometry
        self.ground = ground

    @cached_property
    def patches(self) -> dict[Chunk, Patch]:
        found = {}
        for chunk, marks in self._geometry.surveyor.seen_from(self.ground).items():
            seen = self.ground.get(chunk, NOTHING)
            difficult = [
                cell for cell in self._geometry.difficult_by_chunk.get(chunk, ()) if masks.touches_cell(seen, cell)
            ]
            found[chunk] = Patch(seen, marks, frozenset(difficult))
        return found

    @cached_on_owner
    def updates_for(self, explored_map: ExploredMap) -> dict[Chunk, Patch]:
        """The chunks that it would change, as they would then be."""
        pairs = ((chunk, seen, explored_map.patches.get(chunk, BLANK)) for chunk, seen in self.patches.items())
        return {
            chunk: after
            for chunk, seen, before in pairs
            if self._geometry.settled.get(chunk) != (seen, before)
            and (after := self._laid_over(chunk, before)) != before
        }

    def _laid_over(self, chunk: Chunk, remembered: Patch) -> Patch:
        """What is seen replaces what was remembered there; the rest stays as it was last seen."""
        patch, kept = self.patches[chunk], remembered.marks
        if fallen := kept - self._geometry.surveyor.standing_in(chunk):
            kept -= self._geometry.surveyor.beside(self.ground, fallen)
        updated = Patch(
            masks.either(remembered.seen, patch.seen),
            # The very same set where it can be: all that is drawn or stored from it is cached.
            kept if patch.marks <= kept else kept | patch.marks,
            patch.difficult.union(cell for cell in remembered.difficult if not masks.touches_cell(patch.seen, cell)),
        )
        if updated == remembered:
            updated = remembered
        if not fallen:
            self._geometry.settled[chunk] = patch, updated
        return updated
