"""Pictures in: cut into tiles, or made into token art and handouts. libvips streams, so size costs little memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from app.engine import limits
from app.engine.draft import random_id
from app.engine.refusals import Reason
from app.game.board.blueprint import check_size
from app.game.board.entities import TILE_CELLS, Art, PictureFrame
from app.grid.late_import import LateImport
from app.grid.props import SILHOUETTE_SIDE
from app.rules.words import Refusal

if TYPE_CHECKING:
    import pyvips
else:
    pyvips = LateImport("pyvips", lambda module: module.cache_set_max(0))

_BACKDROP = [17, 19, 24]
_TOKEN_PIXELS, _HANDOUT_PIXELS, _PROP_PIXELS = 256, 2400, 2048


class PictureGrid(NamedTuple):
    """In the picture's pixels: a cell's side, and any one point at which grid lines cross."""

    cell: float
    x: float = 0
    y: float = 0


def is_picture(start: bytes) -> bool:
    return start.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")) or (start[:4], start[8:12]) == (b"RIFF", b"WEBP")


@contextmanager
def opened(path: Path) -> "Iterator[pyvips.Image]":
    """The picture, upright and not yet decoded. A decoding fault inside the block becomes a refusal."""
    with path.open("rb") as file:
        if not is_picture(file.read(12)):
            raise Refusal(Reason.BROKEN_PICTURE)
    try:
        image = pyvips.Image.new_from_file(str(path), fail_on="truncated")
        if image.width * image.height > limits.MEGAPIXELS * 1_000_000:
            raise Refusal(Reason.TOO_MANY_PIXELS, limit=limits.MEGAPIXELS)
        yield image.autorot()
    except pyvips.Error as error:
        raise Refusal(Reason.BROKEN_PICTURE) from error


def scaled_down(path: Path, width: int, height: int, **options: str) -> "pyvips.Image":
    image = pyvips.Image.thumbnail(str(path), width, height=height, fail_on="truncated", **options)
    return _opaque(image)


def _in_srgb(image: "pyvips.Image") -> "pyvips.Image":
    """What is stored carries no colour profile."""
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True, depth=8)
    return image.colourspace("srgb")


def _opaque(image: "pyvips.Image") -> "pyvips.Image":
    image = _in_srgb(image)
    return image.flatten(background=_BACKDROP) if image.hasalpha() else image


def cut_tiles(
    path: Path,
    grid: PictureGrid,
    out: Path,
    *,
    original: str,
    size: tuple[int, int] | None = None,
    report: Callable[[float], None],
) -> Art:
    """Writes each tile to `out` under its stored name. With a `size`, the grid's point is the board's corner."""
    with opened(path) as image:
        # A sliver of under a twentieth of a cell gets no row or column of its own.
        left, top = (at if size else at - ceil(at / grid.cell - 0.05) * grid.cell for at in (grid.x, grid.y))
        columns, rows = size or (
            ceil((image.width - left) / grid.cell - 0.05),
            ceil((image.height - top) / grid.cell - 0.05),
        )
        check_size(columns, rows)
        # With either size a JPEG block is no bigger than a fog sample, so hidden pixels colour no known ones.
        pixels = 128 if grid.cell > 80 and columns * rows <= 4000 else 64
        art = Art(random_id(), columns, rows, pixels, original, grid.cell, (left, top))
        scale = pixels / grid.cell
        if scale < 1:
            image = scaled_down(
                path, max(1, round(image.width * scale)), max(1, round(image.height * scale)), size="force"
            )
        else:
            # Smoothing a coarse picture would smear a hidden room past the margin that is allowed for walls.
            image = _opaque(image).resize(scale, kernel="linear" if grid.cell >= 40 else "nearest")
        whole = out.with_name("scaled.v")
        image.embed(
            round(-left * scale), round(-top * scale), columns * pixels, rows * pixels, background=_BACKDROP
        ).write_to_file(str(whole))
        image, side = pyvips.Image.new_from_file(str(whole)), TILE_CELLS * pixels
        for y in range(0, image.height, side):
            report(y / image.height)
            for x in range(0, image.width, side):
                tile = image.crop(x, y, min(side, image.width - x), min(side, image.height - y))
                tile.jpegsave(str(out / art.tile_name(x // side, y // side)), Q=90, subsample_mode="off", keep="none")
    return art


def art_in_frame(
    path: Path, frame: PictureFrame, size: tuple[int, int], out: Path, report: Callable[[float], None]
) -> Art:
    """Cuts a picture that fills the frame, on a board of that size. The file moves to `out`, as the original."""
    original = out / random_id()
    with opened(path) as image:
        cell = image.width / frame.columns
        # Two pixels, or a twentieth of a cell, are an exporter's rounding.
        fits = abs(image.height - frame.rows * cell) <= min(cell / 4, max(2, cell / 20))
        if not fits:
            coarsest = min(cell, image.height / frame.rows)
            cell = min(128, max(16, (image.width * image.height / frame.columns / frame.rows) ** 0.5))
            stretched = _opaque(image).resize(
                frame.columns * cell / image.width,
                vscale=frame.rows * cell / image.height,
                kernel="linear" if coarsest >= 40 else "nearest",
            )
            if cell >= 64:
                stretched.jpegsave(str(original), Q=95, subsample_mode="off", keep="none")
            else:
                stretched.pngsave(str(original), compression=2, keep="none")
    if fits:
        path.rename(original)
    grid = PictureGrid(cell, -frame.left * cell, -frame.top * cell)
    return cut_tiles(original, grid, out, original=original.name, size=size, report=report)


class PropPicture(NamedTuple):
    data: bytes
    silhouette: str
    aspect: float


def prop_picture(path: Path) -> PropPicture:
    """It keeps its clear parts."""
    with opened(path):
        image = pyvips.Image.thumbnail(str(path), _PROP_PIXELS, size="down", fail_on="truncated")
        image = _in_srgb(image).copy_memory()
        alpha = image[image.bands - 1].numpy() if image.hasalpha() else np.ones((image.height, image.width))
        opaque = alpha.reshape(image.height, image.width) > 0
        for axis, length in enumerate(opaque.shape):
            steps = np.arange(SILHOUETTE_SIDE + 1) * length / SILHOUETTE_SIDE
            spans = (range(int(start), ceil(end)) for start, end in pairwise(steps))
            opaque = np.stack([opaque.take(span, axis).any(axis) for span in spans], axis)
        data = bytes(image.webpsave_buffer(Q=90, effort=2, keep="none"))
        return PropPicture(data, np.packbits(opaque).tobytes().hex(), image.height / image.width)


def token_art(path: Path) -> bytes:
    with opened(path):
        square = scaled_down(path, _TOKEN_PIXELS, _TOKEN_PIXELS, crop="centre")
        across, down = (pyvips.Image.xyz(square.width, square.height) + 0.5 - square.width / 2).bandsplit()
        circle = ((square.width / 2 - (across**2 + down**2) ** 0.5) * 255).cast("uchar")
        return bytes(square.bandjoin(circle).webpsave_buffer(Q=85, keep="none"))


def handout_picture(path: Path) -> bytes:
    with opened(path):
        return bytes(
            scaled_down(path, _HANDOUT_PIXELS, _HANDOUT_PIXELS, size="down").webpsave_buffer(Q=85, keep="none")
        )
