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
from app.live.demo_adventure import open_demo_adventure
from app.live.live_table import LiveTable
from app.render.environment import page
from app.render.language import LANGUAGES
from app.rules.words import Refusal
from app.web import access
from app.web.access import HOST_ONLY, language_of
from app.web.cookies import HOST_COOKIE, LANGUAGE_COOKIE, SEAT_COOKIE, seat_cookies, set_cookie
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False)


def go_to(request: Request, address: str) -> Response:
    if "hx-request" in request.headers:
        return Response(headers={"hx-redirect": address})
    return RedirectResponse(address, 303)


def redirect_to_seat(request: Request, live_table: LiveTable, seat: str, key: str) -> Response:
    """The key goes into a cookie, so that the page's address can be shown on a stream."""
    clean = request.query_params.get("clean")
    is_exploring = live_table.state.by_id(Expedition) and live_table.state.get(Seat, seat).replay_until is None
    page_asked = f"?clean={clean}" if clean in ("tv", "overlay") else "/expedition" if is_exploring else ""
    if page_asked.startswith("?") and "sound" in request.query_params:
        page_asked += "&sound"
    response = go_to(request, f"/t/{live_table.place(seat)}{page_asked}")
    set_cookie(request, response, SEAT_COOKIE + live_table.place(seat), key)
    return response


@router.get("/")
async def front_page(request: Request, services: CurrentServices) -> HTMLResponse:
    language = language_of(request)
    tables, seats = None, []
    if access.is_host_key(request, request.cookies.get(HOST_COOKIE, "")):
        tables = [
            (table.id, table.name, format_date(datetime.fromtimestamp(table.created, UTC), locale=language))
            for table in await asyncio.to_thread(services.hub.tables.listed)
        ]
    for place, key in seat_cookies(request).items():
        with suppress(Refusal):
            live_table, seat_id = await services.hub.admit(key)
            seat = live_table.state.get(Seat, seat_id)
            if tables is None or seat.role is not Role.GM:
                seats.append((place, live_table.state.settings.name, seat.name, seat.role))
    return HTMLResponse(page(language, "lobby.html", tables=tables, seats=seats))


@router.get("/host/{key:path}")
async def become_host(request: Request, key: str) -> Response:
    if not access.is_host_key(request, key):
        raise Refusal(Reason.NO_HOST_KEY)
    response = go_to(request, "/")
    set_cookie(request, response, HOST_COOKIE, key)
    return response


@router.get("/join/{key}")
async def join(request: Request, services: CurrentServices, key: str) -> Response:
    live_table, seat = await services.hub.admit(key)
    if live_table.state.find(Seat, seat) is None:
        raise Refusal(Reason.NO_KEY)
    return redirect_to_seat(request, live_table, seat, key)


@router.post("/ui/language/{language}")
async def choose_language(request: Request, language: str) -> Response:
    if language not in LANGUAGES:
        raise Refusal(Reason.NOT_FOUND)
    response = Response(headers={"hx-refresh": "true"})
    set_cookie(request, response, LANGUAGE_COOKIE, language)
    return response


@router.post("/ui/demo-adventure", dependencies=HOST_ONLY)
async def start_demo_adventure(request: Request, services: CurrentServices) -> Response:
    return await open_table(request, services, (await open_demo_adventure(services.hub, language_of(request))).id)


@router.post("/ui/demo", dependencies=HOST_ONLY)
async def start_demo(request: Request, services: CurrentServices) -> Response:
    return await open_table(request, services, (await open_demo(services.hub, language_of(request))).id)


@router.get("/tables/{table}", dependencies=HOST_ONLY)
async def open_table(request: Request, services: CurrentServices, table: str) -> Response:
    live_table = await services.hub.live_table(table)
    return redirect_to_seat(request, live_table, *await services.hub.host_seat(live_table))


@router.delete("/tables/{table}", dependencies=HOST_ONLY)
async def delete_table(request: Request, services: CurrentServices, table: str) -> Response:
    await services.hub.delete(table)
    return go_to(request, "/")


@router.get("/healthz", include_in_schema=True)
async def health(services: CurrentServices) -> dict[str, str]:
    """200 if the database answers, and 503 if it doesn't."""
    try:
        await asyncio.to_thread(services.hub.tables.check_readable)
    except SQLAlchemyError as error:
        raise Refusal(Reason.NO_DATABASE) from error
    return {"status": "ok"}
