"""A browser has a cookie for each of its seats, and only so many fit in a request."""

import re

from fastapi import Response
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine import limits

SEAT_COOKIE, HOST_COOKIE, LANGUAGE_COOKIE = "cw_seat_", "cw_host", "cw_language"
_OLD_SEAT_COOKIE = "cw_old_seat_"
"""Sent only to its own seat's page."""
_COOKIE_SECONDS = 400 * 24 * 3600
_PLAIN = re.compile(r"[\w-]+", re.ASCII)


def set_cookie(connection: HTTPConnection, response: Response, name: str, value: str, path: str = "/") -> None:
    secure = connection.url.scheme == "https"
    response.set_cookie(name, value, _COOKIE_SECONDS, path=path, httponly=True, samesite="lax", secure=secure)


def _keys(connection: HTTPConnection, prefix: str) -> dict[str, str]:
    plain = ((name, key) for name, key in connection.cookies.items() if _PLAIN.fullmatch(name + key))
    return {name.removeprefix(prefix): key for name, key in plain if name.startswith(prefix)}


def seat_cookies(connection: HTTPConnection) -> dict[str, str]:
    """Keys by their seats' public ids."""
    return _keys(connection, _OLD_SEAT_COOKIE) | _keys(connection, SEAT_COOKIE)


def _rotated(connection: HTTPConnection) -> list[tuple[bytes, bytes]]:
    """Headers that put the oldest seats aside, and bring back the one whose page this is."""
    response, current = Response(), _keys(connection, SEAT_COOKIE)
    for place, key in _keys(connection, _OLD_SEAT_COOKIE).items():
        response.delete_cookie(_OLD_SEAT_COOKIE + place, f"/t/{place}")
        if place not in current:
            current[place] = key
            set_cookie(connection, response, SEAT_COOKIE + place, key)
    this_table = connection.scope["path"].removeprefix("/t/").partition("-")[0] + "-"
    # Browsers send the oldest cookie first.
    others = [place for place in current if not place.startswith(this_table)]
    for place in others[: max(0, len(current) - limits.BROWSER_SEATS)]:
        response.delete_cookie(SEAT_COOKIE + place)
        set_cookie(connection, response, _OLD_SEAT_COOKIE + place, current[place], f"/t/{place}")
    return [header for header in response.raw_headers if header[0] == b"set-cookie"]


class SeatCookieRotation:
    """Keeps the Cookie header short, as a socket's handshake and most proxies refuse one of over 8 KB."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_rotated(HTTPConnection(scope))]
            await send(message)

        is_table_page = scope["type"] == "http" and scope["path"].startswith("/t/")
        await self._app(scope, receive, send_with_cookies if is_table_page else send)
