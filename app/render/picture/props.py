"""Drawing the seen parts of props on a clear tile."""

import io
from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageChops

from app.grid import masks
from app.grid.cells import UNIT, Box
from app.grid.masks import PITCH
from app.grid.props import PropShape
from app.render.art import SOFT_INWARDS
from app.render.shapes import blurred
from app.views.board.props import PropPiece, PropTile

_PIXELS_PER_CELL = 96
_SCALE = _PIXELS_PER_CELL / UNIT
_SMOOTHED_UP_TO = 4
"""Smoothing a picture that is enlarged more than this would smear an unseen part into a seen one."""


def draw_prop_tile(tile: PropTile, load: Callable[[str], bytes]) -> Image.Image:
    opened = cache(lambda name: Image.open(io.BytesIO(load(name)), formats=["WEBP"]).convert("RGBA").convert("RGBa"))
    drawn = Image.new("RGBA", _size(tile.box))
    for piece in tile.pieces:
        box = _whole_samples(piece.shape.box).clipped(tile.box)
        part = _laid(opened(piece.shape.picture), piece.shape, box)
        part.putalpha(ImageChops.multiply(part.getchannel("A"), _opacity(tile, piece, box)))
        drawn.alpha_composite(part, _size(Box(*tile.box[:2], *box[:2])))
    # A clear pixel still has a colour, which must not be an unseen one.
    return drawn.convert("RGBa").convert("RGBA")


def encoded_prop_tile(tile: PropTile, load: Callable[[str], bytes]) -> bytes:
    encoded = io.BytesIO()
    draw_prop_tile(tile, load).save(encoded, "WEBP", quality=88, method=1)
    return encoded.getvalue()


def _size(box: Box) -> tuple[int, int]:
    return round((box.right - box.left) * _SCALE), round((box.bottom - box.top) * _SCALE)


def _whole_samples(box: Box) -> Box:
    left, top, right, bottom = box
    return Box(left - left % PITCH, top - top % PITCH, right + -right % PITCH, bottom + -bottom % PITCH)


def _laid(picture: Image.Image, shape: PropShape, box: Box) -> Image.Image:
    """The picture as it lies within the box."""
    if picture.width > shape.width * _SCALE:
        picture = picture.resize((max(1, round(shape.width * _SCALE)), max(1, round(shape.height * _SCALE))))
    across, down, (dx, dy) = picture.width / shape.width, picture.height / shape.height, shape.direction
    x, y = box.left - shape.centre.x, box.top - shape.centre.y
    matrix = (
        *(dx * across / _SCALE, dy * across / _SCALE, (x * dx + y * dy) * across + picture.width / 2),
        *(-dy * down / _SCALE, dx * down / _SCALE, (y * dx - x * dy) * down + picture.height / 2),
    )
    how = Image.Resampling.BILINEAR if _SCALE / across <= _SMOOTHED_UP_TO else Image.Resampling.NEAREST
    return picture.transform(_size(box), Image.Transform.AFFINE, matrix, how).convert("RGBA")


def _opacity(tile: PropTile, piece: PropPiece, box: Box) -> Image.Image:
    """Fades out towards the unseen part, and is exactly zero outside the seen samples."""
    (left, top), size = tile.corner, _size(box)
    area = (box.left - left) / PITCH, (box.top - top) / PITCH, (box.right - left) / PITCH, (box.bottom - top) / PITCH
    fade = Image.fromarray(blurred(np.pad(~masks.unpack(piece.unseen), 2, mode="edge")))
    limit = Image.fromarray(masks.unpack(piece.seen).astype(np.uint8) * 255)
    return ImageChops.darker(
        fade.resize(size, Image.Resampling.BILINEAR, area).point(SOFT_INWARDS),
        limit.resize(size, Image.Resampling.NEAREST, area),
    )
