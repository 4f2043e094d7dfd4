"""The quick ways for common cases give just what the general ones do."""

from random import Random

import pytest

from app.grid import steps
from app.grid.cells import UNIT, Box, Cell, Point
from app.grid.layout import Layout
from app.grid.lines import as_array
from app.grid.sweep import horizon
from app.grid.walls import Barrier, Segment, WallKind
from tests.amounts import amount

SIDE = 8


def along_the_grid(chance):
    x, y, end = (chance.randrange(SIDE + 1) * UNIT for _ in range(3))
    segment = Segment(x, y, x, end) if chance.random() < 0.5 else Segment(x, y, end, y)
    kind = chance.choice([WallKind.WALL, WallKind.WALL, WallKind.LOW, WallKind.CURTAIN, WallKind.DOOR])
    is_door = kind is WallKind.DOOR
    return Barrier(segment, kind, is_door and chance.random() < 0.5, "door" * is_door)


@pytest.mark.parametrize("size", [1, 2])
def test_steps_among_walls_along_the_grid(monkeypatch, size):
    chance = Random(size)
    for _ in range(amount(quick=60, full=400)):
        walls = [along_the_grid(chance) for _ in range(chance.randrange(1, 9))]
        layout = Layout(SIDE, SIDE, [wall for wall in walls if wall.segment[:2] != wall.segment[2:]])
        left, top = chance.randrange(4), chance.randrange(4)
        window = Box(*(side * UNIT for side in (left, top, left + chance.randint(2, 6), top + chance.randint(2, 6))))
        quick = steps.Steps(layout, window, size)
        with monkeypatch.context() as patch:
            patch.setattr(steps, "_FEW_WALLS", -1)
            general = steps.Steps(layout, window, size)
        assert (quick.possible, quick.doubled) == (general.possible, general.doubled)


def test_a_few_points_are_hidden_as_many_are():
    chance = Random(7)
    # On so coarse a lattice, walls cross and points lie on the rays past their ends.
    lattice = [Point(x * UNIT // 2, y * UNIT // 2) for x in range(2 * SIDE + 1) for y in range(2 * SIDE + 1)]
    for _ in range(amount(quick=25, full=150)):
        walls = [Barrier(Segment(*one, *other)) for one, other in (chance.sample(lattice, 2) for _ in range(7))]
        layout, cell = Layout(SIDE, SIDE, walls), Cell(chance.randrange(SIDE), chance.randrange(SIDE))
        found = horizon(layout, chance.choice([layout.corners(cell), [layout.anchor(cell)]]))
        assert [found.hides_all([point]) for point in lattice] == found.hides(as_array(lattice, 2)).tolist()
