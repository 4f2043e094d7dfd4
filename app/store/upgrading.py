"""Rewriting the tables of an older stored format in today's."""

import zlib
from collections.abc import Iterator

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, delete, insert, update
from sqlmodel import col, select

from app.engine.state import FORMAT_VERSION
from app.engine.upgrades import StoredEntities, apply_stored, upgraded
from app.game.upgrades import UPGRADES
from app.store.rows import ChangeRow, EntityRow, TableRow

_BATCH = 200


def upgrade_tables(connection: Connection) -> None:
    """In the migration's own transaction, so that a failure leaves the database as it was."""
    for table in connection.scalars(select(TableRow.id)).all():
        # A table with no history has nothing to rewrite, and must not keep the others from opening.
        first = next(_history(connection, table), None)
        if first and from_json(first)["version"] < FORMAT_VERSION:
            _upgrade(connection, table)


def _history(connection: Connection, table: str) -> Iterator[bytes]:
    query = select(ChangeRow.data).where(ChangeRow.table_id == table).order_by(col(ChangeRow.number)).limit(_BATCH)
    read = 0
    while batch := connection.scalars(query.where(ChangeRow.number > read)).all():
        yield from map(zlib.decompress, batch)
        read += len(batch)


def _upgrade(connection: Connection, table: str) -> None:
    entities: StoredEntities = {}
    changes = update(ChangeRow).where(col(ChangeRow.table_id) == table)
    for number, change in enumerate(upgraded(_history(connection, table), UPGRADES), 1):
        connection.execute(changes.where(col(ChangeRow.number) == number).values(data=zlib.compress(change, 1)))
        apply_stored(entities, from_json(change)["edits"])
    connection.execute(delete(EntityRow).where(col(EntityRow.table_id) == table))
    rows = [{"table_id": table, "kind": tag, "id": key, "data": to_json(one)} for (tag, key), one in entities.items()]
    connection.execute(insert(EntityRow), rows)
