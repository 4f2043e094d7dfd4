import shutil
from contextlib import closing

import pytest

from app.store.backups import sqlite_url
from app.store.database import disposing, engine_for, open_database
from tests.live.notices.mock_services import MockServices
from tests.live.notices.posting import PostGame


@pytest.fixture
def mock():
    with closing(MockServices()) as services:
        yield services


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    file = tmp_path_factory.mktemp("notices") / "empty.db"
    open_database(sqlite_url(file)).dispose()
    return file


@pytest.fixture
def game(migrated, tmp_path, mock):
    file = shutil.copyfile(migrated, tmp_path / "game.db")
    with disposing(engine_for(sqlite_url(file))) as engine, closing(PostGame(engine, mock)) as made:
        yield made


@pytest.fixture
def stored_game(database_url, mock):
    """The same, on each kind of database."""
    with disposing(open_database(database_url)) as engine, closing(PostGame(engine, mock)) as made:
        yield made
