"""Ground seen at one moment, and what that does to ground remembered."""

from functools import cached_property, lru_cache

from app.grid import masks
from app.grid.masks import NOTHING, Chunk, Mask
from app.table.packing import Patch
from app.table.stage import Stage


class Glimpse:
    def __init__(self, stage: Stage, ground: Mask) -> None:
        self._stage = stage
        self.ground = ground
        self.laid_over = lru_cache(1024)(self._laid_over)

    @cached_property
    def patches(self) -> dict[Chunk, Patch]:
        marks = self._stage.surveyor.seen_from(self.ground)
        found = {}
        for chunk in marks:
            seen = self.ground.get(chunk, NOTHING)
            difficult = self._stage.difficult_by_chunk.get(chunk, ())
            found[chunk] = Patch(seen, marks[chunk], frozenset(c for c in difficult if masks.touches_cell(seen, c)))
        return found

    def _laid_over(self, chunk: Chunk, remembered: Patch) -> Patch:
        """What is seen replaces what was remembered there; the rest stays as it was last seen."""
        seen, marks, difficult = self.patches[chunk]
        surveyor = self._stage.surveyor
        seen_to_be_gone = surveyor.beside(self.ground, remembered.marks - surveyor.standing_in(chunk))
        updated = Patch(
            masks.either(remembered.seen, seen),
            remembered.marks - seen_to_be_gone | marks,
            difficult.union(cell for cell in remembered.difficult if not masks.touches_cell(seen, cell)),
        )
        return remembered if updated == remembered else updated
