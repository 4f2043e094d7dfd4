"""The front page: the host's tables, and the seats that this browser holds."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from babel.dates import format_date
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy.exc import SQLAlchemyError

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.game.expedition.world import Expedition
from app.live.demo import open_demo
from app.live.live_table import LiveTable
from app.render.environment import page
from app.render.language import LANGUAGES
from app.rules.words import Refusal
from app.web import access
from app.web.access import HOST_ONLY, language_of
from app.web.cookies import HOST_COOKIE, LANGUAGE_COOKIE, SEAT_COOKIE, seat_cookies, set_cookie
from app.web.services import Running

router = APIRouter(include_in_schema=False)


def go_to(request: Request, address: str) -> Response:
    if "hx-request" in request.headers:
        return Response(headers={"hx-redirect": address})
    return RedirectResponse(address, 303)


def seated(request: Request, room: LiveTable, seat: str, key: str) -> Response:
    """The key goes into a cookie, so that the page's address can be shown on a stream."""
    clean = request.query_params.get("clean")
    is_exploring = room.state.by_id(Expedition) and room.state.get(Seat, seat).replay_until is None
    page_asked = f"?clean={clean}" if clean in ("tv", "overlay") else "/expedition" if is_exploring else ""
    response = go_to(request, f"/t/{room.place(seat)}{page_asked}")
    set_cookie(request, response, SEAT_COOKIE + room.place(seat), key)
    return response


@router.get("/")
async def front_page(request: Request, services: Running) -> HTMLResponse:
    language = language_of(request)
    tables, seats = None, []
    if access.is_host_key(request, request.cookies.get(HOST_COOKIE, "")):
        tables = [
            (table.id, table.name, format_date(datetime.fromtimestamp(table.created, UTC), locale=language))
            for table in await asyncio.to_thread(services.hub.tables.listed)
        ]
    for place, key in seat_cookies(request).items():
        with suppress(Refusal):
            room, seat_id = await services.hub.admit(key)
            seat = room.state.get(Seat, seat_id)
            if tables is None or seat.role is not Role.GM:
                seats.append((place, room.state.settings.name, seat.name, seat.role))
    return HTMLResponse(page(language, "lobby.html", tables=tables, seats=seats))


@router.get("/host/{key:path}")
async def become_host(request: Request, key: str) -> Response:
    if not access.is_host_key(request, key):
        raise Refusal(Reason.NO_HOST_KEY)
    response = go_to(request, "/")
    set_cookie(request, response, HOST_COOKIE, key)
    return response


@router.get("/join/{key}")
async def join(request: Request, services: Running, key: str) -> Response:
    room, seat = await services.hub.admit(key)
    if room.state.find(Seat, seat) is None:
        raise Refusal(Reason.NO_KEY)
    return seated(request, room, seat, key)


@router.post("/ui/language/{language}")
async def choose_language(request: Request, language: str) -> Response:
    if language not in LANGUAGES:
        raise Refusal(Reason.NOT_FOUND)
    response = Response(headers={"hx-refresh": "true"})
    set_cookie(request, response, LANGUAGE_COOKIE, language)
    return response


@router.post("/ui/demo", dependencies=HOST_ONLY)
async def start_demo(request: Request, services: Running) -> Response:
    return await open_table(request, services, (await open_demo(services.hub, language_of(request))).table)


@router.get("/tables/{table}", dependencies=HOST_ONLY)
async def open_table(request: Request, services: Running, table: str) -> Response:
    room = await services.hub.room(table)
    return seated(request, room, *await services.hub.host_seat(room))


@router.delete("/tables/{table}", dependencies=HOST_ONLY)
async def delete_table(request: Request, services: Running, table: str) -> Response:
    await services.hub.delete(table)
    return go_to(request, "/")


@router.get("/healthz", include_in_schema=True)
async def health(services: Running) -> dict[str, str]:
    """200 if the database answers, and 503 if it doesn't."""
    try:
        await asyncio.to_thread(services.hub.tables.check_readable)
    except SQLAlchemyError as error:
        raise Refusal(Reason.NO_DATABASE) from error
    return {"status": "ok"}
