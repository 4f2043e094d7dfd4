"""The text on a board's picture, which Pillow sets in a font that we bring."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from app.grid.cells import UNIT, Box, Cell, Square, column_name
from app.render.badges import badges_of, colours_of
from app.render.language import translate
from app.render.picture.framing import Framing
from app.render.picture.token_places import TokenBox, boxes_of, room_for_names, short_name
from app.render.shapes import NIGHT
from app.views.vocabulary import N_
from app.views.whole import View

_RULER, _CAPTION = 32, 38
_LEAST_FOR_NAMES = 26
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
    is_outlined: bool = True
    colour: str = _WHITE


def _labels_on_board(view: View) -> Iterator[_Label]:
    yield from (_Label(*drawing.strokes[0][0], drawing.text, 150) for drawing in view.drawings if drawing.text)
    taken = {cell for token in view.tokens for cell in Square(token.cell, token.size).cells}
    numbers = (number for area in view.ground.heights for number in area.numbers if number[0] not in taken)
    yield from (_Label(*cell.centre, f"{height:+}".replace("-", "−"), 84) for cell, height in numbers)
    for pin in view.pins:
        yield _Label(pin.point.x, pin.point.y - 50, pin.title if len(pin.title) <= 2 else "•", 80, is_outlined=False)


def _labels_on_tokens(view: View, boxes: Mapping[str, TokenBox]) -> Iterator[_Label]:
    for marker in view.last_seen:
        x, y, side = boxes[marker.id]
        yield _Label((x + side / 2) * UNIT, (y + side / 2) * UNIT, "?", 120 * side)
    for token in view.tokens:
        x, y, side = boxes[token.id]
        for badge in (one for one in badges_of(token) if one.text):
            size, lower = (60, 8) if badge.kind == "wounds" else (54 if len(badge.text) == 1 else 42, 0)
            at = x * UNIT + (128 + badge.x) * side, y * UNIT + (128 + badge.y + lower * badge.scale) * side
            yield _Label(*at, badge.text, size * badge.scale * side, is_outlined=False, colour=colours_of(badge)[2])


class NamePlate(NamedTuple):
    box: Box
    """In pixels."""
    text: str
    font: ImageFont.FreeTypeFont


def name_plates(view: View, language: str, framing: Framing) -> dict[str, NamePlate]:
    """By token. Each lies along the bottom of its own token, and is shortened to the room that it has."""
    if framing.pixels_per_cell < _LEAST_FOR_NAMES:
        return {}
    font = font_of_size(min(max(12, framing.pixels(46)), framing.pixels(70)))
    height, boxes, plates = round(font.size * 1.16), boxes_of(view), {}
    faces = {one.id: one.face for one in view.tokens} | {one.id: one.face for one in view.last_seen}
    for key, (start, end) in room_for_names(boxes).items():
        x, y, side = boxes[key]
        middle, bottom = framing.place((x + side / 2) * UNIT, (y + side) * UNIT)
        left, right = max(0, framing.place(start * UNIT, 0)[0]), min(framing.size[0], framing.place(end * UNIT, 0)[0])
        name = faces[key].name or translate(language, N_("Stranger"))
        if 0 < middle < framing.size[0] and (text := short_name(name, partial(_fits, font, right - left - 6))):
            width = ceil(font.getlength(text)) + 4
            left = max(left + 1, min(right - 1 - width, middle - width // 2))
            plates[key] = NamePlate(Box(left, bottom - height, left + width, bottom), text, font)
    return plates


def _fits(font: ImageFont.FreeTypeFont, width: int, text: str) -> bool:
    return font.getlength(text) <= width


def _write_names(board: Image.Image, view: View, language: str, framing: Framing) -> None:
    pen = ImageDraw.Draw(board)
    for label in (*_labels_on_board(view), *_labels_on_tokens(view, boxes_of(view))):
        font = font_of_size(max(6, framing.pixels(label.size)))
        text = shortened(label.text, font, framing.pixels(40 * UNIT))
        at, outline = framing.place(label.x, label.y), ceil(font.size / 8) * label.is_outlined
        pen.text(at, text, label.colour, font, "mm", stroke_width=outline, stroke_fill=NIGHT)
    for (left, top, right, bottom), text, font in name_plates(view, language, framing).values():
        pen.rounded_rectangle((left, top, right - 1, bottom - 1), font.size // 3, NIGHT)
        pen.text(((left + right) / 2, (top + bottom) / 2), text, _WHITE, font, "mm")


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
