"""Geometry as SVG attribute values."""

import base64
import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap
from math import atan2, degrees

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from app.grid import masks
from app.grid.cells import UNIT, Cells, Point, row_runs
from app.grid.masks import APRON, Bits, Chunk
from app.grid.walls import Segment, outline
from app.views.board.fog_tiles import FogTile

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
    height, width = flags.shape
    values = np.zeros(flags.size + 4, np.uint16)
    values[: flags.size] = flags.ravel()
    # Adding neighbours four times weighs them 1, 4, 6, 4, 1. What wraps round a row's end is cut off after.
    for apart in (1, width) * 4:
        values = values[:-apart] + values[apart:]
    return (values - (values >> 8)).astype(np.uint8).reshape(height - 4, width)[:, :-4]


def fog_tile(area: FogTile, colour: tuple[int, int, int]) -> Markup:
    return Markup(f'<image id="{area.id}" {_fog_tile_place(area.chunk)} href="{fog_tile_picture(area.bits, colour)}"/>')


@cache
def _fog_tile_place(chunk: Chunk) -> str:
    left, top, right, bottom = masks.chunk_box(chunk).grown(2 * masks.PITCH)
    return f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'


def fog_tile_picture(bits: Bits, colour: tuple[int, int, int]) -> str:
    """A tiny PNG that the browser stretches, which makes soft fog at no cost. It overlaps its chunk by one pixel."""
    shades = masks.unpack(bits).view(np.uint8)[APRON - 3 : 3 - APRON]
    # A pixel is two samples wide, and weighs the four around its middle 1, 3, 3, 1.
    shades = (shades[1:-1:2] + shades[2::2]) * 3 + shades[:-3:2] + shades[3::2]
    shades = np.ascontiguousarray(shades.T[APRON - 3 : 3 - APRON])
    shades = ((shades[1:-1:2] + shades[2::2]) * 3 + shades[:-3:2] + shades[3::2]).T
    shades -= shades >> 6
    side = len(shades)
    # A move redraws a dozen of these, and Pillow takes four times as long over one. Two pixels fill a byte.
    rows = np.zeros((side, 1 + side // 2), np.uint8)
    rows[:, 1:] = shades[:, ::2] >> 2 << 4 | shades[:, 1::2] >> 2
    # ISA-L would be quicker, but does not always give the same bytes for the same picture.
    png = _png_head(side, colour) + _png_part(b"IDAT", zlib.compress(rows.tobytes(), 1, 11)) + _png_part(b"IEND", b"")
    return "data:image/png;base64," + base64.b64encode(png).decode()


@cache
def _png_head(side: int, colour: tuple[int, int, int]) -> bytes:
    parts = {
        b"IHDR": struct.pack(">IIBBBBB", side, side, 4, 3, 0, 0, 0),
        b"PLTE": bytes(colour) * _LEVELS,
        b"tRNS": _OPACITIES,
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(starmap(_png_part, parts.items()))


def _png_part(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)
