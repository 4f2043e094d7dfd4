"""Small boards for geometry tests."""

from hypothesis import strategies as st

from app.grid.cells import UNIT, Cell, Point, Square, parse_cell
from app.grid.layout import Layout
from app.grid.paths import Stride, find_path
from app.grid.walls import Barrier, Segment, WallKind

SIZE = 9


def wall(x1, y1, x2, y2, kind=WallKind.WALL, **state):
    return Barrier(Segment(*Point.from_cells(x1, y1), *Point.from_cells(x2, y2)), kind, **state)


def at(name, size=1):
    return Square(parse_cell(name), size)


def cost(layout, start, *stops, **options):
    path = find_path(layout, Stride(parse_cell(start)), [parse_cell(stop) for stop in stops], **options)
    return path and path[-1].cost


@st.composite
def layouts(draw):
    """Walls on grid lines, through centres and at any angle, often joined end to end."""
    chance = draw(st.randoms(use_true_random=True))
    barriers = []
    for _ in range(draw(st.integers(1, 9))):
        pitch = chance.choice([UNIT, UNIT, UNIT // 2, 16, 1])
        points = [[chance.randrange(0, SIZE * UNIT + 1, pitch) for _ in "xy"]]
        for _ in range(chance.randint(1, 3)):
            axes = chance.choice([(1, 0), (0, 1), (1, 1)])
            points.append(
                [
                    v + on * chance.randrange(-3 * UNIT, 3 * UNIT + 1, pitch)
                    for v, on in zip(points[-1], axes, strict=True)
                ]
            )
            if points[-1] != points[-2]:
                barriers.append(Barrier(Segment(*points[-2], *points[-1])))
    return Layout(SIZE, SIZE, barriers)


cells = st.builds(Cell, st.integers(0, SIZE - 1), st.integers(0, SIZE - 1))
squares = st.builds(
    lambda cell, size: Square(Cell(min(cell.column, SIZE - size), min(cell.row, SIZE - size)), size),
    cells,
    st.sampled_from([1, 1, 1, 2, 3]),
)
