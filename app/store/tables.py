"""Tables' states, histories and links."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from isal import isal_zlib
from sqlalchemy import Connection, Engine, bindparam, delete, func, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from app.engine import codec
from app.engine.entities import Entity
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.settings import Settings
from app.engine.state import Change, Edit, LinkChange, State
from app.rules.words import Refusal
from app.store.database import is_shared, start_commit, writing
from app.store.prepared import run_prepared
from app.store.rows import (
    BookmarkRow,
    ChangeRow,
    ChannelRow,
    EntityRow,
    LinkRow,
    LookRow,
    NoticeRow,
    PictureRow,
    TableRow,
    WaitRow,
)
from app.store.server_messages import CHANNEL, ServerMessage

_ADD_CHANGE, _ADD_ENTITY = insert(ChangeRow), insert(EntityRow)
_THAT_ENTITY = (
    col(EntityRow.table_id) == bindparam("in_table"),
    col(EntityRow.kind) == bindparam("of_kind"),
    col(EntityRow.id) == bindparam("with_id"),
)
_REPLACE_ENTITY, _DROP_ENTITY = update(EntityRow).where(*_THAT_ENTITY), delete(EntityRow).where(*_THAT_ENTITY)
# The lock keeps a table from being deleted under the change.
_ANNOUNCE = (
    select(func.pg_notify(CHANNEL, bindparam("bulletin")))
    .where(col(TableRow.id) == bindparam("table"))
    .with_for_update(read=True, key_share=True)
)
_LATEST = select(func.max(ChangeRow.number)).where(col(ChangeRow.table_id) == bindparam("table"))
_BATCH = 200
ExtraWrite = Callable[[Connection], None]
"""Writes other rows in a change's own transaction."""


class OvertakenError(Exception):
    """Another writer has made a change of that number or command id, or has deleted the table."""


class TableListing(NamedTuple):
    id: str
    name: str
    created: float


class Tables:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.is_shared = is_shared(engine)

    def listed(self) -> list[TableListing]:
        with Session(self._engine) as session:
            rows = session.exec(select(TableRow).order_by(col(TableRow.created).desc()))
            return [TableListing(row.id, row.name, row.created) for row in rows]

    def create(self, table: str, entities: list[Entity], history: Iterable[tuple[str, str | None, bytes]]) -> None:
        """`history` gives each change's seat, command id and JSON. Every seat gets a fresh link."""
        numbered = enumerate(history, 1)
        while batch := [_change_row(table, number, *change) for number, change in islice(numbered, _BATCH)]:
            with writing(self._engine) as connection:
                connection.execute(_ADD_CHANGE, batch)
        with writing(self._engine) as connection:
            connection.execute(insert(TableRow), {"id": table, "name": "", "created": time.time()})
            edits = [Edit(None, entity) for entity in entities]
            _write_edits(connection, table, edits, codec.dump_afters(edits))
            _write_links(connection, table, [LinkChange(seat.id) for seat in entities if isinstance(seat, Seat)])

    def append(self, table: str, change: Change, also: ExtraWrite | None = None) -> None:
        """All of the change is on disk when this returns, or none of it."""
        self.start_append(table, change, also).result()

    def start_append(self, table: str, change: Change, also: ExtraWrite | None = None) -> Future[None]:
        """Writes the change's rows. They are on disk once the future is done, and not saved at all if it fails."""
        afters = codec.dump_afters(change.edits)
        row = _change_row(table, change.number, change.seat, change.command_id, codec.dump_change(change, afters))
        with ExitStack() as transaction:
            connection = transaction.enter_context(writing(self._engine))
            if self.is_shared and not _announce(connection, ServerMessage(table=table, number=change.number)):
                raise OvertakenError
            try:
                run_prepared(connection, _ADD_CHANGE, [row])
            except IntegrityError as error:
                raise OvertakenError from error
            _write_edits(connection, table, change.edits, afters)
            _write_links(connection, table, change.links)
            if also:
                also(connection)
            return start_commit(transaction.pop_all())

    def delete(self, table: str) -> None:
        with writing(self._engine) as connection:
            if self.is_shared:
                _announce(connection, ServerMessage(table=table))
            connection.execute(delete(TableRow).where(col(TableRow.id) == table))
            for kind in (
                LinkRow,
                BookmarkRow,
                EntityRow,
                ChangeRow,
                PictureRow,
                ChannelRow,
                NoticeRow,
                WaitRow,
                LookRow,
            ):
                connection.execute(delete(kind).where(col(kind.table_id) == table))

    def load(self, table: str) -> State:
        with Session(self._engine) as session:
            if self.is_shared:
                # The entities and the number must be of one moment, whatever other servers write meanwhile.
                session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            if session.get(TableRow, table) is None:
                raise Refusal(Reason.NOT_FOUND)
            entities = select(EntityRow.kind, EntityRow.data).where(EntityRow.table_id == table)
            rows = session.exec(entities.order_by(col(EntityRow.kind), col(EntityRow.id)))
            state = State().edited(Edit(None, codec.load_entity(kind, data)) for kind, data in rows)
            latest = select(ChangeRow.data).where(ChangeRow.table_id == table).order_by(col(ChangeRow.number).desc())
            last = _read_change(session.exec(latest.limit(1)).one())
        return replace(state, number=last.number, cursor=last.cursor)

    def latest(self, table: str) -> int | None:
        """The number of the table's last change; None if it is gone."""
        with self._engine.connect() as connection:
            return connection.execution_options(isolation_level="AUTOCOMMIT").scalar(_LATEST, {"table": table})

    def change(self, table: str, number: int) -> Change:
        with Session(self._engine) as session:
            return _read_change(session.get_one(ChangeRow, (table, number)).data)

    def changes(self, table: str, after: int, up_to: int) -> list[Change]:
        query = select(ChangeRow.data).where(
            ChangeRow.table_id == table, col(ChangeRow.number).between(after + 1, up_to)
        )
        with Session(self._engine) as session:
            return [_read_change(data) for data in session.exec(query.order_by(col(ChangeRow.number)))]

    def change_by_command(self, table: str, seat: str, command_id: str) -> Change | None:
        query = select(ChangeRow.data).where(
            ChangeRow.table_id == table, ChangeRow.seat == seat, ChangeRow.command_id == command_id
        )
        with Session(self._engine) as session:
            data = session.exec(query).first()
        return _read_change(data) if data else None

    def history(self, table: str, up_to: int) -> Iterator[bytes]:
        """Each change as JSON."""
        query = select(ChangeRow.data).where(ChangeRow.table_id == table, ChangeRow.number <= up_to)
        with Session(self._engine) as session:
            for data in session.exec(query.order_by(col(ChangeRow.number)).execution_options(yield_per=_BATCH)):
                yield isal_zlib.decompress(data)

    def founder(self, table: str) -> str | None:
        """The seat that made the table's first change."""
        query = select(ChangeRow.seat).where(ChangeRow.table_id == table, ChangeRow.number == 1)
        with Session(self._engine) as session:
            return session.exec(query).first()

    def check_readable(self) -> None:
        with Session(self._engine) as session:
            session.exec(select(TableRow.id).limit(1)).first()

    def links(self, table: str) -> dict[str, str]:
        """Each seat's key."""
        with Session(self._engine) as session:
            return dict(session.exec(select(LinkRow.seat, LinkRow.key).where(LinkRow.table_id == table)).all())

    def table_of(self, key: str) -> str | None:
        with Session(self._engine) as session:
            return session.exec(select(LinkRow.table_id).where(LinkRow.key == key)).first()


