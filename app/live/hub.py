"""All the tables of one server: finding, founding and forgetting them."""

import asyncio
import time
from collections.abc import Iterable

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from app.live.room import Room
from app.store.bookmarks import Bookmarks
from app.store.pictures import Pictures
from app.store.tables import Tables
from app.table import codec
from app.table.draft import random_id
from app.table.entities import Entity
from app.table.refusals import Reason, Refusal
from app.table.state import Change

_IDLE_SECONDS = 600


class Hub:
    def __init__(self, engine: Engine) -> None:
        self.tables = Tables(engine)
        self.pictures = Pictures(engine)
        self.bookmarks = Bookmarks(engine)
        self._rooms: dict[str, asyncio.Task[Room]] = {}
        self._tables_by_key: dict[str, str] = {}

    async def room(self, table: str) -> Room:
        if table not in self._rooms:
            self._rooms[table] = asyncio.create_task(asyncio.to_thread(Room, table, self.tables))
        try:
            room = await asyncio.shield(self._rooms[table])
        except Exception:
            self._rooms.pop(table, None)
            raise
        room.last_used = time.monotonic()
        return room

    async def admit(self, key: str) -> tuple[Room, str]:
        """The room and seat that a key opens."""
        table = self._tables_by_key.get(key)
        if table is None and key.isascii() and key.isprintable():
            table = await asyncio.to_thread(self.tables.table_of, key)
        if table:
            room = await self.room(table)
            self._tables_by_key[key] = table
            for seat, its_key in room.links.items():
                if its_key == key:
                    return room, seat
        raise Refusal(Reason.NO_KEY)

    async def found(self, change: Change, pictures: Iterable[tuple[str, bytes]] = ()) -> Room:
        history = [(change.seat, None, codec.dump_change(change))]
        return await self.restore([edit.subject for edit in change.edits], history, pictures)

    async def restore(
        self,
        entities: list[Entity],
        history: Iterable[tuple[str, str | None, bytes]],
        pictures: Iterable[tuple[str, bytes]],
    ) -> Room:
        table = random_id()
        try:
            await asyncio.to_thread(self.pictures.save, table, pictures)
            await asyncio.to_thread(self.tables.create, table, entities, history)
        except SQLAlchemyError as error:
            await asyncio.to_thread(self.tables.delete, table)
            raise Refusal(Reason.NOT_SAVED) from error
        return await self.room(table)

    async def delete(self, table: str) -> None:
        await (await self.room(table)).close()
        await asyncio.to_thread(self.tables.delete, table)
        self._forget(table)

    async def unload_idle_rooms(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 10)
            for table, loading in list(self._rooms.items()):
                room = loading.result() if loading.done() and not loading.exception() else None
                if room and not room.viewers and time.monotonic() - room.last_used > _IDLE_SECONDS:
                    self._forget(table)

    def _forget(self, table: str) -> None:
        self._rooms.pop(table, None)
        self._tables_by_key = {key: other for key, other in self._tables_by_key.items() if other != table}
