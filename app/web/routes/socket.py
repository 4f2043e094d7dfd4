"""The websocket. It sends the whole view and then each change that the seat can notice, and takes a page's gestures."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from app.engine import limits
from app.engine.refusals import Reason
from app.engine.seats import Role
from app.engine.state import State
from app.live.audience import CloseReason, Viewer
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.web.access import Visit, visit_of
from app.web.deflate import SEND_NOW
from app.web.socket_commands import SocketCommand, serve_command

router = APIRouter()
HEARTBEAT_SECONDS = 15
_HEARTBEAT = "<i data-ambient></i>"
_JSON_HEARTBEAT = '{"data-ambient":true}'
_SEND_TIMEOUT_SECONDS = 20


@router.websocket("/api/ws")
async def follow_table(socket: WebSocket) -> None:
    # Accepted even to be refused: the page retries a refused handshake for ever.
    await socket.accept()
    try:
        # Or the table as it was at this moment would stay in memory for as long as the socket.
        visit = replace(await visit_of(socket), state=State())
        limit = limits.SPECTATOR_SOCKETS if visit.by.role is Role.SPECTATOR else limits.SOCKETS
        with visit.services.rate_limiter.socket(visit.live_table.place(visit.by.id), limit):
            await _follow(socket, visit)
    except UNREACHABLE:
        await _close(socket, CloseReason.FELL_BEHIND)
    except Refusal as refusal:
        await _close(
            socket, CloseReason.FELL_BEHIND if refusal.reason is Reason.TOO_MANY else CloseReason.NO_LONGER_WELCOME
        )


async def _follow(socket: WebSocket, visit: Visit) -> None:
    query = socket.query_params
    reader = visit.reader._replace(
        is_program=query.get("format") == "json", on_expedition=query.get("page") == "expedition"
    )
    viewer = Viewer(visit.seat.id, reader, visit.by.id)
    await visit.live_table.join(viewer, visit.key)
    duties = _write(socket, viewer), _read(socket, visit, viewer), _send_heartbeats(viewer)
    tasks = [asyncio.create_task(duty) for duty in duties]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        visit.live_table.viewers.leave(viewer)
        for task in tasks:
            task.cancel()


async def _write(socket: WebSocket, viewer: Viewer) -> None:
    outbox, send_now = viewer.outbox, socket.scope.get("extensions", {}).get(SEND_NOW)
    # Sending blocks for good once a client stops reading.
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        while not isinstance(message := await outbox.get(), CloseReason):
            outbox.send_now = None
            async with asyncio.timeout(_SEND_TIMEOUT_SECONDS):
                await socket.send_text(message)
            outbox.send_now = send_now
            # It may be the whole view, and the next to come through here may be hours away.
            del message
        await _close(socket, message)


async def _read(socket: WebSocket, visit: Visit, viewer: Viewer) -> None:
    may_act = visit.by == visit.seat and visit.seat.role is not Role.SPECTATOR
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        command = None
        with suppress(ValidationError):
            command = SocketCommand.model_validate_json(message.get("text") or "")
        if command and not viewer.reader.is_program:
            await serve_command(socket, visit, command, viewer.send)
        # A client that keeps saying what can't be done is left to wait.
        await asyncio.sleep(0 if command and may_act else 0.05)


async def _send_heartbeats(viewer: Viewer) -> None:
    """A browser doesn't show pings to the page, which needs something to tell silence from a dead line."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        viewer.send(_JSON_HEARTBEAT if viewer.reader.is_program else _HEARTBEAT)


async def _close(socket: WebSocket, why: CloseReason) -> None:
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        async with asyncio.timeout(_SEND_TIMEOUT_SECONDS):
            await socket.close(why.value)
