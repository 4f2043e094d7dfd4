"""Ways of pointing at a set of cells."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.grid.cells import Cells, rectangle
from app.grid.rooms import room_around
from app.table import limits
from app.table.commands.fields import CellName
from app.table.draft import Draft, check_on_board
from app.table.refusals import Reason, Refusal
from app.table.stage import stage_of


class Selection(BaseModel):
    shape: Literal["brush", "rectangle", "room"] = Field(
        "brush",
        description="The cells as listed; the rectangle from the first to the last; or the room around the last.",
    )
    cells: Annotated[list[CellName], Field(min_length=1, max_length=limits.STROKE_POINTS * 10)]

    def selected(self, draft: Draft) -> Cells:
        scene = draft.scene
        for cell in self.cells:
            check_on_board(scene, cell)
        if self.shape == "brush":
            return frozenset(self.cells)
        if self.shape == "rectangle":
            return frozenset(rectangle(self.cells[0], self.cells[-1]))
        stage = stage_of(draft.state, scene)
        if self.cells[-1] in stage.terrain.rock:
            raise Refusal(Reason.NO_CELLS)
        return room_around(stage.layout, self.cells[-1])
