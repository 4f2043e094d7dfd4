import pytest

from app.grid.cells import Cell, distance, parse_cell
from tests.grid.boards import at


@pytest.mark.parametrize("typed", ["C2", "c2", " C 2 ", "С2", "с2", "c\u00a02"])
def test_a_name_is_read_as_people_type_it(typed):
    assert parse_cell(typed) == Cell(2, 2)


@pytest.mark.parametrize("typed", ["", "2", "C", "2C", "C-1", "Ж2", "C2.5", "C٢", "A" * 50 + "1"])
def test_anything_else_is_no_name(typed):
    with pytest.raises(ValueError, match="not a cell name"):
        parse_cell(typed)


def test_every_name_reads_back():
    assert all(parse_cell(Cell(column, 7).name) == (column, 7) for column in range(800))


@pytest.mark.parametrize(
    ("name", "far"), [("A0", 0), ("B1", 0), ("C1", 1), ("B2", 1), ("C2", 2), ("N0", 12), ("Z0", 24)]
)
def test_distance_counts_the_cells_between(name, far):
    assert distance(at("A0"), at(name)) == distance(at(name), at("A0")) == far


def test_big_tokens_measure_from_their_nearest_cells():
    assert distance(at("A0", 3), at("D3")) == 0
    assert distance(at("G1", 2), at("A0", 3)) == 3
