"""The text on a board's picture, which Pillow sets in a font that we bring."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import product
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from app.grid.cells import UNIT, Box, Cell, Square, column_name
from app.render.language import translate
from app.render.picture.framing import Framing
from app.render.shapes import NIGHT
from app.views.vocabulary import N_
from app.views.whole import View

_RULER, _CAPTION = 32, 38
_LEAST_FOR_NAMES = 20
"""In pixels to a cell."""
_WHITE, _MUTED = "#ffffff", "#c9ccd4"


def with_text(board: Image.Image, view: View, language: str, framing: Framing) -> Image.Image:
    """The board with names on it, between rulers and under a caption."""
    _write_names(board, view, language, framing)
    picture = Image.new("RGB", (board.width + 2 * _RULER, board.height + 2 * _RULER + _CAPTION), NIGHT)
    picture.paste(board, (_RULER, _RULER + _CAPTION))
    _write_rulers(picture, framing)
    caption = shortened(caption_of(view, language), font_of_size(20), picture.width - 24)
    ImageDraw.Draw(picture).text((12, _CAPTION // 2 + 2), caption, _WHITE, font_of_size(20), anchor="lm")
    return picture


@lru_cache(64)
def font_of_size(size: int) -> ImageFont.FreeTypeFont:
    """The pages' font, but whole: theirs is split by alphabet, and Pillow can't fall back from one file to another."""
    font = ImageFont.truetype(str(files("fontpkg_inter") / "files/Inter[opsz,wght].ttf"), size)
    font.set_variation_by_name("Medium")
    return font


def shortened(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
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


def _labels_on_board(view: View) -> Iterator[_Label]:
    yield from (_Label(*drawing.strokes[0][0], drawing.text, 150) for drawing in view.drawings if drawing.text)
    taken = {cell for token in view.tokens for cell in Square(token.cell, token.size).cells}
    numbers = (number for area in view.ground.heights for number in area.numbers if number[0] not in taken)
    yield from (_Label(*cell.centre, f"{height:+}".replace("-", "−"), 84) for cell, height in numbers)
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
    font, half = font_of_size(framing.pixels(size)), round(size * 0.55)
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
    pen, labels = ImageDraw.Draw(board), list(_labels_on_board(view))
    if framing.pixels_per_cell >= _LEAST_FOR_NAMES:
        labels += _names(view, language, framing)
    for label in labels:
        font = font_of_size(max(6, framing.pixels(label.size)))
        text = shortened(label.text, font, framing.pixels(label.cells * UNIT))
        outline = ceil(font.size / 8) * label.is_outlined
        pen.text(framing.place(label.x, label.y), text, _WHITE, font, "mm", stroke_width=outline, stroke_fill=NIGHT)


def _write_rulers(picture: Image.Image, framing: Framing) -> None:
    pen, font = ImageDraw.Draw(picture), font_of_size(min(20, max(12, framing.pixels_per_cell * 2 // 5)))
    every = next(step for step in (1, 2, 5, 10) if step * framing.pixels_per_cell >= 20)
    for column in range(framing.first.column, framing.last.column + 1, every):
        x = _RULER + framing.place(*Cell(column, 0).centre)[0]
        for y in (_CAPTION + _RULER // 2, picture.height - _RULER // 2):
            pen.text((x, y), column_name(column), _MUTED, font, "mm")
    for row in range(framing.first.row, framing.last.row + 1, every):
        y = _CAPTION + _RULER + framing.place(*Cell(0, row).centre)[1]
        for x in (_RULER // 2 + 1, picture.width - _RULER // 2 - 1):
            pen.text((x, y), str(row), _MUTED, font, "mm")


def caption_of(view: View, language: str) -> str:
    parts = dict.fromkeys(filter(None, (view.header.table, view.header.scene)))
    fight = [translate(language, N_("Round {number}"), {"number": view.fight.round})] if view.fight else []
    return " · ".join((*fight, *parts))
