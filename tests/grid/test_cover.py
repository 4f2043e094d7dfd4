import pytest

from app.grid.cover import cover
from app.grid.layout import Layout
from app.grid.walls import WallKind
from tests.grid.boards import at, wall


def hidden(walls, viewer, target, **options):
    return cover(Layout(12, 12, walls), viewer, target, **options).hidden_corners


def test_a_wall_behind_the_target_gives_no_cover():
    assert hidden([wall(5, 0, 5, 8)], at("A3"), at("E3")) == 0
    assert hidden([wall(5, 0, 5, 8), wall(0, 8, 5, 8)], at("A3"), at("E7")) == 0


def test_an_empty_corridor_gives_no_cover():
    assert hidden([wall(0, 3, 8, 3), wall(0, 4, 8, 4)], at("A3"), at("H3")) == 0


@pytest.mark.parametrize(
    ("kind", "expected"), [("wall", 4), ("door", 4), ("secret", 4), ("window", 0), ("curtain", 4), ("low", 2)]
)
def test_each_kind_of_wall_does_its_own_to_sight(kind, expected):
    assert hidden([wall(4, 0, 4, 12, WallKind(kind))], at("A3"), at("E3")) == expected


def test_a_low_wall_covers_only_who_stands_next_to_it():
    low = [wall(4, 0, 4, 12, WallKind.LOW)]
    assert hidden(low, at("A3"), at("E3"), ducking=True) == 3
    assert hidden(low, at("A3"), at("F3")) == 0
    assert hidden(low, at("D3"), at("J3")) == 0


def test_as_many_lines_are_drawn_blocked_as_corners_count():
    found = cover(Layout(12, 12, [wall(4, 0, 4, 12, WallKind.LOW)]), at("A3"), at("E3"))
    assert [line.clear for line in found.lines] == [False, True, True, False]


def test_a_big_token_that_shows_only_inner_corners_has_heavy_cover():
    assert hidden([wall(6, 0, 6, 4.9), wall(6, 5.1, 6, 12)], at("A4"), at("G3", 4)) == 3


def test_a_corner_stops_short_of_a_wall_that_cuts_the_cell():
    assert hidden([wall(4.2, 0, 4.2, 12)], at("A3"), at("E3")) == 4
    assert hidden([wall(4.2, 0, 4.2, 12)], at("J3"), at("E3")) == 0
