"""Pictures, kept in the database so that one backup holds everything."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from sqlalchemy import Engine, delete, insert
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from app.engine.refusals import Reason
from app.rules.words import Refusal
from app.store.database import writing
from app.store.rows import PictureRow

_PART_BYTES = 1 << 20


class Pictures:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, table: str, pictures: Iterable[tuple[str, bytes]]) -> None:
        """In short transactions, between which other tables get to write."""
        for name, data in pictures:
            for part, start in enumerate(range(0, len(data), _PART_BYTES)):
                row = {"table_id": table, "name": name, "part": part, "data": data[start : start + _PART_BYTES]}
                with writing(self._engine) as connection:
                    connection.execute(insert(PictureRow), row)

    def keep(self, table: str, name: str, data: bytes) -> None:
        """A small picture, whole or not at all. One of that name that is already there stays."""
        with suppress(IntegrityError), writing(self._engine) as connection:
            connection.execute(insert(PictureRow), {"table_id": table, "name": name, "part": 0, "data": data})

    def load(self, table: str, name: str) -> bytes:
        query = select(PictureRow.data).where(PictureRow.table_id == table, PictureRow.name == name)
        with Session(self._engine) as session:
            data = b"".join(session.exec(query.order_by(col(PictureRow.part))))
        if not data:
            raise Refusal(Reason.NOT_FOUND)
        return data

    def every(self, table: str) -> Iterator[tuple[str, bytes]]:
        with Session(self._engine) as session:
            names = session.exec(
                select(PictureRow.name).where(PictureRow.table_id == table, PictureRow.part == 0)
            ).all()
        return ((name, self.load(table, name)) for name in names)

    def discard(self, table: str, names: Iterable[str]) -> None:
        with writing(self._engine) as connection:
            for name in names:
                connection.execute(
                    delete(PictureRow).where(col(PictureRow.table_id) == table, col(PictureRow.name) == name)
                )
