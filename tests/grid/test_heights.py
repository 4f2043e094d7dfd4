"""Distance and paths on uneven ground."""

import heapq
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.grid.cells import Cell, Square, distance, open_ground_cost, rectangle
from app.grid.heights import Climber, Heights
from app.grid.layout import Layout
from app.grid.paths import Stride, find_path, follow, reach

SIDE = 7
squares = st.builds(Square, st.builds(Cell, st.integers(0, 20), st.integers(0, 20)), st.integers(1, 4))
heights = st.integers(-20, 20)


@pytest.mark.rule("H1")
@given(squares, squares, heights, heights, heights)
def test_distance_is_symmetric_and_only_the_difference_in_height_adds_to_it(one, other, here, there, lift):
    flat, far = distance(one, other), distance(one.at_height(here), other.at_height(there))
    assert far == distance(other.at_height(there), one.at_height(here))
    assert far == distance(one.at_height(here + lift), other.at_height(there + lift))
    assert flat == distance(one.at_height(here), other.at_height(here)) <= far <= flat + abs(here - there)


@pytest.mark.rule("H1")
@given(st.integers(0, 20), st.integers(0, 20))
def test_going_up_counts_as_going_sideways_does(across, up):
    origin = Square(Cell(0, 0))
    assert distance(origin, Square(Cell(across, 0)).at_height(up)) == distance(origin, Square(Cell(across, up)))


def test_a_raised_square_still_unpacks_into_a_cell_and_a_size():
    square = Square(Cell(1, 2), 2)
    assert tuple(square.at_height(3)) == tuple(square)
    assert len({square, square.at_height(0), square.at_height(3), square.at_height(3), square.at_height(4)}) == 3


def cheapest(ground, climber, difficult, start):
    """A plain search, a cell at a time."""
    done, waiting = {}, [(0, 0, start)]
    while waiting:
        cost, parity, cell = heapq.heappop(waiting)
        if done.setdefault((cell, parity), cost) < cost:
            continue
        for there in rectangle(cell.shifted(-1, -1), cell.shifted(1, 1)):
            rise, is_diagonal = ground.rise(cell, there, climber), cell.column != there.column and cell.row != there.row
            is_barred = not (min(there) >= 0 and max(there) < SIDE) or (
                climber.avoids_cliffs and climber.is_cliff(rise)
            )
            step = (1 + (parity and is_diagonal)) * (1 + (there in difficult)) + climber.cost(rise)
            entry = (cost + step, parity ^ is_diagonal, there)
            if not is_barred and (there, entry[1]) not in done and entry not in waiting:
                heapq.heappush(waiting, entry)
    return {cell: cost for (cell, _), cost in sorted(done.items(), key=lambda found: -found[1])}


@pytest.mark.rule("H4", "H5", "H15")
@given(st.integers(0, 10**9))
def test_paths_on_uneven_ground_are_the_cheapest(seed):
    chance, cells = Random(seed), list(rectangle(Cell(0, 0), Cell(SIDE - 1, SIDE - 1)))
    unknown, difficult = set(chance.sample(cells, chance.choice([0, 9]))), frozenset(chance.sample(cells, 6))
    levels = [(cell, chance.choice([-2, 1, 2, 4])) for cell in chance.sample(cells, 25) if cell not in unknown]
    ground = Heights([frozenset(levels)], lambda point: point.cell not in unknown)
    climber = Climber(chance.randint(0, 2), chance.randint(1, 3), chance.choice([None, None, 1]), chance.random() < 0.3)
    layout = Layout(SIDE, SIDE, difficult=difficult).with_heights(ground).climbed_by(climber)
    start, goal = Stride(chance.choice(cells)), chance.choice(cells)
    costs, path = cheapest(ground, climber, difficult, start.cell), find_path(layout, start, [goal])
    assert reach(layout, start, 8) == {cell: cost for cell, cost in costs.items() if cost <= 8}
    assert (path and path[-1].cost) == costs.get(goal)
    assert not path or follow(layout, start, [stride.cell for stride in path[1:]]) == path


@given(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1), st.integers(1, 9))
def test_level_ground_is_walked_alike_at_any_height(column, row, height):
    flat, start, goal = Layout(SIDE, SIDE), Stride(Cell(0, 0)), Cell(column, row)
    levels = frozenset((cell, height) for cell in rectangle(Cell(0, 0), Cell(SIDE - 1, SIDE - 1)))
    raised = flat.with_heights(Heights([levels]))
    path = find_path(raised, start, [goal])
    assert path == find_path(flat, start, [goal])
    assert path[-1].cost == open_ground_cost(column, row)
