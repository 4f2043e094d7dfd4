"""A seat's page, and the fragments that it asks for."""

import asyncio
import json
from collections.abc import Mapping
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.engine.commands import Command, ConfirmableCommand
from app.engine.fields import Coordinate
from app.engine.seats import Seat
from app.engine.state import Change
from app.game.board.figures.listed import FIGURES
from app.game.combat.commands.moves import MoveToken
from app.game.commands import AnyCommand, parse_command
from app.game.table.undo import StepObjection
from app.grid.cells import Point
from app.live.presses import CallOff, RepeatRefusal
from app.render import screen
from app.render.environment import explain, macro, page
from app.rules.words import Objection, Refusal
from app.views.board import faces, previews, selection
from app.views.board.stairs import stairs_card
from app.views.characters.loot import pile_card
from app.views.table import panels
from app.views.table.undo import step_view
from app.web.access import CurrentVisit, Visit
from app.web.cookies import SEAT_COOKIE, set_cookie
from app.web.forms import SpanQuery, fields_of
from app.web.routes.lobby import go_to
from app.web.routes.past import missed_moments

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
_ABOUT_A_LINK = ("add_seat", "reissue_link", "revoke_link", "publish_replay")


@router.get("/t/{place}")
def table_page(
    visit: CurrentVisit, place: str, replay: str | None = None, clean: Literal["tv", "overlay"] | None = None
) -> str:
    view, is_published = visit.view(), visit.seat.replay_until is not None
    replaying = is_published or replay is not None
    return page(
        visit.language,
        "table.html",
        view=view,
        parts=screen.contents(visit.reader, view),
        place=visit.reader.place,
        previewing=visit.by != visit.seat,
        replaying=replaying,
        is_published=is_published,
        missed=[] if replaying or clean else missed_moments(visit),
        clean=clean,
    )


@router.get("/t/{place}/log")
def whole_log(visit: CurrentVisit, place: str) -> str:
    lines = panels.log_of(visit.state, visit.seat, None)
    return page(visit.language, "log.html", lines=lines, name=visit.state.settings.name, place=place)


@router.post("/ui/command")
async def form_command(request: Request, visit: CurrentVisit) -> Response:
    """A command as an HTML form sends it."""
    fields = await fields_of(request)
    return await _answer(request, visit, parse_command(fields), fields)


@router.post("/ui/gesture")
async def gesture_command(request: Request, visit: CurrentVisit, command: Annotated[AnyCommand, Body()]) -> Response:
    return await _answer(request, visit, command, await request.json())


@router.post("/ui/outcome")
async def settle_command(request: Request, visit: CurrentVisit) -> Response:
    """For a page that got no answer: the command of this request's id was either done, or now never will be."""
    visit.check_may_act()
    change = await visit.live_table.change_for(visit.seat.id, CallOff())
    if change.command == CallOff().type:
        message = explain(visit.language, Refusal(RepeatRefusal.CALLED_OFF))
        html = macro(visit.language, "table/header.toast")(message, "refusal")
        return HTMLResponse(html, headers={"x-result": "null", "x-unanswered": "1"})
    return await _outcome(request, visit, change, is_late=True)


async def _answer(request: Request, visit: Visit, command: Command, as_sent: Mapping[str, object]) -> Response:
    visit.check_may_act()
    if isinstance(command, ConfirmableCommand) and "confirmed" not in as_sent:
        command = command.model_copy(update={"confirmed": False})
    try:
        change = await visit.live_table.change_for(visit.seat.id, command)
    except Objection as objection:
        message = explain(visit.language, objection)
        if isinstance(objection, StepObjection):
            step = step_view(objection.summary, visit.seat)
            message = macro(visit.language, "table/header.step_in_doubt")(message, command.type, step, objection.scene)
        question = macro(visit.language, "combat/fight.objection")(message, as_sent)
        # Not an error status: browsers log those, and this is an ordinary question.
        return HTMLResponse(question, headers={"x-result": "null"})
    return await _outcome(request, visit, change)


