"""Geometry as SVG attribute values."""

from collections.abc import Iterable, Sequence
from math import atan2, degrees

import numpy as np
from numpy.typing import NDArray

from app.grid.cells import UNIT, Cells, Point, row_runs
from app.grid.walls import Segment, outline

PAPER, NIGHT = (222, 212, 190), (17, 19, 24)


def segments_path(segments: Iterable[Segment]) -> str:
    parts, pen = [], None
    for x1, y1, x2, y2 in segments:
        parts.append(f"L{x2} {y2}" if pen == (x1, y1) else f"M{x1} {y1}L{x2} {y2}")
        pen = (x2, y2)
    return "".join(parts)


def strokes_path(strokes: Iterable[Sequence[Point]]) -> str:
    # The closing `h0` makes a single point show as a dot.
    return "".join("M" + "L".join(f"{x} {y}" for x, y in stroke) + "h0" for stroke in strokes)


def cells_path(cells: Cells) -> str:
    return "".join(
        f"M{column * UNIT} {row * UNIT}h{length * UNIT}v{UNIT}h{-length * UNIT}z"
        for column, row, length in row_runs(cells)
    )


def outline_path(cells: Cells) -> str:
    return segments_path(outline(cells))


def heading(segment: Segment) -> float:
    return round(degrees(atan2(segment.y2 - segment.y1, segment.x2 - segment.x1)), 1)


def blurred(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """0 to 255, two samples smaller on every side."""
    height, width = flags.shape
    values = np.zeros(flags.size + 4, np.uint16)
    values[: flags.size] = flags.ravel()
    # Adding neighbours four times weighs them 1, 4, 6, 4, 1. What wraps round a row's end is cut off after.
    for apart in (1, width) * 4:
        values = values[:-apart] + values[apart:]
    return (values - (values >> 8)).astype(np.uint8).reshape(height - 4, width)[:, :-4]
