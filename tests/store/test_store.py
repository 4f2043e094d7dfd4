"""The store, on SQLite and on PostgreSQL."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event
from sqlalchemy.exc import SQLAlchemyError

from app.engine import codec
from app.engine.settings import Settings
from app.engine.state import Edit
from app.game.commands import parse_command
from app.store import database
from app.store.bookmarks import Bookmarks
from app.store.database import open_database
from app.store.pictures import Pictures
from app.store.rows import TableRow
from app.store.tables import OvertakenError, Tables
from app.store.unfinished import UnfinishedImports
from tests.playing import Game, refused


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url)
    yield engine
    engine.dispose()


def stored(engine, table="one"):
    """The store, and a game whose first change is in it."""
    tables, game = Tables(engine), Game(".....\n..#..\n.....")
    tables.create(table, list(game.state.entities()), [(game.gm.id, None, codec.dump_change(game.history[0]))])
    return tables, game


def test_the_migrations_build_the_tables_that_the_rows_describe(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), TableRow.metadata) == []


def test_a_table_comes_back_with_its_state_history_and_links(engine):
    tables, game = stored(engine)
    anna = game.player("Анна 🎲", "A0")
    anna.move("E2", id="with a \0 in it")
    game.gm.do("undo")
    for change in game.history[1:]:
        tables.append("one", change)
    assert tables.load("one") == game.state
    assert tables.latest("one") == len(game.history)
    assert tables.changes("one", 2, 99) == game.history[2:]
    assert list(map(codec.load_change, tables.history("one", 3))) == game.history[:3]
    assert tables.change_by_command("one", anna.id, "with a \0 in it") == game.history[-2]
    assert tables.table_of(tables.links("one")[anna.id]) == "one"
    assert [(table.id, table.name) for table in tables.listed()] == [("one", "Test")]


def test_of_writers_who_race_for_a_number_one_wins_and_the_rest_leave_no_trace(engine):
    tables, game = stored(engine)
    settings = game.state.settings
    rivals = [replace(game.history[0], number=2, edits=(Edit(settings, replace(settings, name=n)),)) for n in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        faults = [type(race.exception()) for race in [pool.submit(tables.append, "one", one) for one in rivals]]
    assert faults.count(OvertakenError) == 3
    winner = rivals[faults.index(type(None))]
    assert tables.load("one") == game.state.after(winner)


def test_a_change_that_fails_halfway_is_not_saved_at_all(engine):
    tables, game = stored(engine)
    with pytest.raises(SQLAlchemyError):
        tables.append("one", replace(game.history[0], number=2, edits=(Edit(None, game.state.get(Settings, "table")),)))
    assert tables.latest("one") == 1


def test_pictures_come_back_whole_and_go_with_their_table_alone(engine):
    (tables, _), pictures, data = stored(engine), Pictures(engine), Random(1).randbytes(2_500_000)
    stored(engine, "other")
    for table in ("one", "other"):
        pictures.save(table, [("big", data)])
    tables.delete("one")
    assert list(pictures.every("other")) == [("big", data)]
    assert (tables.latest("one"), tables.links("one"), list(pictures.every("one"))) == (None, {}, [])
    for name in ("one", "\0"):
        with refused("not_found"):
            tables.load(name)


def test_a_table_that_another_server_deleted_takes_no_more_changes(postgres):
    engine = open_database(postgres.new_database().replace("postgresql://", "postgres://"))
    tables, game = stored(engine)
    game.player("Anna")
    tables.delete("one")
    with pytest.raises(OvertakenError):
        tables.append("one", game.history[1])
    assert tables.latest("one") is None
    engine.dispose()


def test_every_sqlite_write_holds_the_one_lock_and_reaches_the_drive(tmp_path):
    engine, locked = open_database(f"sqlite:///{tmp_path}/one.db"), []
    event.listen(engine, "commit", lambda _: locked.append(database._SQLITE_WRITER.locked()))
    (tables, game), pictures, bookmarks = stored(engine), Pictures(engine), Bookmarks(engine)
    game.player("Anna")
    tables.append("one", game.history[1])
    pictures.save("one", [("big", b"art")])
    pictures.discard("one", ["big"])
    for number in (1, 2):
        bookmarks.put("one", "anna", number)
        assert bookmarks.get("one", "anna") == number
    tables.delete("one")
    assert locked == [True] * 8
    with engine.connect() as connection:
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("fullfsync", "synchronous")] == [
            1,
            2,
        ]
    engine.dispose()


def test_no_module_opens_a_transaction_of_its_own():
    modules = Path(database.__file__).parent.glob("*.py")
    own = {path.name for path in modules if re.search(r"\.(begin|commit)\(\)", path.read_text())}
    # A backup is a file of its own, and servers tell each other only through PostgreSQL.
    assert own == {"database.py", "backups.py", "server_messages.py"}


def test_a_sweep_takes_out_only_what_abandoned_imports_wrote(engine):
    (tables, game), pictures, unfinished = stored(engine), Pictures(engine), UnfinishedImports(engine)
    game.gm.do("say", text="Here is the map", id="saved")
    tables.append("one", game.history[1])
    unfinished.begin("one")
    pictures.save("one", [("founding", b"art")])
    for name, command_id, said in (
        ("saved", "saved", "Here is the map"),
        ("lost", "lost", "Here is the map"),
        ("repeated", "saved", "Here is another"),
    ):
        unfinished.begin("one", [name], game.gm.id, parse_command({"type": "say", "text": said, "id": command_id}))
        pictures.save("one", [(name, b"art")])

    def cut_short():
        yield from [("gm", None, b"{}")] * 250
        raise OSError

    unfinished.begin("half")
    pictures.save("half", [("tile", b"art")])
    with pytest.raises(OSError, match=r"^$"):
        tables.create("half", [], cut_short())
    assert tables.latest("half") == 200
    moment = time.time()
    unfinished.begin("running")
    pictures.save("running", [("tile", b"art")])

    unfinished.sweep(started_before=moment)
    left = {table: set(dict(pictures.every(table))) for table in ("one", "half", "running")}
    assert left == {"one": {"founding", "saved"}, "half": set(), "running": {"tile"}}
    assert (tables.latest("one"), tables.latest("half")) == (2, None)
