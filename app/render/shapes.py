"""Geometry as SVG attribute values."""

import base64
import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import atan2, degrees

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.grid import masks
from app.grid.cells import UNIT, Cells, Point, row_runs
from app.grid.masks import APRON, Bits
from app.grid.walls import Segment, outline

_LEVELS = 16
_OPACITIES = bytes(round(255 * min(1, max(0, (level - 1) / (_LEVELS - 3)))) for level in range(_LEVELS))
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
    values = flags.astype(np.uint16)
    for _ in range(2):
        values = (values[:-4] + values[4:] + 4 * (values[1:-3] + values[3:-1]) + 6 * values[2:-2]).T
    return np.minimum(values, 255).astype(np.uint8)


@lru_cache(2048)
def wash_picture(bits: Bits, colour: tuple[int, int, int]) -> str:
    """A tiny PNG that the browser stretches, which makes soft fog at no cost. It overlaps its chunk by one sample."""
    spare = APRON - 3
    levels = blurred(masks.unpack(bits))[spare:-spare, spare:-spare] // _LEVELS
    image = Image.frombytes("P", levels.shape, levels.tobytes())
    image.putpalette(bytes(colour) * _LEVELS)
    encoded = io.BytesIO()
    image.save(encoded, "PNG", transparency=_OPACITIES, compress_level=3)
    return "data:image/png;base64," + base64.b64encode(encoded.getvalue()).decode()
