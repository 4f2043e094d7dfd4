"""Ground seen at one moment, and what that does to ground remembered."""

from app.engine.caches import Memo
from app.grid import masks
from app.grid.lazy import cached_property
from app.grid.masks import NOTHING, Chunk, Mask
from app.vision.geometry import Stage
from app.vision.patches import BLANK, Atlas, Patch


class Glimpse:
    def __init__(self, stage: Stage, ground: Mask) -> None:
        self._stage = stage
        self.ground = ground
        self._memo = Memo()

    @cached_property
    def patches(self) -> dict[Chunk, Patch]:
        found = {}
        for chunk, marks in self._stage.surveyor.seen_from(self.ground).items():
            seen = self.ground.get(chunk, NOTHING)
            difficult = [
                cell for cell in self._stage.difficult_by_chunk.get(chunk, ()) if masks.touches_cell(seen, cell)
            ]
            found[chunk] = Patch(seen, marks, frozenset(difficult))
        return found

    def news_for(self, atlas: Atlas) -> dict[Chunk, Patch]:
        """The chunks that it would change, as they would then be."""

        def compare() -> dict[Chunk, Patch]:
            pairs = ((chunk, seen, atlas.patches.get(chunk, BLANK)) for chunk, seen in self.patches.items())
            return {
                chunk: after
                for chunk, seen, before in pairs
                if self._stage.settled.get(chunk) != (seen, before)
                and (after := self._laid_over(chunk, before)) != before
            }

        return self._memo.get(Atlas, (atlas,), compare)

    def _laid_over(self, chunk: Chunk, remembered: Patch) -> Patch:
        """What is seen replaces what was remembered there; the rest stays as it was last seen."""
        patch, kept = self.patches[chunk], remembered.marks
        if fallen := kept - self._stage.surveyor.standing_in(chunk):
            kept -= self._stage.surveyor.beside(self.ground, fallen)
        updated = Patch(
            masks.either(remembered.seen, patch.seen),
            # The very same set where it can be: all that is drawn or stored from it is cached.
            kept if patch.marks <= kept else kept | patch.marks,
            patch.difficult.union(cell for cell in remembered.difficult if not masks.touches_cell(patch.seen, cell)),
        )
        if updated == remembered:
            updated = remembered
        if not fallen:
            self._stage.settled[chunk] = patch, updated
        return updated
