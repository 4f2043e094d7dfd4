import pytest

from app.grid.cells import Cell
from app.live.notices import delivery
from tests.amounts import IS_FULL


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    """Drawing whole boards takes much of these tests' time."""
    if not IS_FULL:
        monkeypatch.setattr(delivery, "close_up", lambda view: (Cell(0, 0), Cell(2, 2)))
