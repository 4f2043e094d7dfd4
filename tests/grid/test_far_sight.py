"""Sight on boards too big for one sweep, checked against every wall at every sample of a few rows and columns."""

from random import Random

import numpy as np
import pytest

from app.grid import masks
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.layout import Layout
from app.grid.lines import blocked, nudged_hits
from app.grid.sight import Sight, lit_ground
from app.grid.walls import Barrier, Segment


@pytest.fixture(autouse=True)
def widening_even_among_few_walls(monkeypatch):
    monkeypatch.setattr("app.grid.sweep._FEW_WALLS", 0)


def wilderness(chance):
    """Walls that cross, join and run through samples."""
    columns, rows = chance.choice([(40, 30), (150, 12), (8, 400)])
    walls = []
    while len(walls) < 80:
        pitch, reach = chance.choice([UNIT, UNIT // 2, 16, 1]), chance.choice([1, 1, 4]) * UNIT
        end = (chance.randrange(0, columns * UNIT, pitch), chance.randrange(0, rows * UNIT, pitch))
        for _ in range(chance.randint(1, 3)):
            start, end = end, tuple(value + chance.randrange(-reach, reach + 1, pitch) for value in end)
            walls += [Barrier(Segment(*start, *end))] * (start != end)
    return Layout(columns, rows, walls)


def samples_through(layout, x, y):
    """The row, the column and the two diagonals."""
    steps = np.arange(-3200, 3200)[:, None, None] * masks.PITCH * np.array([(1, 0), (0, 1), (1, 1), (1, -1)])
    points = steps.reshape(-1, 2) + np.array([x, y]) // masks.PITCH * masks.PITCH + masks.PITCH // 2
    return points[((points > 0) & (points < layout.box[2:])).all(axis=1)]


def are_clear(layout, eye, samples):
    return ~np.logical_or(*nudged_hits(np.array(eye), samples[:, None], layout.opaque.segments)).any(axis=-1)


@pytest.mark.parametrize("seed", range(16))
def test_ground_tokens_and_light_agree_with_testing_every_wall(seed):
    chance = Random(seed)
    layout = wilderness(chance)
    here, *others = (Square(Cell(chance.randrange(layout.columns), chance.randrange(layout.rows))) for _ in range(80))
    sight, eyes, samples = Sight(layout, here), layout.all_corners(here), samples_through(layout, *here.centre)
    expected = np.any([are_clear(layout, eye, samples) for eye in eyes], axis=0)
    assert [masks.has_point(sight.ground, Point(*sample)) for sample in samples.tolist()] == expected.tolist()

    def is_seen(other):
        return not blocked(np.array(eyes)[:, None], np.array(layout.all_corners(other)), layout.opaque.segments).all()

    for asked in (others[:50], others[30:], others[:3], others):
        assert sight.seen_of(frozenset(asked)) == set(filter(is_seen, asked))

    lamp = Point(*(value + masks.PITCH // 2 for value in here.centre))
    samples, lit = samples_through(layout, *lamp), lit_ground(layout, lamp, 30 * UNIT)
    expected = are_clear(layout, layout.off_walls(lamp), samples) & (np.hypot(*(samples - lamp).T) <= 30 * UNIT)
    assert [masks.has_point(lit, Point(*sample)) for sample in samples.tolist()] == expected.tolist()