async def _outcome(request: Request, visit: Visit, change: Change, *, is_late: bool = False) -> Response:
    """Fragments for the person, and the result in a header for the script."""
    result = visit.live_table.result_of(change)
    reversed_step = {"undo": change.cursor.to_redo, "redo": change.cursor.to_undo}.get(change.command)
    html = macro(visit.language, "table/header.outcome")(result, step_view(reversed_step, visit.seat), is_late)
    if change.command not in _ABOUT_A_LINK:
        return HTMLResponse(html, headers={"x-result": json.dumps(result)})
    seat = str(result["seat"])
    response = HTMLResponse(html + await asyncio.to_thread(_link_dialog, request, visit, seat))
    if seat == visit.seat.id:
        set_cookie(request, response, SEAT_COOKIE + visit.reader.place, str(result["key"]))
        response.headers["hx-refresh"] = "true"
    return response


def _drawn(visit: Visit, preview: previews.Preview | None) -> str:
    return macro(visit.language, f"board/previews.{type(preview).__name__.lower()}")(preview) if preview else ""


@router.post("/ui/preview")
async def preview_command(visit: CurrentVisit, command: Annotated[AnyCommand, Body()]) -> str:
    def draw() -> tuple[previews.Preview | None, str]:
        preview = previews.preview_of(visit.state, visit.seat, command)
        return preview, _drawn(visit, preview)

    try:
        preview, html = await asyncio.to_thread(draw)
    except Refusal as refusal:
        return macro(visit.language, "board/previews.refused")(explain(visit.language, refusal))
    if isinstance(command, MoveToken) and isinstance(preview, previews.Route):
        visit.live_table.expect_walk(visit.seat, command.token, [stride.cell for stride in preview.path])
    return html


@router.get("/ui/measure")
def preview_measure(visit: CurrentVisit, span: SpanQuery) -> str:
    try:
        return _drawn(visit, previews.measure(visit.state, visit.seat, span.start, span.end))
    except Refusal:
        return ""


@router.get("/ui/bar")
def selection_bar(
    visit: CurrentVisit,
    kind: Literal["token", "wall", "region", "template", "light", "pin", "prop", "pile", "stairs"],
    ids: str = "",
    x: Coordinate = 0,
    y: Coordinate = 0,
) -> str:
    """Empty if the seat can't see the thing. A wall may be named by a point instead of its id."""
    view = visit.view()
    card: object
    if kind == "token":
        card = selection.token_card(visit.state, visit.seat, ids.split(","))
    elif kind == "pile":
        card = pile_card(visit.state, visit.seat, ids)
    elif kind == "stairs":
        card = stairs_card(visit.state, view.stairs, ids)
    elif kind == "wall":
        card = selection.wall_card(visit.state, visit.seat, ids or Point.from_cells(x, y))
    else:
        card = next((item for item in getattr(view, f"{kind}s") if item.id == ids), None)
    return macro(visit.language, f"board/selection_bar.{kind}")(card, view, visit.reader.place) if card else ""


@router.get("/ui/figures")
def figure_picker(visit: CurrentVisit, tokens: str) -> str:
    visit.check_may_act()
    choice = faces.figure_choice(visit.state, visit.seat, tokens.split(","))
    return macro(visit.language, "board/figure_picker.picker")(choice, tuple(FIGURES.values()))


@router.get("/ui/link")
async def show_link(request: Request, visit: CurrentVisit, of: str) -> str:
    visit.check_may_act(as_gm=True)
    return await asyncio.to_thread(_link_dialog, request, visit, of)


def _link_dialog(request: Request, visit: Visit, seat_id: str) -> str:
    seat, key = visit.live_table.state.get(Seat, seat_id), visit.live_table.links.get(seat_id)
    address = f"{request.base_url}join/{key}" if key else None
    code = Markup(segno.make(address).svg_inline(omitsize=True, border=2, light="#fff")) if address else None
    is_local = request.url.hostname in ("localhost", "127.0.0.1", "::1")
    person = panels.Person(seat.id, seat.name, seat.role, seat.side)
    return macro(visit.language, "common/dialogs.link")(
        person, address, code, is_local, seat == visit.seat, seat.sees_all, visit.services.poller is not None
    )


@router.delete("/ui/table")
async def delete_own_table(request: Request, visit: CurrentVisit) -> Response:
    visit.check_may_act(as_gm=True)
    await visit.services.hub.delete(visit.live_table.id)
    return go_to(request, "/")
