"""The websocket. It only sends: the whole view, and then a message for each change that the seat can notice."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app.live.audience import Goodbye, Viewer
from app.table.refusals import Refusal
from app.web.access import visit_of

router = APIRouter()
HEARTBEAT_SECONDS = 15
_HEARTBEAT = "<i data-ambient></i>"
_PATIENCE_SECONDS = 20


@router.websocket("/api/ws")
async def follow_table(socket: WebSocket) -> None:
    # Accepted even to be refused: the page retries a refused handshake for ever.
    await socket.accept()
    try:
        visit = await visit_of(socket)
        viewer = Viewer(visit.seat.id, visit.reader, visit.by.id)
        await visit.room.join(viewer, visit.key)
    except Refusal:
        return await _close(socket, Goodbye.NO_LONGER_WELCOME)
    tasks = [asyncio.create_task(work) for work in (_write(socket, viewer), _read(socket), _beat(viewer))]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        visit.room.leave(viewer)
        for task in tasks:
            task.cancel()


async def _write(socket: WebSocket, viewer: Viewer) -> None:
    # Sending blocks for good once a client stops reading.
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        while not isinstance(message := await viewer.outbox.get(), Goodbye):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await socket.send_text(message)
        await _close(socket, message)


async def _read(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _beat(viewer: Viewer) -> None:
    """A browser doesn't show pings to the page, which needs something to tell silence from a dead line."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        viewer.send(_HEARTBEAT)


async def _close(socket: WebSocket, why: Goodbye) -> None:
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await socket.close(why.value)
