import pytest

from app.grid.cells import Cell, parse_cell
from app.grid.layout import Layout
from app.grid.paths import Stride, find_path
from app.grid.rooms import room_around
from app.grid.walls import WallKind
from tests.grid.boards import at, cost, wall

OPEN = Layout(8, 8)


def test_a_waypoint_does_not_restart_the_diagonal_count():
    path = find_path(OPEN, Stride(Cell(0, 0)), [Cell(3, 3), Cell(4, 4)])
    assert [stride.cost for stride in path[1:]] == [1, 3, 4, 6]


def test_separate_moves_that_carry_their_count_on_cost_the_same():
    stride = Stride(Cell(0, 0))
    for _ in range(4):
        stride = find_path(OPEN, stride, [stride.cell.shifted(1, 1)])[-1]
    assert stride.cost == 6


def test_no_path_slips_through_the_joint_of_two_walls():
    layout = Layout(8, 8, [wall(4, 0, 4, 4), wall(0, 4, 4, 4)])
    assert cost(layout, "D3", "E4") is None
    assert cost(layout, "E4", "D3") is None


def test_difficult_ground_doubles_the_step_onto_it():
    layout = Layout(3, 1, difficult=frozenset({Cell(1, 0)}))
    assert (cost(layout, "A0", "B0"), cost(layout, "B0", "A0"), cost(layout, "A0", "C0")) == (2, 1, 3)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("wall", None), ("door", None), ("secret", None), ("window", None), ("curtain", 1), ("low", 2)],
)
def test_each_kind_of_wall_does_its_own_to_a_step(kind, expected):
    layout = Layout(2, 1, [wall(1, 0, 1, 1, WallKind(kind))])
    assert cost(layout, "A0", "B0") == cost(layout, "B0", "A0") == expected


@pytest.mark.parametrize("half_width", [0.5, 0.38, 0.2])
def test_a_door_that_straddles_two_cells_is_passable_just_when_open(half_width):
    top, bottom = 2 - half_width, 2 + half_width
    for is_open, expected in [(True, 1), (False, None)]:
        door = wall(2, top, 2, bottom, WallKind.DOOR, open=is_open, id="door")
        layout = Layout(4, 4, [wall(2, 0, 2, top), door, wall(2, bottom, 2, 4)])
        assert cost(layout, "B1", "C1") == cost(layout, "C2", "B2") == expected


def test_an_open_door_opens_no_way_through_the_wall_beside_it():
    layout = Layout(4, 4, [wall(2, 0, 2, 1), wall(2, 1, 2, 2, WallKind.DOOR, open=True, id="d"), wall(2, 2, 2, 4)])
    assert cost(layout, "B0", "C0") == 3


def test_a_wall_through_centres_leaks_no_step():
    layout = Layout(4, 4, [wall(1.5, 0, 1.5, 4)])
    assert cost(layout, "A0", "D3") is None
    assert cost(layout, "B0", "D0") == 2


def test_a_long_detour_is_found():
    assert cost(Layout(60, 60, [wall(30, 0, 30, 59)]), "AD0", "AE0") == 119


def test_enemies_are_walked_around():
    assert cost(Layout(3, 1), "A0", "C0", barred=frozenset({Cell(1, 0)})) is None


def test_a_big_token_squeezes_through_a_narrow_gap_at_double_cost():
    wide = Layout(8, 4, [wall(4, 0, 4, 1), wall(4, 3, 4, 4)])
    narrow = Layout(8, 4, [wall(4, 0, 4, 1), wall(4, 2, 4, 4)])
    assert cost(wide, "B1", "F1", size=2) == 4
    assert cost(narrow, "B1", "F1", size=2) == 6
    assert cost(Layout(8, 4, [wall(4, 0, 4, 4)]), "B1", "F1", size=2) is None


def test_a_squeezed_token_is_not_on_the_far_side_of_the_wall():
    assert Layout(8, 4, [wall(4, 0, 4, 4)]).body(at("D0", 2)) == (parse_cell("D0"), parse_cell("D1"))


def test_a_room_ends_at_its_door_even_when_that_is_open():
    layout = Layout(4, 2, [wall(2, 0, 2, 1), wall(2, 1, 2, 2, WallKind.DOOR, open=True, id="d")])
    assert {cell.name for cell in room_around(layout, Cell(0, 0))} == {"A0", "A1", "B0", "B1"}
