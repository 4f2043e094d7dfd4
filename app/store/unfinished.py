"""An import writes in many short transactions. It is on record meanwhile, so that one that never ends is taken out."""

import secrets
import time
import zlib
from collections.abc import Iterable

from pydantic_core import from_json
from sqlalchemy import Engine, delete, insert
from sqlmodel import Session, col, select

from app.engine.commands import Command
from app.store.database import writing
from app.store.rows import ChangeRow, PictureRow, TableRow, UnfinishedImportRow


class UnfinishedImports:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def begin(self, table: str, pictures: Iterable[str] = (), seat: str = "", command: Command | None = None) -> str:
        """For a new table, or for pictures that the seat's command will bring into one. Gives an id for `settle`."""
        row = UnfinishedImportRow(
            id=secrets.token_hex(12),
            table_id=table,
            pictures=" ".join(pictures),
            seat=seat,
            command_id=command.id if command else None,
            command_digest=command.digest() if command else None,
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
            if session.get(TableRow, row.table_id) is None:
                connection.execute(delete(ChangeRow).where(its_changes))
                connection.execute(delete(PictureRow).where(its_pictures))
            elif row.pictures and not _is_saved(session, row):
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


def _is_saved(session: Session, row: UnfinishedImportRow) -> bool:
    """Whether the history holds the import's own command."""
    under_its_id = select(ChangeRow.data).where(
        ChangeRow.table_id == row.table_id, ChangeRow.seat == row.seat, ChangeRow.command_id == row.command_id
    )
    change = session.exec(under_its_id).first()
    return change is not None and row.command_digest == from_json(zlib.decompress(change)).get("command_digest")
