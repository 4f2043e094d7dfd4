import pytest

from app.grid.areas import Shape, aimed, burst, covered_cells
from app.grid.cells import Point, parse_cell
from app.grid.layout import Layout
from tests.grid.boards import at, wall

OPEN = Layout(30, 30)


@pytest.mark.parametrize(
    ("shape", "from_corner", "from_centre"), [("small", 4, 9), ("medium", 16, 21), ("large", 32, 37)]
)
def test_bursts_cover_their_known_counts(shape, from_corner, from_centre):
    point = Point.from_cells(10.2, 9.9)
    assert len(covered_cells(OPEN, burst(Shape(shape), point))) == from_corner
    assert len(covered_cells(OPEN, burst(Shape(shape), point, on_centres=True))) == from_centre


def test_the_cone_is_nine_long_and_never_covers_its_user():
    cells = covered_cells(OPEN, aimed(Shape.CONE, at("K10"), 0))
    assert {cell.column for cell in cells} == set(range(11, 20))
    assert {cell.row for cell in cells} == {9, 10, 11}


def test_the_line_is_one_by_twelve():
    assert covered_cells(OPEN, aimed(Shape.LINE, at("K10"), 90)) == {parse_cell(f"K{row}") for row in range(11, 23)}


def test_a_wall_stops_the_cone():
    cells = covered_cells(Layout(30, 30, [wall(14, 0, 14, 30)]), aimed(Shape.CONE, at("K10"), 0))
    assert {cell.column for cell in cells} == {11, 12, 13}


@pytest.mark.parametrize(("thrower", "column"), [("A5", 4), ("J5", 5)])
def test_an_origin_on_a_wall_counts_as_on_the_throwers_side(thrower, column):
    area = burst(Shape.SMALL, Point.from_cells(5, 5), thrower=at(thrower))
    assert {cell.column for cell in covered_cells(Layout(30, 30, [wall(5, 0, 5, 30)]), area)} == {column}


def test_a_burst_at_the_edge_keeps_to_the_board():
    assert covered_cells(OPEN, burst(Shape.SMALL, Point.from_cells(30, 30))) == {parse_cell("AD29")}
