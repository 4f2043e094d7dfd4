"""An import writes in many short transactions. It is on record meanwhile, so that one that never ends is taken out."""

import secrets
import time
from collections.abc import Iterable

from sqlalchemy import Engine, delete, insert
from sqlmodel import Session, col, select

from app.store.database import writing
from app.store.rows import ChangeRow, PictureRow, TableRow, UnfinishedImportRow


class UnfinishedImports:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def begin(self, table: str, pictures: Iterable[str] = (), seat: str = "", command_id: str | None = None) -> str:
        """For a new table, or for pictures that the seat's command will bring into one. Gives an id for `settle`."""
        row = UnfinishedImportRow(
            id=secrets.token_hex(12),
            table_id=table,
            pictures=" ".join(pictures),
            seat=seat,
            command_id=command_id,
            started=time.time(),
        )
        with writing(self._engine) as connection:
            connection.execute(insert(UnfinishedImportRow), row.model_dump())
        return row.id

    def settle(self, import_id: str) -> None:
        """Ends the record. What the import wrote stays only if its table or its change was saved."""
        with writing(self._engine) as connection, Session(connection) as session:
            if (row := session.get(UnfinishedImportRow, import_id)) is None:
                return
            its_changes, its_pictures = (
                col(ChangeRow.table_id) == row.table_id,
                col(PictureRow.table_id) == row.table_id,
            )
            its_change = select(ChangeRow.number).where(
                its_changes, ChangeRow.seat == row.seat, ChangeRow.command_id == row.command_id
            )
            if session.get(TableRow, row.table_id) is None:
                connection.execute(delete(ChangeRow).where(its_changes))
                connection.execute(delete(PictureRow).where(its_pictures))
            elif row.pictures and session.exec(its_change).first() is None:
                for name in row.pictures.split():
                    connection.execute(delete(PictureRow).where(its_pictures, col(PictureRow.name) == name))
            connection.execute(delete(UnfinishedImportRow).where(col(UnfinishedImportRow.id) == import_id))

    def sweep(self, started_before: float) -> None:
        with Session(self._engine) as session:
            abandoned = session.exec(
                select(UnfinishedImportRow.id).where(UnfinishedImportRow.started < started_before)
            ).all()
        for import_id in abandoned:
            self.settle(import_id)
