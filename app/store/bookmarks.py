"""The last change that each seat was there for. It is no part of the game, so it has no history."""

from contextlib import suppress

from sqlalchemy import Engine
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from app.store.database import writing
from app.store.rows import BookmarkRow


class Bookmarks:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def get(self, table: str, seat: str) -> int | None:
        with Session(self._engine) as session:
            row = session.get(BookmarkRow, (table, seat))
            return row.number if row else None

    def put(self, table: str, seat: str, number: int) -> None:
        # Two tabs may both bring the first one, and either will do.
        with suppress(IntegrityError), writing(self._engine) as connection, Session(connection) as session:
            session.merge(BookmarkRow(table_id=table, seat=seat, number=number))
            session.flush()
