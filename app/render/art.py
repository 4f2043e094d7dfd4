"""Cutting a tile of map art down to the ground that its reader knows."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.grid import masks
from app.grid.cells import UNIT
from app.grid.masks import APRON, PITCH, SAMPLES
from app.render.shapes import NIGHT, blurred
from app.views.board.tiles import Stencil, Tile

_WALL_REACH = 28
"""Samples this close to a seen wall are shown. With a sample's own size and resampling, that is under ¼ cell."""
SOFT_INWARDS = [min(255, max(0, (value - 150) * 255 // 90)) for value in range(256)]
_SOFT_AT_WALLS = [min(255, max(0, (value - 110) * 255 // 90)) for value in range(256)]


def cut_tile(stored: bytes, pixels_per_cell: int, tile: Tile, shrink: int) -> bytes:
    image = Image.open(io.BytesIO(stored), formats=["JPEG"])
    size = tile.columns * pixels_per_cell, tile.rows * pixels_per_cell
    if tile.stencil is None and shrink == 1 and image.size == size:
        return stored
    shown = image.crop((0, 0, *size)).convert("RGB")
    if tile.stencil:
        shown = Image.composite(shown, Image.new("RGB", size, NIGHT), _opacity(tile, tile.stencil, size))
    # Only after masking, so that shrinking can't draw hidden pixels into known ones.
    encoded = io.BytesIO()
    shown.reduce(shrink).save(encoded, "JPEG", quality=85, subsampling=0)
    return encoded.getvalue()


def _opacity(tile: Tile, stencil: Stencil, size: tuple[int, int]) -> Image.Image:
    """Fades out inside the allowed samples, and is exactly zero outside them."""
    margin = _beside_walls(tile, stencil)
    allowed = masks.unpack(stencil.seen) | margin

    def stretched(values: NDArray[np.uint8], apron: int, how: Image.Resampling) -> Image.Image:
        box = (apron, apron, apron + tile.columns * SAMPLES, apron + tile.rows * SAMPLES)
        return Image.fromarray(values).resize(size, how, box)

    fog = stretched(blurred(allowed), APRON - 2, Image.Resampling.BILINEAR).point(SOFT_INWARDS)
    walls = stretched(margin.astype(np.uint8) * 255, APRON, Image.Resampling.BILINEAR).point(_SOFT_AT_WALLS)
    limit = stretched(allowed.astype(np.uint8) * 255, APRON, Image.Resampling.NEAREST)
    return Image.fromarray(np.minimum(np.maximum(np.asarray(fog), np.asarray(walls)), np.asarray(limit)))


def _beside_walls(tile: Tile, stencil: Stencil) -> NDArray[np.bool_]:
    near = np.zeros_like(masks.unpack(stencil.seen))
    steps = (np.arange(len(near)) - APRON) * PITCH + PITCH // 2
    xs, ys = (steps + tile.first.column * UNIT)[None, :], (steps + tile.first.row * UNIT)[:, None]
    for x1, y1, x2, y2 in stencil.walls:
        dx, dy = x2 - x1, y2 - y1
        along = (((xs - x1) * dx + (ys - y1) * dy) / (dx * dx + dy * dy)).clip(0, 1)
        near |= (xs - x1 - along * dx) ** 2 + (ys - y1 - along * dy) ** 2 <= _WALL_REACH**2
    return near
