"""The store, on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import SQLAlchemyError

from app.store.database import open_database
from app.store.pictures import Pictures
from app.store.rows import TableRow
from app.store.tables import OvertakenError, Tables
from app.table import codec
from app.table.entities import Settings
from app.table.state import Edit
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
