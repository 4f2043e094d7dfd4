"""The compact form in which a set of cells is stored."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from app.engine import limits
from app.grid.cells import Cell, Cells, row_runs
from app.grid.heights import Levels, cells_by_height

_RUNS = TypeAdapter(list[tuple[int, int, int]])


def _cells_from_runs(stored: object) -> Cells:
    runs = _RUNS.validate_python(stored)
    if sum(abs(length) for _, _, length in runs) > limits.MAP_SIDE**2:
        raise ValueError("more cells than a map can have")
    return frozenset(Cell(column + step, row) for column, row, length in runs for step in range(length))


PackedCells = Annotated[Cells, PlainValidator(_cells_from_runs), PlainSerializer(row_runs)]


_RUNS_BY_HEIGHT = TypeAdapter(dict[int, list[tuple[int, int, int]]])


def levels_from_runs(stored: object) -> Levels:
    by_height = _RUNS_BY_HEIGHT.validate_python(stored)
    if sum(abs(length) for runs in by_height.values() for _, _, length in runs) > limits.MAP_SIDE**2:
        raise ValueError("more cells than a map can have")
    if not all(0 < abs(height) <= limits.HEIGHT for height in by_height):
        raise ValueError("no ground has that height")
    return frozenset({cell: height for height, runs in by_height.items() for cell in _cells_from_runs(runs)}.items())


def runs_of_levels(levels: Levels) -> dict[str, list[tuple[int, int, int]]]:
    return {str(height): row_runs(cells) for height, cells in cells_by_height(levels).items()}


PackedLevels = Annotated[Levels, PlainValidator(levels_from_runs), PlainSerializer(runs_of_levels)]
