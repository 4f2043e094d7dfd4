"""The compact form in which a set of cells is stored."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from app.engine import limits
from app.grid.cells import Cell, Cells, row_runs

_RUNS = TypeAdapter(list[tuple[int, int, int]])


def _cells_from_runs(stored: object) -> Cells:
    runs = _RUNS.validate_python(stored)
    if sum(abs(length) for _, _, length in runs) > limits.MAP_SIDE**2:
        raise ValueError("more cells than a map can have")
    return frozenset(Cell(column + step, row) for column, row, length in runs for step in range(length))


PackedCells = Annotated[Cells, PlainValidator(_cells_from_runs), PlainSerializer(row_runs)]
