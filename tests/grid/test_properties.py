from random import Random

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from app.grid import masks
from app.grid.areas import Shape, burst, covered_cells
from app.grid.cells import UNIT, Cell, Point, Square, rectangle
from app.grid.cover import cover
from app.grid.layout import Layout
from app.grid.lines import nudged_hits
from app.grid.paths import Stride, find_path, follow
from app.grid.sight import Sight
from app.grid.walls import Barrier, Segment
from tests.grid import plain
from tests.grid.boards import SIZE, cells, layouts, squares

BOARD = list(rectangle(Cell(0, 0), Cell(SIZE - 1, SIZE - 1)))
SYMMETRIES = [
    lambda x, y: (SIZE * UNIT - x, y),
    lambda x, y: (x, SIZE * UNIT - y),
    lambda x, y: (y, x),
    lambda x, y: (SIZE * UNIT - y, x),
    lambda x, y: (SIZE * UNIT - x, SIZE * UNIT - y),
]


def move_cost(layout, start, goal):
    path = find_path(layout, Stride(start), [goal])
    return path and path[-1].cost


@given(layouts(), squares, st.lists(squares, min_size=6, max_size=6))
def test_sight_is_mutual(layout, one, others):
    for other in others:
        seen = bool(Sight(layout, one).seen_among([other]))
        assert seen == bool(Sight(layout, other).seen_among([one]))
        assert seen == (cover(layout, one, other).hidden_corners < 4) == (cover(layout, other, one).hidden_corners < 4)


@given(layouts(), cells)
def test_fast_sight_of_tokens_agrees_with_plain_sight(layout, cell):
    targets = [Square(target) for target in BOARD]
    expected = [target for target in targets if plain.sees(layout, Square(cell), target)]
    assert Sight(layout, Square(cell)).seen_among(targets) == expected


@given(layouts(), squares, st.randoms(use_true_random=True))
def test_fast_sight_of_ground_agrees_with_plain_sight(layout, square, chance):
    ground = Sight(layout, square).ground
    eyes = layout.all_corners(square)
    for _ in range(40):
        sample = Point(*(chance.randrange(masks.PITCH // 2, SIZE * UNIT, masks.PITCH) for _ in "xy"))
        assert masks.has_point(ground, sample) == any(not any(plain.nudges(eye, sample, layout)) for eye in eyes)


@given(layouts(), cells)
def test_the_sweep_drops_no_wall_that_shades_any_sample(layout, cell):
    samples = np.stack(np.broadcast_arrays(*masks.sample_places((0, 0))), axis=-1)
    expected = np.zeros(samples.shape[:2], bool)
    for eye in layout.corners(cell):
        left, right = nudged_hits(np.array(eye), samples[:, :, None], layout.opaque.segments)
        expected |= ~(left | right).any(axis=-1)
    expected &= (samples < SIZE * UNIT).all(axis=-1)
    assert Sight(layout, Square(cell)).ground == masks.from_flags(expected, (0, 0))


@given(layouts(), cells, cells, st.frozensets(cells, max_size=20))
def test_fast_paths_cost_what_plain_ones_do(layout, start, goal, difficult):
    layout = Layout(SIZE, SIZE, layout.barriers, difficult)
    path = find_path(layout, Stride(start), [goal])
    assert (path and path[-1].cost) == plain.move_cost(layout, start, goal)
    if path:
        assert follow(layout, path[0], [stride.cell for stride in path[1:]]) == path


@given(layouts(), cells, cells, st.sampled_from(SYMMETRIES))
def test_answers_survive_mirroring_and_rotating(layout, one, other, turn):
    def turned_cell(cell):
        return Point(*turn(*cell.centre)).cell

    def answers(layout, one, other):
        return [cover(layout, Square(one), Square(other), from_centre=mode).hidden_corners for mode in (False, True)]

    off_wall = {cell for cell in BOARD if layout.anchor(cell) == cell.centre}
    assume({one, other} <= off_wall)
    turned = Layout(
        SIZE, SIZE, [Barrier(Segment(*turn(*b.segment[:2]), *turn(*b.segment[2:]))) for b in layout.barriers]
    )
    assert answers(layout, one, other) == answers(turned, turned_cell(one), turned_cell(other))
    here = covered_cells(layout, burst(Shape.LARGE, one.centre, on_centres=True))
    there = covered_cells(turned, burst(Shape.LARGE, turned_cell(one).centre, on_centres=True))
    assert set(map(turned_cell, here & off_wall)) == there & set(map(turned_cell, off_wall))
    if len(off_wall) == len(BOARD):
        assert move_cost(layout, one, other) == move_cost(turned, turned_cell(one), turned_cell(other))


@pytest.mark.parametrize("count", [0, 5, 150])
def test_far_sight_agrees_with_plain_sight_among_few_walls_and_many(count):
    chance = Random(count)
    starts = [(chance.randrange(50 * UNIT), chance.randrange(40 * UNIT)) for _ in range(count)]
    layout = Layout(50, 40, [Barrier(Segment(x, y, x + 300, y + chance.randint(-300, 300))) for x, y in starts])
    square = Square(Cell(3, 4))
    ground, eyes = Sight(layout, square).ground, layout.all_corners(square)
    for _ in range(300):
        sample = Point(*(chance.randrange(masks.PITCH // 2, side * UNIT, masks.PITCH) for side in (50, 40)))
        assert masks.has_point(ground, sample) == any(not any(plain.nudges(eye, sample, layout)) for eye in eyes)
    assert not masks.has_point(ground, Cell(50, 0).centre)
