from contextlib import closing

import pytest

from app.store.database import disposing, open_database
from tests.live.notices.mock_services import MockServices
from tests.live.notices.posting import PostGame


@pytest.fixture
def mock():
    with closing(MockServices()) as services:
        yield services


@pytest.fixture
def game(tmp_path, mock):
    with disposing(open_database(f"sqlite:///{tmp_path}/empty.db")) as engine, closing(PostGame(engine, mock)) as made:
        yield made


@pytest.fixture
def stored_game(database_url, mock):
    """The same, on each kind of database."""
    with disposing(open_database(database_url)) as engine, closing(PostGame(engine, mock)) as made:
        yield made
