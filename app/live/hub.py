"""All the tables of one server: loading, creating, unloading and deleting them."""

import asyncio
import ctypes
import gc
import logging
import platform
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from app.engine import codec
from app.engine.commands import Command
from app.engine.draft import random_id
from app.engine.entities import Entity
from app.engine.refusals import Reason
from app.engine.seats import Role
from app.engine.state import Change
from app.game.table.seats import ReissueLink
from app.live.computing import Computing
from app.live.live_table import LiveTable
from app.live.notices.news import NoticeWriter
from app.live.peers import Peers
from app.rules.words import Refusal
from app.store.bookmarks import Bookmarks
from app.store.locks import sweep_scratch
from app.store.pictures import Pictures
from app.store.server_messages import ServerMessage
from app.store.tables import Tables
from app.store.unfinished import UnfinishedImports

logger = logging.getLogger(__name__)
_SWEEP_SECONDS = 3600
_LONGEST_IMPORT_SECONDS = 24 * 3600


class Hub:
    def __init__(self, engine: Engine, idle_seconds: float = 600, clock: Callable[[], float] = time.time) -> None:
        """`clock` times notices and deadlines."""
        self.notice_writer = NoticeWriter(clock)
        self._idle_seconds = idle_seconds
        self.tables = Tables(engine)
        self.pictures = Pictures(engine)
        self.bookmarks = Bookmarks(engine)
        self._unfinished = UnfinishedImports(engine)
        self._started = time.time()
        self._computing = Computing(waits_for_network=self.tables.is_shared)
        self._live_tables: dict[str, asyncio.Task[LiveTable]] = {}
        self._tables_by_key: dict[str, str] = {}
        self._peers = Peers(engine, self._live_tables) if self.tables.is_shared else None

    async def live_table(self, table: str) -> LiveTable:
        """The table, loaded if need be, with every change that any server has answered by now."""
        if table not in self._live_tables:
            rows_for = partial(self.notice_writer.rows_for, table)
            self._live_tables[table] = asyncio.create_task(
                asyncio.to_thread(LiveTable, table, self.tables, self._share, self._computing, rows_for)
            )
        loading = self._live_tables[table]
        try:
            live_table = loading.result() if loading.done() else await asyncio.shield(loading)
        except Exception:
            self._forget(table, loading)
            raise
        live_table.last_used = time.monotonic()
        if self._peers:
            await live_table.catch_up()
            if live_table.closed:
                self._forget(table, loading)
                return await self.live_table(table)
        return live_table

    def _share(self, message: ServerMessage) -> None:
        if self._peers:
            self._peers.share(message)

    async def admit(self, key: str) -> tuple[LiveTable, str]:
        """The table and seat that a key opens."""
        table = self._tables_by_key.get(key)
        if table is None and key.isascii() and key.isprintable():
            table = await asyncio.to_thread(self.tables.table_of, key)
        if table:
            with suppress(Refusal):
                live_table = await self.live_table(table)
                self._tables_by_key[key] = table
                for seat, its_key in live_table.links.items():
                    if its_key == key:
                        return live_table, seat
        raise Refusal(Reason.NO_KEY)

    async def found(self, change: Change, pictures: Iterable[tuple[str, bytes]] = ()) -> LiveTable:
        history = [(change.seat, None, codec.dump_change(change))]
        return await self.restore([edit.subject for edit in change.edits], history, pictures)

    async def restore(
        self,
        entities: list[Entity],
        history: Iterable[tuple[str, str | None, bytes]],
        pictures: Iterable[tuple[str, bytes]],
    ) -> LiveTable:
        table = random_id()
        try:
            async with self.importing(table):
                await asyncio.to_thread(self.pictures.save, table, pictures)
                await asyncio.to_thread(self.tables.create, table, entities, history)
        except SQLAlchemyError as error:
            raise Refusal(Reason.NOT_SAVED) from error
        return await self.live_table(table)

    @asynccontextmanager
    async def importing(
        self, table: str, pictures: Iterable[str] = (), seat: str = "", command: Command | None = None
    ) -> AsyncIterator[None]:
        """What is written inside is taken out again, unless the new table or that command gets saved."""
        import_id = await asyncio.to_thread(self._unfinished.begin, table, pictures, seat, command)
        try:
            yield
        except Exception:
            await self._settle(import_id)
            raise
        # Not after a cancellation: a thread may still be writing then, so that is left to a sweep.
        await self._settle(import_id)

    async def _settle(self, import_id: str) -> None:
        # If the database is out of reach, a sweep does it later.
        with suppress(SQLAlchemyError):
            await asyncio.to_thread(self._unfinished.settle, import_id)

    async def host_seat(self, live_table: LiveTable) -> tuple[str, str]:
        """The seat and key of the GM who founded the table or, if that seat is gone, of another GM."""
        founder = await asyncio.to_thread(self.tables.founder, live_table.id)
        gms = [seat.id for seat in live_table.state.seats(Role.GM)]
        seat = min(gms, key=lambda gm: (gm != founder, gm not in live_table.links, gm))
        if seat not in live_table.links:
            await live_table.submit(seat, ReissueLink(seat=seat))
        return seat, live_table.links[seat]

    async def delete(self, table: str) -> None:
        live_table = await self.live_table(table)
        loading = self._live_tables.get(table)
        await live_table.close()
        try:
            await asyncio.to_thread(self.tables.delete, table)
        finally:
            self._forget(table, loading)

    async def run_housekeeping(self) -> None:
        """Runs for as long as the server does."""
        following = [self._peers.follow()] if self._peers else []
        await asyncio.gather(self._unload_idle_tables(), self._sweep_killed_imports(), *following)

    async def _sweep_killed_imports(self) -> None:
        while True:
            # In a shared database, an import from before this server's start may be another's, and still running.
            before = max(time.time() - _LONGEST_IMPORT_SECONDS, 0 if self._peers else self._started)
            try:
                await asyncio.to_thread(sweep_scratch)
                await asyncio.to_thread(self._unfinished.sweep, before)
            except (OSError, SQLAlchemyError) as error:
                logger.warning("What killed imports left could not be removed: %s", error)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _unload_idle_tables(self) -> None:
        while True:
            await asyncio.sleep(self._idle_seconds / 10)
            if self._forget_idle_tables() and not self._live_tables:
                _give_memory_back()

    def _forget_idle_tables(self) -> bool:
        before = len(self._live_tables)
        for table, loading in list(self._live_tables.items()):
            live_table = loading.result() if loading.done() and not loading.exception() else None
            if live_table and live_table.idle_seconds > self._idle_seconds:
                self._forget(table, loading)
        return len(self._live_tables) < before

    def _forget(self, table: str, loading: asyncio.Task[LiveTable] | None) -> None:
        """Unloads the table, unless someone has loaded it afresh meanwhile."""
        if self._live_tables.get(table) is loading:
            self._live_tables.pop(table, None)
            self._tables_by_key = {key: other for key, other in self._tables_by_key.items() if other != table}


def _give_memory_back() -> None:
    # A table's caches refer to each other, and with nothing going on no collection would ever start.
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
