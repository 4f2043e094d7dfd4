"""A scene without a map as a picture, with the portraits of those present."""

import io
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageOps

from app.render.figures import figure_shapes
from app.render.language import translate
from app.render.picture.lettering import caption_of, font_of_size, shortened
from app.render.picture.painting import drawn_from
from app.render.picture.palette import PALETTE
from app.render.shapes import NIGHT
from app.views.table.backdrops import BackdropView, PresentView
from app.views.vocabulary import N_
from app.views.whole import View

_WIDTH, _HEIGHT, _CAPTION = 1280, 720, 44
_PER_ROW, _PORTRAIT, _ROW = 8, 128, 184
_FIRELIGHT, _RING = "#6b3d1a", "#f0b354"


def draw_backdrop(view: View, backdrop: BackdropView, language: str, load: Callable[[str], bytes]) -> Image.Image:
    rows = [backdrop.present[start : start + _PER_ROW] for start in range(0, len(backdrop.present), _PER_ROW)]
    if backdrop.picture:
        scenery = ImageOps.fit(_opened(load(backdrop.picture)), (_WIDTH, _HEIGHT))
    else:
        scenery = ImageOps.colorize(Image.radial_gradient("L").resize((_WIDTH, _HEIGHT // 3)), _FIRELIGHT, NIGHT)
    # The first row of portraits overlaps the scenery's lower edge.
    top = _CAPTION + scenery.height - _PORTRAIT // 2
    picture = Image.new("RGB", (_WIDTH, max(_CAPTION + scenery.height, top + len(rows) * _ROW)), NIGHT)
    picture.paste(scenery, (0, _CAPTION))
    pen, font = ImageDraw.Draw(picture), font_of_size(20)
    pen.text((12, _CAPTION // 2), shortened(caption_of(view, language), font, _WIDTH - 24), "white", font, "lm")
    for number, row in enumerate(rows):
        room = min(2 * _PORTRAIT, _WIDTH // len(row))
        for place, person in enumerate(row):
            x, y = (_WIDTH + room * (2 * place + 1 - len(row))) // 2, top + number * _ROW
            portrait = _portrait(person, load)
            picture.paste(portrait, (x - _PORTRAIT // 2, y), portrait)
            name = shortened(person.name or translate(language, N_("Stranger")), font, room - 8)
            pen.text((x, y + _PORTRAIT + 20), name, "white" if person.shown else "grey", font, "mm")
    return picture


def _opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=["WEBP"]).convert("RGBA")


def _figure(name: str, side: int) -> Image.Image:
    svg = f'<svg width="{side}" height="{side}" viewBox="0 0 512 512" color="#fff">{figure_shapes(name)}</svg>'
    return drawn_from(svg)


def _portrait(person: PresentView, load: Callable[[str], bytes]) -> Image.Image:
    """Drawn at twice its size, as Pillow doesn't smooth a circle's edge."""
    side = 2 * _PORTRAIT
    portrait = Image.new("RGBA", (side, side))
    pen, box = ImageDraw.Draw(portrait), (0, 0, side - 1, side - 1)
    pen.ellipse(box, PALETTE[person.colour])
    if person.art:
        portrait.alpha_composite(_opened(load(person.art)).resize((side, side)))
    else:
        portrait.alpha_composite(_figure(person.figure, side * 3 // 4), (side // 8, side // 8))
    pen.ellipse(box, outline=_RING, width=6)
    return portrait.resize((_PORTRAIT, _PORTRAIT), Image.Resampling.LANCZOS)
