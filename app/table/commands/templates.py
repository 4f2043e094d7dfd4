"""Area templates, which stay on the board until removed."""

from math import atan2, degrees
from typing import Annotated, Literal

from pydantic import Field

from app.grid.areas import Area, Shape, aimed, burst, source_of
from app.grid.cells import Square
from app.table import limits
from app.table.commands.base import Command
from app.table.commands.fields import CellName, Radius, Reference, Spot
from app.table.draft import Draft, check_on_board
from app.table.entities import Template, Token
from app.table.fights import Hiding
from app.table.overlays import templates_seen
from app.table.refusals import Reason, Refusal
from app.table.state import Result


class PlaceTemplate(Command):
    for_players = True
    type: Literal["place_template"] = "place_template"
    shape: Shape
    at: Spot | None = Field(None, description="A burst's centre, or the point that a cone or line is aimed at.")
    radius: Radius = 1
    angle: Annotated[float, Field(allow_inf_nan=False)] = Field(0, description="Degrees clockwise from east.")
    token: Reference | None = Field(None, description="Its user.")
    cell: CellName | None = Field(None, description="Where a cone or line starts, if it has no user.")

    def _user(self, draft: Draft) -> Token | None:
        return draft.own_token(self.token) if self.token else None

    def area(self, draft: Draft) -> Area:
        scene, token = draft.scene, self._user(draft)
        user = token.square if token else check_on_board(scene, self.cell) if self.cell else None
        if self.shape.is_aimed:
            if user is None:
                raise Refusal(Reason.NEEDS_USER)
            return aimed(self.shape, user, self._angle_from(user))
        if self.at is None:
            raise Refusal(Reason.EMPTY_FIELD, field="at")
        area = burst(
            self.shape,
            self.at,
            radius=self.radius,
            on_centres=draft.state.settings.bursts_on_centres,
            thrower=user,
        )
        if not draft.knowledge.chart.layout.box.holds(area.origin):
            raise Refusal(Reason.NO_CELLS)
        return area

    def _angle_from(self, user: Square) -> float:
        return degrees(atan2(self.at.y - user.centre.y, self.at.x - user.centre.x)) if self.at else self.angle

    def run(self, draft: Draft) -> Result:
        area, token = self.area(draft), self._user(draft)
        template = Template(
            id=draft.new_id(),
            scene=draft.scene.id,
            author=draft.seat.id,
            area=area,
            source=source_of(draft.knowledge.chart.layout, area).cell,
            private=bool(token and (token.hidden or draft.state.find(Hiding, token.id)) and area.shape.is_aimed),
        )
        return {"template": draft.add_own(template, limits.TEMPLATES).id}


class RemoveTemplate(Command):
    for_players = True
    type: Literal["remove_template"] = "remove_template"
    template: Reference

    def run(self, draft: Draft) -> None:
        for template in templates_seen(draft.state, draft.knowledge):
            if template.id == self.template:
                if not draft.is_gm and template.author != draft.seat.id:
                    raise Refusal(Reason.NOT_YOURS)
                return draft.remove(template)
        raise Refusal(Reason.NOT_FOUND)
