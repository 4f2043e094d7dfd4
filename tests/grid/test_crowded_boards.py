"""The short cuts taken among many walls, doors and viewers give what the plain way gives."""

from random import Random

import pytest

from app.grid import cover as covers
from app.grid import masks, steps, sweep
from app.grid.cells import UNIT, Cell, Square
from app.grid.layout import Layout
from app.grid.marks import Surveyor, home_of
from app.grid.sight import Sight, seeing
from app.grid.walls import Barrier, Segment, WallKind, edge, merged_barriers

SIDE, SEEDS = 40, range(4)


def board(chance, walls, doors=0):
    barriers = []
    for _ in range(walls):
        pitch = chance.choice([UNIT, UNIT // 2, 1])
        x, y = (chance.randrange(0, SIDE * UNIT, pitch) for _ in "xy")
        across, down = (chance.randrange(-UNIT, UNIT + 1, pitch) for _ in "xy")
        barriers += [Barrier(Segment(x, y, x + across, y + down))] * bool(across or down)
    for number in range(doors):
        segment = edge(square(chance).cell, chance.choice([(1, 0), (0, 1)]))
        barriers.append(Barrier(segment, WallKind.DOOR, True, str(number)))
    return Layout(SIDE, SIDE, barriers)


def square(chance, size=1):
    return Square(Cell(chance.randrange(SIDE - size), chance.randrange(SIDE - size)), size)


@pytest.mark.parametrize("seed", SEEDS)
def test_sifting_walls_ring_by_ring_shows_what_one_sweep_of_them_all_does(seed, monkeypatch):
    chance = Random(seed)
    layout, here = board(chance, 500), square(chance)
    monkeypatch.setattr(sweep, "_MANY_WALLS", 30)
    monkeypatch.setattr(sweep, "_WORTH_SIFTING", range(1000))
    sifted = Sight(layout, here).ground
    monkeypatch.setattr(sweep, "_MANY_WALLS", 1000)
    monkeypatch.setattr(sweep, "_FEW_WALLS", 1000)
    assert sifted == Sight(layout, here).ground


@pytest.mark.parametrize("seed", SEEDS)
def test_looking_back_at_viewers_and_cover_along_a_strip_agree_with_testing_every_wall(seed, monkeypatch):
    chance, from_centre = Random(seed), seed % 2 == 1
    layout, target = board(chance, 200), square(chance, 1 + seed // 2)
    viewers = [square(chance, chance.randint(1, 2)) for _ in range(40)]
    found = [covers.cover(layout, viewer, target, from_centre=from_centre) for viewer in viewers]
    monkeypatch.setattr(covers, "_FEW_WALLS", 1000)
    assert found == [covers.cover(layout, viewer, target, from_centre=from_centre) for viewer in viewers]
    assert seeing(layout, viewers, target, from_centre) == [one.modifier is not None for one in found]


@pytest.mark.parametrize("seed", SEEDS)
def test_doors_along_edges_allow_the_steps_that_trying_each_doorway_does(seed, monkeypatch):
    layout = board(Random(seed), 900, 80)
    quick = steps.Steps(layout, layout.box).possible
    monkeypatch.setattr(steps, "_FEW_DOORS", 1000)
    assert quick == steps.Steps(layout, layout.box).possible


@pytest.mark.parametrize("seed", SEEDS)
def test_a_row_of_chunks_shaded_alone_is_that_row_of_the_whole_view(seed, monkeypatch):
    chance = Random(seed)
    layout, here = board(chance, 60), square(chance)
    monkeypatch.setattr("app.grid.sight._MANY_CHUNK_ROWS", 0)
    whole = Sight(layout, here).ground
    for row in range(3):
        assert Sight(layout, here).ground_in([row]) == {chunk: bits for chunk, bits in whole.items() if chunk[1] == row}


def test_a_surveyor_gives_the_marks_seen_under_their_homes():
    near, far = (Barrier(Segment(x * UNIT, 0, x * UNIT, UNIT)) for x in (16, 30))
    seen = Surveyor([near, far]).seen_from(masks.from_cells(frozenset([Cell(15, 0)])))
    assert {home: merged_barriers(marks) for home, marks in seen.items() if marks} == {home_of(near): [near]}
