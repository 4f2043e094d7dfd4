"""Ground seen at one moment, and what that does to ground remembered."""

from functools import cached_property

from app.grid import masks
from app.grid.masks import NOTHING, Chunk, Mask
from app.table.packing import Patch
from app.table.stage import Stage

_REMEMBERED = 2048


class Glimpse:
    def __init__(self, stage: Stage, ground: Mask) -> None:
        self._stage = stage
        self.ground = ground
        self._laid: dict[tuple[Chunk, Patch], Patch] = {}

    @cached_property
    def patches(self) -> dict[Chunk, Patch]:
        marks = self._stage.surveyor.seen_from(self.ground)
        found = {}
        for chunk in marks:
            seen = self.ground.get(chunk, NOTHING)
            difficult = self._stage.difficult_by_chunk.get(chunk, ())
            found[chunk] = Patch(seen, marks[chunk], frozenset(c for c in difficult if masks.touches_cell(seen, c)))
        return found

    def laid_over(self, chunk: Chunk, remembered: Patch) -> Patch:
        """What is seen replaces what was remembered there; the rest stays as it was last seen."""
        if (known := self._laid.get((chunk, remembered))) is None:
            if len(self._laid) > _REMEMBERED:
                self._laid = {}
            known = self._laid[chunk, remembered] = self._lay_over(chunk, remembered)
        return known

    def _lay_over(self, chunk: Chunk, remembered: Patch) -> Patch:
        seen, marks, difficult = self.patches[chunk]
        surveyor, kept = self._stage.surveyor, remembered.marks
        if fallen := kept - surveyor.standing_in(chunk):
            kept -= surveyor.beside(self.ground, fallen)
        updated = Patch(
            masks.either(remembered.seen, seen),
            # The very same set where it can be: all that is drawn or stored from it is cached.
            kept if marks <= kept else kept | marks,
            difficult.union(cell for cell in remembered.difficult if not masks.touches_cell(seen, cell)),
        )
        return remembered if updated == remembered else updated
