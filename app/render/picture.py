"""A view as a PNG. libvips draws the shapes from an SVG, and Pillow the words, in a font that we bring."""

import base64
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np
import pyvips
from PIL import Image, ImageDraw, ImageFont

from app.grid import masks
from app.grid.cells import UNIT, Box, Cell, Square, column_name
from app.grid.masks import APRON, PITCH, Bits
from app.render.environment import page
from app.render.language import translate
from app.render.shapes import NIGHT, PAPER, blurred
from app.resources import STATIC
from app.views.tiles import Tile
from app.views.vocabulary import N_
from app.views.washes import Wash
from app.views.whole import View

LONGEST_SIDE, MOST_PIXELS_PER_CELL = 1700, 64
_RULER, _CAPTION = 32, 38
_MARGIN = UNIT * 5 // 8
"""Around the known cells, for the outer walls and the names under the last row."""
_LEAST_FOR_NAMES, _LEAST_FOR_A_POST = 20, 36
"""In pixels to a cell."""
_AROUND_TOKENS = 12
_FIRMER = [min(255, max(0, (value - 24) * 255 // 208)) for value in range(256)]
_WHITE, _MUTED = "#ffffff", "#c9ccd4"


class Sources(NamedTuple):
    tile: Callable[[Tile], bytes]
    """Already cut to what the view knows."""
    portrait: Callable[[str], bytes]


class Framing(NamedTuple):
    first: Cell
    last: Cell

    @property
    def box(self) -> Box:
        return Box(*Square(self.first).box[:2], *Square(self.last).box[2:]).grown(_MARGIN)

    @property
    def pixels_per_cell(self) -> int:
        cells = max(self.box.right - self.box.left, self.box.bottom - self.box.top) / UNIT
        return min(MOST_PIXELS_PER_CELL, int(LONGEST_SIDE / cells))

    def pixels(self, length: float) -> int:
        return round(length * self.pixels_per_cell / UNIT)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels(self.box.right - self.box.left), self.pixels(self.box.bottom - self.box.top)

    def place(self, x: float, y: float) -> tuple[int, int]:
        return self.pixels(x - self.box.left), self.pixels(y - self.box.top)


def _known_boxes(view: View) -> Iterator[Box]:
    samples = [(masks.chunk_box(wash.chunk), wash.bits) for wash in view.ground.floor]
    for tile in view.ground.tiles:
        box = Box(*Square(tile.first).box[:2], *Square(tile.first.shifted(tile.columns, tile.rows)).box[:2])
        if tile.stencil:
            samples.append((box, tile.stencil.seen))
        else:
            yield box
    for box, bits in samples:
        ys, xs = np.nonzero(masks.unpack(bits)[APRON:-APRON, APRON:-APRON])
        if len(xs):
            left, top = box.left + int(xs.min()) * PITCH, box.top + int(ys.min()) * PITCH
            yield Box(left, top, box.left + int(xs.max() + 1) * PITCH, box.top + int(ys.max() + 1) * PITCH)
    yield from (Square(token.cell, token.size).box for token in view.tokens)
    yield from (Square(marker.cell, marker.size).box for marker in view.last_seen)


def framing_of(view: View, corners: tuple[Cell, Cell] | None = None) -> Framing:
    """The cells between the corners, or else all that are known."""
    if corners:
        columns, rows = [cell.column for cell in corners], [cell.row for cell in corners]
    else:
        boxes = list(_known_boxes(view)) or [Box(0, 0, 8 * UNIT, 4 * UNIT)]
        columns = [value // UNIT for box in boxes for value in (box.left, box.right - 1)]
        rows = [value // UNIT for box in boxes for value in (box.top, box.bottom - 1)]

    def on_board(column: int, row: int) -> Cell:
        return Cell(min(max(column, 0), view.frame.columns - 1), min(max(row, 0), view.frame.rows - 1))

    return Framing(on_board(min(columns), min(rows)), on_board(max(columns), max(rows)))


def close_up(view: View) -> tuple[Cell, Cell]:
    """Where too much is known for names to be read, the known cells around the tokens."""
    first, last = whole = framing_of(view)
    if whole.pixels_per_cell >= _LEAST_FOR_A_POST or not view.tokens:
        return first, last
    columns, rows = zip(*(token.cell for token in view.tokens), strict=True)
    return (
        Cell(max(first.column, min(columns) - _AROUND_TOKENS), max(first.row, min(rows) - _AROUND_TOKENS)),
        Cell(min(last.column, max(columns) + _AROUND_TOKENS), min(last.row, max(rows) + _AROUND_TOKENS)),
    )


def board_picture(view: View, language: str, sources: Sources, corners: tuple[Cell, Cell] | None = None) -> bytes:
    framing = framing_of(view, corners)
    board = _shapes(view, language, sources, framing)
    _write_names(board, view, language, framing)
    picture = Image.new("RGB", (board.width + 2 * _RULER, board.height + 2 * _RULER + _CAPTION), NIGHT)
    picture.paste(board, (_RULER, _RULER + _CAPTION))
    _write_rulers(picture, framing)
    caption = _shortened(_caption(view, language), _font(20), picture.width - 24)
    ImageDraw.Draw(picture).text((12, _CAPTION // 2 + 2), caption, _WHITE, _font(20), anchor="lm")
    return _encoded(picture, "PNG")


def _encoded(image: Image.Image, kind: str) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, kind, quality=92, subsampling=0, compress_level=4)
    return encoded.getvalue()


def _inline(image: Image.Image, kind: str) -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(_encoded(image, kind)).decode()}"


@cache
def _palette() -> dict[str, str]:
    """The page's colours for tokens and sides."""
    css = (STATIC / "css/base.css").read_text(encoding="utf-8")
    return dict(re.findall(r"\.(\w+) \{\s*--(?:colour|side): (#\w+)", css))


def _shapes(view: View, language: str, sources: Sources, framing: Framing) -> Image.Image:
    tokens = [token for token in view.tokens if framing.box.meets(Square(token.cell, token.size).box)]
    sides = {token.face.art: framing.pixels(token.size * UNIT) for token in sorted(tokens, key=lambda one: one.size)}
    portraits = {
        art: _inline(Image.open(io.BytesIO(sources.portrait(art)), formats=["WEBP"]).resize((side, side)), "PNG")
        for art, side in sides.items()
        if art
    }
    svg = page(
        language,
        "picture.svg",
        view=view,
        tokens=tokens,
        framing=framing,
        art=_inline(_art(view, sources, framing), "JPEG") if view.ground.tiles else None,
        floor=_wash(view.ground.floor, PAPER, framing),
        gloom=_wash(view.ground.gloom, NIGHT, framing),
        remembered=_wash(view.ground.remembered, NIGHT, framing),
        portraits=portraits,
        palette=_palette(),
        current=[row.face.id for row in view.fight.rows if row.is_current] if view.fight else [],
    )
    drawn = pyvips.Image.svgload_buffer(svg.encode(), unlimited=True)
    return Image.frombytes("RGBA", (drawn.width, drawn.height), bytes(drawn.write_to_memory())).convert("RGB")


def _wash(areas: Sequence[Wash], colour: tuple[int, int, int], framing: Framing) -> str | None:
    """All of a layer's chunks as one soft-edged picture, so that no seams show."""
    if not areas:
        return None
    box = framing.box
    opacity = Image.new("L", ((box.right - box.left) // PITCH, (box.bottom - box.top) // PITCH))
    for area in areas:
        left, top, _, _ = masks.chunk_box(area.chunk)
        opacity.paste(_softened(area.bits), ((left - box.left) // PITCH, (top - box.top) // PITCH))
    opacity.thumbnail(framing.size)
    wash = Image.new("RGB", opacity.size, colour)
    wash.putalpha(opacity)
    return _inline(wash, "PNG")


@lru_cache(256)
def _softened(bits: Bits) -> Image.Image:
    spare = APRON - 2
    return Image.fromarray(blurred(masks.unpack(bits))[spare:-spare, spare:-spare]).point(_FIRMER)


def _art(view: View, sources: Sources, framing: Framing) -> Image.Image:
    art = Image.new("RGB", framing.size, NIGHT)
    for tile in view.ground.tiles:
        box = Box(*Square(tile.first).box[:2], *Square(tile.first.shifted(tile.columns, tile.rows)).box[:2])
        if box.meets(framing.box):
            (left, top), (right, bottom) = framing.place(*box[:2]), framing.place(*box[2:])
            image = Image.open(io.BytesIO(sources.tile(tile)), formats=["JPEG"])
            image.draft("RGB", (right - left, bottom - top))
            art.paste(image.resize((right - left, bottom - top), Image.Resampling.HAMMING), (left, top))
    return art


@lru_cache(64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files/Roboto-Medium.ttf"), size)


def _shortened(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    text = " ".join(text.split())[:200]
    if font.getlength(text) <= width:
        return text
    while text and font.getlength(text + "…") > width:
        text = text[:-1].rstrip()
    return text + "…"


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    cells: float = 40
    """The room that it has."""
    is_outlined: bool = True


def _marks(view: View) -> Iterator[_Label]:
    yield from (_Label(*drawing.strokes[0][0], drawing.text, 150) for drawing in view.drawings if drawing.text)
    for pin in view.pins:
        yield _Label(pin.point.x, pin.point.y - 50, pin.title if len(pin.title) <= 2 else "•", 80, is_outlined=False)
    yield from (_Label(*Square(marker.cell, marker.size).centre, "?", 120) for marker in view.last_seen)
    for token in view.tokens:
        (x, y), face, size = Square(token.cell, token.size).centre, token.face, token.size
        if not face.art:
            yield _Label(x, y, face.initials, 92 * size, is_outlined=False)
        if face.side.startswith("team"):
            yield _Label(x - 88 * size, y - 88 * size, face.side[-1], 60 * size, is_outlined=False)


def _names(view: View, language: str, framing: Framing) -> Iterator[_Label]:
    """Each goes under its token or, where that would cover another name, over it, or is shortened."""
    size = max(68, 12 * UNIT / framing.pixels_per_cell)
    font, half = _font(framing.pixels(size)), round(size * 0.55)
    named = [(Square(token.cell, token.size), token.face) for token in view.tokens]
    named += [(Square(marker.cell, marker.size), marker.face) for marker in view.last_seen]
    taken: defaultdict[int, list[Box]] = defaultdict(list)
    for square, face in sorted(named, key=lambda entry: entry[0]):
        name, x = face.name or translate(language, N_("Stranger")), square.centre.x
        width = min(font.getlength(name) / framing.pixels_per_cell + 0.1, square.size + 2)
        if not framing.box.holds(square.centre):
            continue
        width = min(width, 2 * (x - framing.box.left) / UNIT, 2 * (framing.box.right - x) / UNIT)
        lines = (square.box.bottom, square.box.top)
        for cells, line in [*product((width, min(width, square.size + 0.9)), lines), (square.size, lines[0])]:
            box = Box(x - int(cells * UNIT / 2), line - half, x + int(cells * UNIT / 2), line + half)
            if not any(box.meets(other) for other in taken[line]):
                break
        taken[line].append(box)
        yield _Label(x, line + (14 if line == lines[0] else -22), name, size, cells)


def _write_names(board: Image.Image, view: View, language: str, framing: Framing) -> None:
    pen, labels = ImageDraw.Draw(board), list(_marks(view))
    if framing.pixels_per_cell >= _LEAST_FOR_NAMES:
        labels += _names(view, language, framing)
    for label in labels:
        font = _font(max(6, framing.pixels(label.size)))
        text = _shortened(label.text, font, framing.pixels(label.cells * UNIT))
        outline = ceil(font.size / 8) * label.is_outlined
        pen.text(framing.place(label.x, label.y), text, _WHITE, font, "mm", stroke_width=outline, stroke_fill=NIGHT)


def _write_rulers(picture: Image.Image, framing: Framing) -> None:
    pen, font = ImageDraw.Draw(picture), _font(min(20, max(12, framing.pixels_per_cell * 2 // 5)))
    every = next(step for step in (1, 2, 5, 10) if step * framing.pixels_per_cell >= 20)
    for column in range(framing.first.column, framing.last.column + 1, every):
        x = _RULER + framing.place(*Cell(column, 0).centre)[0]
        for y in (_CAPTION + _RULER // 2, picture.height - _RULER // 2):
            pen.text((x, y), column_name(column), _MUTED, font, "mm")
    for row in range(framing.first.row, framing.last.row + 1, every):
        y = _CAPTION + _RULER + framing.place(*Cell(0, row).centre)[1]
        for x in (_RULER // 2 + 1, picture.width - _RULER // 2 - 1):
            pen.text((x, y), str(row), _MUTED, font, "mm")


def _caption(view: View, language: str) -> str:
    parts = dict.fromkeys(filter(None, (view.header.table, view.header.scene)))
    fight = [translate(language, N_("Round {number}"), {"number": view.fight.round})] if view.fight else []
    return " · ".join((*fight, *parts))
