"""A gesture that a page sends over its socket. It is served as the request that it stands for, with every check."""

import asyncio
import json
import logging
from collections.abc import Callable
from html import escape
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.types import Message
from starlette.websockets import WebSocket

from app.web.access import Visit

logger = logging.getLogger(__name__)
_PATH = "/ui/gesture"
_KEPT_HEADERS = (b"host", b"cookie", b"accept-language")
_SLOW_SECONDS = 0.5
HeaderText = Annotated[str, Field(pattern=r"^[ -~]*$")]


class SocketCommand(BaseModel):
    id: HeaderText
    occasion: HeaderText = ""
    body: str
    """The command, as JSON."""


async def serve_command(socket: WebSocket, visit: Visit, command: SocketCommand, reply: Callable[[str], None]) -> None:
    """Replies with the response. If that is slow to come, it first replies with the id alone, to say that it heard."""
    start: Message = {"status": 500, "headers": []}
    body = bytearray()

    async def receive() -> Message:
        return {"type": "http.request", "body": command.body.encode()}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
        body.extend(message.get("body", b""))

    heard = asyncio.get_running_loop().call_later(_SLOW_SECONDS, lambda: reply(_answer(id=command.id)))
    try:
        await socket.app(_request_scope(socket, visit, command), receive, send)
    except Exception:
        logger.exception("A command from a socket failed")
    finally:
        heard.cancel()
    headers = {name.decode(): value.decode("latin-1") for name, value in start["headers"] if name.startswith(b"x-")}
    reply(_answer(id=command.id, status=start["status"], headers=headers, body=body.decode()))


def _request_scope(socket: WebSocket, visit: Visit, command: SocketCommand) -> Message:
    headers = {
        "authorization": f"Bearer {visit.key}",
        "content-type": "application/json",
        "hx-request": "true",
        "x-seat": visit.reader.place,
        "x-command-id": command.id,
        "x-occasion": command.occasion,
    }
    return {
        **{name: socket.scope.get(name) for name in ("asgi", "http_version", "server", "client")},
        "type": "http",
        "method": "POST",
        "scheme": "https" if socket.scope["scheme"] == "wss" else "http",
        "path": _PATH,
        "query_string": b"",
        "headers": [
            *(header for header in socket.scope["headers"] if header[0] in _KEPT_HEADERS),
            *((name.encode(), value.encode()) for name, value in headers.items()),
        ],
    }


def _answer(**fields: object) -> str:
    return f'<i data-ambient data-answer="{escape(json.dumps(fields))}"></i>'