def _announce(connection: Connection, message: ServerMessage) -> bool:
    """Other servers hear it if and when the transaction commits. False if there is no such table."""
    return connection.execute(_ANNOUNCE, {"table": message.table, "bulletin": message.text}).first() is not None


def _change_row(table: str, number: int, seat: str, command_id: str | None, data: bytes) -> dict[str, object]:
    return {
        "table_id": table,
        "number": number,
        "seat": seat,
        "command_id": command_id,
        "data": isal_zlib.compress(data, 1),
    }


def _read_change(data: bytes) -> Change:
    return codec.load_change(isal_zlib.decompress(data))


def _write_edits(connection: Connection, table: str, edits: Iterable[Edit], afters: Iterable[bytes]) -> None:
    added, replaced, dropped = [], [], []
    for edit, data in zip(edits, afters, strict=True):
        kind, entity_id = codec.kind_of(edit.subject), edit.subject.id
        if edit.before is None:
            added.append({"table_id": table, "kind": kind, "id": entity_id, "data": data})
        elif edit.after is None:
            dropped.append({"in_table": table, "of_kind": kind, "with_id": entity_id})
        else:
            replaced.append({"in_table": table, "of_kind": kind, "with_id": entity_id, "data": data})
        if isinstance(edit.after, Settings):
            connection.execute(update(TableRow).where(col(TableRow.id) == table).values(name=edit.after.name))
    for statement, rows in ((_ADD_ENTITY, added), (_REPLACE_ENTITY, replaced), (_DROP_ENTITY, dropped)):
        if rows:
            run_prepared(connection, statement, rows)


def _write_links(connection: Connection, table: str, link_changes: Iterable[LinkChange]) -> None:
    for seat, issue in link_changes:
        connection.execute(delete(LinkRow).where(col(LinkRow.table_id) == table, col(LinkRow.seat) == seat))
        if issue:
            connection.execute(insert(LinkRow), {"key": secrets.token_urlsafe(24), "table_id": table, "seat": seat})
