"""Backups. Each is an SQLite file, whichever database it was taken from."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Engine, MetaData, create_engine, insert, select, text
from sqlalchemy.exc import OperationalError

from app.store.locks import ScratchFolder, sweep_scratch

_ROWS_AT_ONCE = 16
_PARTIAL = "backup.partial"


class BackupError(ValueError):
    pass


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def dated_backup(folder: Path, occasion: str) -> Path:
    return folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{occasion}.db"


def back_up(engine: Engine, file: Path) -> None:
    """As of one moment, while others go on writing. The file appears only once it is whole."""
    if file.exists():
        raise BackupError(f"{file} already exists")
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    sweep_scratch(file.parent)
    with ScratchFolder(file.parent) as folder:
        partial = folder / _PARTIAL
        # It holds every seat's key.
        partial.touch(mode=0o600)
        if engine.dialect.name == "sqlite":
            with closing(engine.raw_connection()) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
        else:
            _copy_as_found(engine, partial)
        _flush(partial)
        partial.rename(file)


def _flush(file: Path) -> None:
    """Leaves one file with no log beside it. The pointless last write takes all the earlier ones to the drive."""
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA fullfsync=ON; PRAGMA journal_mode=DELETE; PRAGMA user_version=0")


def _copy_as_found(engine: Engine, file: Path) -> None:
    """The schema is read from the database, as it may be an older one."""
    target, schema = create_engine(sqlite_url(file)), MetaData()
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as reading, target.begin() as writing:
        schema.reflect(reading)
        for table in schema.sorted_tables:
            for column in table.columns:
                column.type = column.type.as_generic()
            table.create(writing)
            rows = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
            for batch in rows.partitions():
                writing.execute(insert(table), [dict(row) for row in batch])
    target.dispose()


def scratch_copy(file: Path, folder: Path) -> Path:
    """So that migrating an old backup leaves the backup itself as it was."""
    copy = Path(shutil.copyfile(file, folder / "restoring.db"))
    try:
        with closing(sqlite3.connect(copy)) as database:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            database.execute("SELECT 1 FROM game_table")
            is_whole &= database.execute("SELECT 1 FROM alembic_version").fetchone() is not None
    except sqlite3.DatabaseError:
        is_whole = False
    if not is_whole or file.name == _PARTIAL:
        raise BackupError(f"{file} is not a whole Cornerwise backup")
    return copy


def check_unused(engine: Engine) -> None:
    """A running server would go on from the tables in its memory."""
    engine.dispose()
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA busy_timeout=0")
            try:
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
                is_used = False
            except OperationalError:
                is_used = True
        else:
            others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
            is_used = bool(connection.scalar(text(f"SELECT count(*) FROM pg_stat_activity WHERE {others}")))
    engine.dispose()
    if is_used:
        raise BackupError("the database is in use: stop the server first")
