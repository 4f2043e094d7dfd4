"""Keeping up with the other servers on one PostgreSQL. The database orders the changes; news only says to look."""

import asyncio
from collections.abc import Coroutine, Mapping
from contextlib import suppress

from sqlalchemy import Engine

from app.engine.draft import random_id
from app.live.live_table import LiveTable
from app.live.presence import REMINDER_SECONDS, Headcount
from app.store.database import UNREACHABLE
from app.store.news import Bulletin, News


class Peers:
    def __init__(self, engine: Engine, rooms: Mapping[str, asyncio.Task[LiveTable]]) -> None:
        self._news, self._rooms = News(engine), rooms
        self._name = random_id()
        self._errands: set[asyncio.Task[None]] = set()

    def share(self, table: str, present: Headcount) -> None:
        self._start(asyncio.to_thread(self._news.publish, Bulletin(table=table, server=self._name, present=present)))

    async def follow(self) -> None:
        loop = asyncio.get_running_loop()

        def hear(bulletin: Bulletin | None) -> None:
            if bulletin is None or (bulletin.table in self._rooms and bulletin.server != self._name):
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._hear, bulletin)

        self._news.follow(hear)
        try:
            while True:
                await asyncio.sleep(REMINDER_SECONDS)
                self._hear(None)
        finally:
            self._news.stop()

    def _hear(self, bulletin: Bulletin | None) -> None:
        for table in [bulletin.table] if bulletin else list(self._rooms):
            if loading := self._rooms.get(table):
                self._start(_pass_on(bulletin, loading))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        errand = asyncio.create_task(work)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)


async def _pass_on(bulletin: Bulletin | None, loading: asyncio.Task[LiveTable]) -> None:
    await asyncio.wait([loading])
    if loading.exception():
        return
    room = loading.result()
    # What can't be read now is read when the database is back.
    with suppress(*UNREACHABLE):
        if bulletin is None:
            room.gallery.presence.remind()
            if room.gallery.viewers:
                await room.catch_up()
        elif bulletin.present is not None:
            room.gallery.presence.hear(bulletin.server, bulletin.present)
        else:
            await room.catch_up(bulletin.number)
