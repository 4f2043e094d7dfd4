"""Ways of pointing at a set of cells."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.draft import Draft
from app.engine.fields import CellName
from app.engine.refusals import Reason
from app.game.board.checks import check_on_board
from app.grid.cells import Cells, rectangle
from app.grid.rooms import room_around
from app.rules.words import Refusal
from app.vision.geometry import geometry_of
from app.vision.knowledge import viewed_scene


class CellSelection(BaseModel):
    shape: Literal["brush", "rectangle", "room"] = Field(
        "brush",
        description="The cells as listed; the rectangle from the first to the last; or the room around the last.",
    )
    cells: Annotated[list[CellName], Field(min_length=1, max_length=limits.STROKE_POINTS * 10)]

    def selected(self, draft: Draft) -> Cells:
        scene = viewed_scene(draft)
        for cell in self.cells:
            check_on_board(scene, cell)
        if self.shape == "brush":
            return frozenset(self.cells)
        if self.shape == "rectangle":
            return frozenset(rectangle(self.cells[0], self.cells[-1]))
        geometry = geometry_of(draft.state, scene)
        if self.cells[-1] in geometry.terrain.rock:
            raise Refusal(Reason.NO_CELLS)
        return room_around(geometry.layout, self.cells[-1])
