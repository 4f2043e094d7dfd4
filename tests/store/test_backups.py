import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import inspect, text
from typer.testing import CliRunner

from app.cli import cli
from app.engine import codec
from app.engine.state import State
from app.resources import MIGRATIONS
from app.store.backups import sqlite_url
from app.store.database import engine_for, open_database
from app.store.tables import Tables
from tests.serving import Server
from tests.web.test_restarts_and_archives import busy_table


def run(*arguments, data, database):
    return CliRunner().invoke(cli, [*map(str, arguments), "--data", str(data), "--database", database])


@pytest.mark.slow
def test_a_backup_taken_during_play_is_whole_and_brings_everything_back(tmp_path, database_url):
    where, file = {"data": tmp_path, "database": database_url}, tmp_path / "kept.db"
    with Server(tmp_path, database=database_url) as server, ThreadPoolExecutor() as threads:
        gm, anna, _ = busy_table(server)
        page = anna.page
        talking = threads.submit(lambda: [gm.do("say", text="Unheard", to="gm") for _ in range(60)])
        assert run("backup", file, **where).exit_code == 0
        talking.result()
        anna.do("move_token", token=anna.token, to="A13")
        assert "already exists" in run("backup", file, **where).output
        assert "stop the server first" in run("restore", file, **where).output

        server.stop()
        assert "Tables restored: 1" in run("restore", file, **where).output
        server.start()
        assert anna.page == page

    engine = open_database(sqlite_url(file))
    rows, history = Tables(engine).load(gm.table_id), Tables(engine).history(gm.table_id, 10**6)
    replayed = State().edited(edit for line in history for edit in codec.load_change(line).edits)
    engine.dispose()
    assert set(rows.entities()) == set(replayed.entities())
    assert len(list(tmp_path.glob("backups/*-before-restore.db"))) == 1


def test_a_backup_is_taken_before_a_migration_and_only_then(tmp_path, database_url):
    engine, config = engine_for(database_url), Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.execute(text("INSERT INTO game_table VALUES ('old', 'Кампания', 0)"))
    engine.dispose()

    for _ in range(2):
        open_database(database_url, tmp_path / "backups").dispose()
    (backup,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as kept:
        assert kept.execute("SELECT version_num, name FROM alembic_version, game_table").fetchall() == [
            ("0001", "Кампания")
        ]


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path, database_url):
    engine = engine_for(database_url)
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32))"))
        connection.execute(text("INSERT INTO alembic_version VALUES ('9999')"))
    refused = run("serve", "--port", 0, data=tmp_path, database=database_url)
    assert (refused.exit_code, inspect(engine).get_table_names()) == (1, ["alembic_version"])
    assert "newer Cornerwise" in refused.output
    engine.dispose()


@pytest.mark.parametrize("content", [b"", b"not a database at all" * 99])
def test_a_file_that_is_no_backup_restores_nothing(tmp_path, content):
    (file := tmp_path / "odd.db").write_bytes(content)
    refused = run("restore", file, data=tmp_path, database=sqlite_url(tmp_path / "live.db"))
    assert "not a whole Cornerwise backup" in refused.output
    assert not (tmp_path / "live.db").exists()


@pytest.mark.slow
def test_a_killed_backup_is_not_taken_for_a_whole_one_and_the_next_removes_it(tmp_path, database_url):
    open_database(database_url).dispose()
    where, folder = {"data": tmp_path, "database": database_url}, tmp_path / "backups"
    dying = "import os, app.cli, app.store.backups as b; b._flush = lambda _: os._exit(9); app.cli.cli()"
    command = [sys.executable, "-c", dying, "backup", "--data", tmp_path, "--database", database_url]
    assert subprocess.run(command).returncode == 9
    assert list(folder.rglob("*.db")) == []
    (partial,) = folder.rglob("*.partial")
    assert "not a whole Cornerwise backup" in run("restore", partial, **where).output
    assert run("backup", **where).exit_code == 0
    assert [path.suffix for path in folder.rglob("*")] == [".db"]


def test_an_upgrade_removes_what_earlier_killed_imports_left(database_url):
    engine, config = engine_for(database_url), Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0004")
        connection.execute(text("INSERT INTO game_table VALUES ('whole', 'Campaign', 0)"))
        connection.execute(text("INSERT INTO picture VALUES ('whole', 'tile', 0, 'art'), ('half', 'tile', 0, 'art')"))
        command.upgrade(config, "head")
        assert connection.scalars(text("SELECT table_id FROM picture")).all() == ["whole"]
    engine.dispose()


def test_an_option_may_stand_before_its_command(tmp_path, monkeypatch):
    monkeypatch.setenv("CORNERWISE_DATA", str(tmp_path / "usual"))
    answer = CliRunner().invoke(cli, ["--data", str(tmp_path / "asked"), "backup"])
    assert f"no database at {tmp_path / 'asked'}" in answer.output
