"""Who is asking: keys, cookies, origins and languages."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated
from urllib.parse import urlsplit

from babel import negotiate_locale
from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from app.engine.commands import Command
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import Result, State
from app.live.live_table import LiveTable
from app.render.language import DEFAULT_LANGUAGE, LANGUAGES
from app.render.screen import Reader
from app.rules.words import Refusal
from app.views.table.moments import latest_shown
from app.views.whole import View, view_of
from app.web.cookies import HOST_COOKIE, LANGUAGE_COOKIE, seat_cookies
from app.web.guard import UPLOAD_MB
from app.web.moment_ids import moment_ids_for
from app.web.services import Services, services_of


@dataclass(frozen=True)
class Visit:
    """One request's table, seat and language."""

    services: Services
    live_table: LiveTable
    state: State
    seat: Seat
    by: Seat
    """Whose key was shown. It differs from `seat` when a GM views as someone else."""
    key: str
    language: str
    moment: str = ""
    """The id of the past moment that was asked for, which `state` and `seat` are then of."""

    @property
    def reader(self) -> Reader:
        place = self.live_table.place(self.seat.id)
        return Reader(self.language, f"{place}~{self.moment}" if self.moment else place)

    def moment_id(self, number: int) -> str:
        """Names a change to this seat. Its number would betray hidden changes, and let the seat ask for any."""
        return moment_ids_for(self.services.host_key, self.live_table.place(self.seat.id)).of(number)

    def at(self, moment: str) -> "Visit":
        """This visit at the past moment of that id. Blocks: call it from a worker thread."""
        moment_ids = moment_ids_for(self.services.host_key, self.live_table.place(self.seat.id))
        return replace(self.as_of(moment_ids.number_of(moment, self.live_table.state.number)), moment=moment)

    def as_of(self, number: int | None = None) -> "Visit":
        """This visit after that change, or as late as the seat may be shown. Blocks: call it from a worker thread."""
        state, seat = self.live_table.as_of(self.live_table.state.get(Seat, self.seat.id), number)
        return replace(self, state=state, seat=seat, by=seat if self.by.id == seat.id else self.by)

    def view(self) -> View:
        return view_of(self.state, self.seat)

    def check_may_act(self, *, as_gm: bool = False) -> None:
        if self.by != self.seat or self.seat.role is Role.SPECTATOR or self.moment:
            raise Refusal(Reason.WATCHING_ONLY)
        if as_gm and self.seat.role is not Role.GM:
            raise Refusal(Reason.GM_ONLY)
        self.services.rate_limiter.spend_command(self.reader.place)

    async def submit(self, command: Command) -> Result:
        self.check_may_act()
        return await self.live_table.submit(self.seat.id, command)


def language_of(connection: HTTPConnection) -> str:
    accepted = [
        entry.partition(";")[0].strip()[:2] for entry in connection.headers.get("accept-language", "").split(",")
    ]
    wanted = [connection.cookies.get(LANGUAGE_COOKIE, ""), *accepted]
    return negotiate_locale(wanted, list(LANGUAGES), aliases={}) or DEFAULT_LANGUAGE


def _bearer(connection: HTTPConnection) -> str | None:
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key.strip()
    # A browser's WebSocket can't set headers.
    return connection.query_params.get("key") if connection.scope["type"] == "websocket" else None


def _check_origin(connection: HTTPConnection) -> None:
    """A browser sends cookies with other sites' requests too, but then says where they came from."""
    origin = connection.headers.get("origin")
    if origin is not None and urlsplit(origin).netloc.lower() != connection.headers.get("host", "").lower():
        raise Refusal(Reason.WRONG_ORIGIN)


async def visit_of(connection: HTTPConnection) -> Visit:
    asked = (
        connection.path_params.get("place") or connection.headers.get("x-seat") or connection.query_params.get("seat")
    )
    place, _, moment = (asked or "").partition("~")
    visit = await _admitted(connection, place)
    if moment and connection.scope["type"] == "http":
        return await asyncio.to_thread(visit.at, moment)
    if latest_shown(visit.state, visit.seat) < visit.state.number:
        return await asyncio.to_thread(visit.as_of)
    return visit


async def _admitted(connection: HTTPConnection, place: str) -> Visit:
    services, query = services_of(connection), connection.query_params
    if (key := _bearer(connection)) is not None:
        keys = [key]
    else:
        _check_origin(connection)
        keys = _cookie_keys(seat_cookies(connection), place)
    table, _, wanted = place.partition("-")
    previewing = "preview" in query or "x-preview" in connection.headers
    for key in keys:
        with suppress(Refusal):
            live_table, holder = await services.hub.admit(key)
            state = live_table.state
            by = state.get(Seat, holder)
            seat = state.get(Seat, wanted) if by.role is Role.GM and table == live_table.id else by
            is_asked_for = not place or live_table.place(seat.id) == place or _bearer(connection) is not None
            if is_asked_for and (by.role is Role.GM or not previewing):
                return Visit(services, live_table, state, seat, by, key, language_of(connection))
    raise Refusal(Reason.NO_KEY)


def _cookie_keys(cookies: dict[str, str], place: str) -> list[str]:
    """The seat's own key first, and then the table's others, as a GM's may be among them."""
    if not place:
        return list(cookies.values()) if len(cookies) == 1 else []
    table = place.partition("-")[0] + "-"
    return [cookies[name] for name in sorted(cookies, key=lambda name: name != place) if name.startswith(table)]


def is_host_key(connection: HTTPConnection, key: str) -> bool:
    return secrets.compare_digest(key.encode(errors="replace"), services_of(connection).host_key.encode())


async def require_host(connection: HTTPConnection) -> None:
    key = _bearer(connection)
    if key is None:
        _check_origin(connection)
    if not is_host_key(connection, connection.cookies.get(HOST_COOKIE, "") if key is None else key):
        raise Refusal(Reason.NO_HOST_KEY)


async def _rate_limited_visit(request: Request) -> AsyncIterator[Visit]:
    """Reads and commands are limited apart. An upload isn't limited: its time is the network's, not ours."""
    visit = await visit_of(request)
    path = request.scope["path"]
    if request.headers.get("content-type", "").startswith("multipart/") and path in UPLOAD_MB:
        yield visit
        return
    state = visit.live_table.state
    is_looking = request.method == "GET" or path == "/ui/preview"
    async with visit.services.rate_limiter.request((visit.live_table.id, visit.by.id, is_looking)):
        # It may have waited, and the table has moved on meanwhile.
        yield visit if visit.live_table.state is state else await visit_of(request)


CurrentVisit = Annotated[Visit, Depends(_rate_limited_visit, scope="function")]
HOST_ONLY = [Depends(require_host)]
