"""Pictures that the GM lays on the map. They stop neither sight nor movement."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import OptionalName, Place, PropSide, Reference, Spot
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import Prop, Scene
from app.grid.cells import UNIT, Point
from app.rules.words import Refusal
from app.vision.knowledge import viewed_scene

_Turn = Annotated[int, Field(ge=-720, le=720), AfterValidator(lambda degrees: degrees % 360)]


class AddProp(Command):
    """Sent by the upload route alone, once the picture is stored."""

    type: Literal["add_prop"] = "add_prop"
    at: Place
    name: OptionalName = ""
    size: PropSide = 2
    hidden: bool = False
    picture: str = ""
    silhouette: str = ""
    aspect: float = 1

    def run(self, draft: Draft) -> Result:
        prop = Prop(
            id=draft.new_id(),
            scene=viewed_scene(draft).id,
            name=self.name,
            picture=self.picture,
            silhouette=self.silhouette,
            aspect=self.aspect,
            point=Point.from_cells(*self.at),
            size=self.size,
            hidden=self.hidden,
        )
        return _add_on_top(draft, prop)


class EditProp(Command):
    type: Literal["edit_prop"] = "edit_prop"
    prop: Reference
    name: OptionalName | None = None
    point: Spot | None = Field(None, description="Of its middle.")
    size: PropSide | None = Field(None, description="Its longer side, in cells.")
    angle: _Turn | None = Field(None, description="Clockwise, in degrees.")
    hidden: bool | None = None

    def run(self, draft: Draft) -> None:
        prop = self.applied_to(draft.state.get(Prop, self.prop), "name", "point", "size", "angle", "hidden")
        draft.put(_on_board(draft, prop) if self.point else prop)
        _check_area(draft, prop.scene)


class DuplicateProp(Command):
    """The copy lies half a cell further right and down."""

    type: Literal["duplicate_prop"] = "duplicate_prop"
    prop: Reference

    def run(self, draft: Draft) -> Result:
        prop = draft.state.get(Prop, self.prop)
        point = Point(prop.point.x + UNIT // 2, prop.point.y + UNIT // 2)
        return _add_on_top(draft, replace(prop, id=draft.new_id(), point=point))


class RemoveProp(Command):
    type: Literal["remove_prop"] = "remove_prop"
    prop: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Prop, self.prop))


def _add_on_top(draft: Draft, prop: Prop) -> Result:
    top = max((other.order for other in draft.state.by_id(Prop, prop.scene).values()), default=0)
    draft.add(_on_board(draft, replace(prop, order=top + 1)), limits.PROPS)
    _check_area(draft, prop.scene)
    return {"prop": prop.id}


def _on_board(draft: Draft, prop: Prop) -> Prop:
    """Its middle stays within reach."""
    scene, (x, y) = draft.state.get(Scene, prop.scene), prop.point
    return replace(prop, point=Point(max(0, min(x, scene.columns * UNIT)), max(0, min(y, scene.rows * UNIT))))


def _check_area(draft: Draft, scene: str) -> None:
    shapes = (prop.shape for prop in draft.state.by_id(Prop, scene).values())
    if sum(shape.width * shape.height for shape in shapes) > limits.PROP_CELLS * UNIT**2:
        raise Refusal(Reason.PROPS_TOO_BIG, limit=limits.PROP_CELLS)
