"""Keeping up with the other servers on one PostgreSQL. The database orders changes; a message only says to look."""

import asyncio
from collections.abc import Coroutine, Mapping
from contextlib import suppress

from sqlalchemy import Engine

from app.engine import codec
from app.engine.draft import random_id
from app.live.live_table import LiveTable
from app.live.presence import REMINDER_SECONDS
from app.store.database import UNREACHABLE
from app.store.server_messages import ServerChannel, ServerMessage


class Peers:
    def __init__(self, engine: Engine, live_tables: Mapping[str, asyncio.Task[LiveTable]]) -> None:
        self._channel, self._live_tables = ServerChannel(engine), live_tables
        self._name = random_id()
        self._errands: set[asyncio.Task[None]] = set()

    def share(self, message: ServerMessage) -> None:
        self._start(asyncio.to_thread(self._channel.publish, message.model_copy(update={"server": self._name})))

    async def follow(self) -> None:
        loop = asyncio.get_running_loop()

        def hear(message: ServerMessage | None) -> None:
            if message is None or (message.table in self._live_tables and message.server != self._name):
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._hear, message)

        self._channel.follow(hear)
        try:
            while True:
                await asyncio.sleep(REMINDER_SECONDS)
                self._hear(None)
        finally:
            self._channel.stop()

    def _hear(self, message: ServerMessage | None) -> None:
        for table in [message.table] if message else list(self._live_tables):
            if loading := self._live_tables.get(table):
                self._start(_pass_on(message, loading))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        errand = asyncio.create_task(work)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)


async def _pass_on(message: ServerMessage | None, loading: asyncio.Task[LiveTable]) -> None:
    await asyncio.wait([loading])
    if loading.exception():
        return
    live_table = loading.result()
    # What can't be read now is read when the database is back.
    with suppress(*UNREACHABLE):
        if message is None:
            live_table.viewers.presence.remind()
            if live_table.viewers.everyone:
                await live_table.catch_up()
        elif message.present is not None:
            live_table.viewers.presence.hear(message.server, message.present)
        elif message.ping:
            await live_table.hear_ping(codec.load_change(message.ping.encode()))
        else:
            await live_table.catch_up(message.number)
