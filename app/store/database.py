"""Opening and migrating the database: SQLite for one server, or PostgreSQL for any number."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, create_engine, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel

from app.resources import MIGRATIONS
from app.store.backups import back_up, dated_backup
from app.store.upgrading import upgrade_tables

UNREACHABLE = (exc.OperationalError, exc.TimeoutError)
_MIGRATION_LOCK = int.from_bytes(b"corner")
# Without these, a database that vanishes from the network would hold its callers for many minutes.
_TIMEOUTS = {"connect_timeout": "5", "keepalives_idle": "10", "keepalives_interval": "5", "tcp_user_timeout": "20000"}
_SQLITE_WRITER = Lock()
_COMMITTERS = ThreadPoolExecutor(8, "committing")


def open_database(url: str, backups: Path | None = None) -> Engine:
    """Migrates it, after putting a copy of it as it was in the folder `backups`."""
    engine = engine_for(url)
    try:
        _migrate(engine, backups)
    except BaseException:
        engine.dispose()
        raise
    return engine


@contextmanager
def disposing(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """The transaction of every write.

    SQLite's writers would otherwise find their turn by sleeping longer and longer. Before 3.51.3, two that write and
    checkpoint at once can also corrupt the file.
    """
    with nullcontext() if is_shared(engine) else _SQLITE_WRITER, engine.begin() as connection:
        yield connection


def start_commit(transaction: ExitStack) -> Future[None]:
    """Ends a `writing` on another thread, so that this one can compute while the disk is flushed."""
    begun = Lock()
    begun.acquire()

    def commit() -> None:
        begun.release()
        transaction.close()

    try:
        committing = _COMMITTERS.submit(commit)
    except RuntimeError:
        # No thread can be had, and the transaction must not stay open.
        with transaction:
            raise
    # Without this wait, the other thread would get the interpreter only once the computing is over.
    begun.acquire()
    return committing


def _migrate(engine: Engine, backups: Path | None) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with writing(engine) as connection:
        if is_shared(engine):
            # Servers that start together take turns.
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        else:
            # Python's driver would commit each change of the schema by itself.
            connection.exec_driver_sql("BEGIN")
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision not in (None, *known):
            raise ValueError("the database was written by a newer Cornerwise, and was left as it is")
        if backups and revision not in (None, known[0]):
            back_up(engine, dated_backup(backups, "before-upgrade"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if revision != known[0]:
            upgrade_tables(connection)


def is_shared(engine: Engine) -> bool:
    """Whether other servers may be using this database too."""
    return engine.dialect.name == "postgresql"


def upsert(engine: Engine, row: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    """An insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return postgresql.insert(row) if is_shared(engine) else sqlite.insert(row)


def engine_for(address: str) -> Engine:
    url = make_url(address)
    if url.drivername.partition("+")[0] in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, "client_encoding": "utf8", **url.query})
        return create_engine(url, hide_parameters=True, pool_pre_ping=True)
    # The connection that wrote last has the pages in its cache, and every other would have to read them again.
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True)
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # On macOS, only `fullfsync` makes a sync reach the drive.
    for pragma in ("busy_timeout=30000", "fullfsync=ON", "journal_mode=WAL", "synchronous=FULL"):
        connection.execute(f"PRAGMA {pragma}")
