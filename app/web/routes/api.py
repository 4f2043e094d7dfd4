"""The JSON API. Every answer is the asking seat's view."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from pydantic import BaseModel

from app.engine.draft import Dependencies
from app.engine.fields import Coordinate, Radius
from app.engine.refusals import Reason
from app.engine.seats import Role
from app.engine.state import Result
from app.game.board.blueprint import Blueprint
from app.game.board.templates import PlaceTemplate
from app.game.commands import AnyCommand
from app.game.table.settings import found_table
from app.grid.areas import Shape
from app.grid.cells import Point
from app.live.live_table import LiveTable
from app.render.json_view import ViewOut, json_view
from app.render.language import DEFAULT_LANGUAGE, translate
from app.rules.words import Refusal
from app.views.board.previews import aim_of, measure
from app.views.expedition.for_programs import expedition_for_programs
from app.web.access import HOST_ONLY, CurrentVisit
from app.web.forms import SpanQuery, TableForm, fields_of, room_word, upload_of
from app.web.services import CurrentServices

router = APIRouter(prefix="/api")
_TABLE_FORM = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "map": {"type": "string", "format": "binary"},
        "rules": {"type": "string", "enum": ["arena", "deluxe", "adventure"], "default": "arena"},
    },
}


class NewTable(BaseModel):
    id: str
    gm_key: str
    spectator_key: str
    notices: list[str] = []


class MeasureOut(BaseModel):
    distance: int
    hidden_corners: int
    cover: int | None
    move_cost: int | None
    inches: int | None


class TemplateOut(BaseModel):
    cells: list[str]


def _spectator_key(live_table: LiveTable) -> str:
    """A published replay has a spectator's seat too, which shows only the past."""
    for seat in live_table.state.seats(Role.SPECTATOR):
        if seat.replay_until is None and seat.id in live_table.links:
            return live_table.links[seat.id]
    raise Refusal(Reason.NOT_FOUND)


@router.post(
    "/tables",
    status_code=201,
    dependencies=HOST_ONLY,
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _TABLE_FORM}}}},
)
async def create_table(request: Request, services: CurrentServices) -> NewTable:
    """On a map in any supported format, from an archive, or on a blank grid."""
    form, notices = TableForm.model_validate(await fields_of(request)), []
    if upload := await upload_of(request, "map"):
        with upload:
            imported = await services.importer.new_table(upload, form.name, room_word(request), form.ruleset)
        live_table = imported.live_table
        notices = [translate(DEFAULT_LANGUAGE, notice, {"count": count}) for notice, count in imported.notices]
    elif form.name:
        live_table = await services.hub.found(
            found_table(form.name, Blueprint(form.columns, form.rows), Dependencies(), form.ruleset)
        )
    else:
        raise Refusal(Reason.EMPTY_FIELD, field="name")
    _, gm_key = await services.hub.host_seat(live_table)
    return NewTable(id=live_table.id, gm_key=gm_key, spectator_key=_spectator_key(live_table), notices=notices)


@router.get("/view")
def get_view(visit: CurrentVisit) -> ViewOut:
    """The table as the seat knows it."""
    return json_view(visit.language, visit.view(), expedition_for_programs(visit.state, visit.seat))


@router.post("/commands", response_model=None)
async def run_command(visit: CurrentVisit, command: Annotated[AnyCommand, Body()]) -> Result:
    """Answers once the change is on disk."""
    return await visit.submit(command)


@router.get("/measure")
def get_measure(visit: CurrentVisit, span: SpanQuery) -> MeasureOut:
    _, _, distance, cover, cost, inches = measure(visit.state, visit.seat, span.start, span.end)
    return MeasureOut(
        distance=distance, hidden_corners=cover.hidden_corners, cover=cover.modifier, move_cost=cost, inches=inches
    )


@router.get("/template")
def get_template(
    visit: CurrentVisit, shape: Shape, x: Coordinate, y: Coordinate, angle: float = 0, radius: Radius = 1
) -> TemplateOut:
    """A cone or line starts from the centre of the cell at x, y, and `angle` is in degrees clockwise from east."""
    cell = Point.from_cells(max(0, x), max(0, y)).cell
    place = {"cell": cell.name, "angle": angle} if shape.is_aimed else {"at": (x, y), "radius": radius}
    aim = aim_of(visit.state, visit.seat, PlaceTemplate.model_validate({"shape": shape, **place}))
    return TemplateOut(cells=[cell.name for cell in sorted(aim.template.cells)])
