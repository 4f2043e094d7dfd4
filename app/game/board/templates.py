"""Area templates, which stay on the board until removed."""

from math import atan2, degrees
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import CellName, Radius, Reference, Spot
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.checks import add_own, check_on_board
from app.game.board.entities import Template, Token
from app.game.board.overlays import templates_seen
from app.game.combat.entities import Hiding
from app.grid.areas import Area, Shape, aimed, burst, source_of
from app.grid.cells import Square
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for, own_token, viewed_scene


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
        return own_token(draft, self.token) if self.token else None

    def area(self, draft: Draft) -> Area:
        scene, token = viewed_scene(draft), self._user(draft)
        user = token.square.at_height(0) if token else check_on_board(scene, self.cell) if self.cell else None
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
        if not knowledge_for(draft).known_map.layout.box.holds(area.origin):
            raise Refusal(Reason.NO_CELLS)
        return area

    def _angle_from(self, user: Square) -> float:
        return degrees(atan2(self.at.y - user.centre.y, self.at.x - user.centre.x)) if self.at else self.angle

    def run(self, draft: Draft) -> Result:
        area, token = self.area(draft), self._user(draft)
        template = Template(
            id=draft.new_id(),
            scene=viewed_scene(draft).id,
            author=draft.seat.id,
            area=area,
            source=source_of(knowledge_for(draft).known_map.layout, area).cell,
            private=bool(token and (token.hidden or draft.state.find(Hiding, token.id)) and area.shape.is_aimed),
        )
        return {"template": add_own(draft, template, limits.TEMPLATES).id}


class RemoveTemplate(Command):
    for_players = True
    type: Literal["remove_template"] = "remove_template"
    template: Reference

    def run(self, draft: Draft) -> None:
        for template in templates_seen(draft.state, knowledge_for(draft)):
            if template.id == self.template:
                if not draft.is_gm and template.author != draft.seat.id:
                    raise Refusal(Reason.NOT_YOURS)
                return draft.remove(template)
        raise Refusal(Reason.NOT_FOUND)
