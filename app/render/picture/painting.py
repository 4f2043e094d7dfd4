"""The ground and the tokens, which libvips draws from an SVG."""

import base64
import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageOps

from app.grid import masks
from app.grid.cells import UNIT, Square
from app.grid.late_import import LateImport
from app.grid.masks import APRON, PITCH, Bits, Mask
from app.render.environment import page
from app.render.picture.framing import Framing, box_of
from app.render.picture.palette import PALETTE
from app.render.picture.props import draw_prop_tile
from app.render.picture.token_places import boxes_of
from app.render.shapes import NIGHT, PAPER, blurred
from app.views.board.ground import Ground
from app.views.board.tiles import Tile
from app.views.whole import View

if TYPE_CHECKING:
    import pyvips
else:
    pyvips = LateImport("pyvips", lambda module: module.cache_set_max(0))

_FIRMER = [min(255, max(0, (value - 24) * 255 // 208)) for value in range(256)]
_FAINTER = [round(value * 0.24) for value in range(256)]


class PictureSources(NamedTuple):
    tile: Callable[[Tile], bytes]
    """Already cut to what the view knows."""
    portrait: Callable[[str], bytes]
    """Loads any stored picture, a prop's too."""


def encoded_as(image: Image.Image, kind: str) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, kind, quality=92, subsampling=0, compress_level=4)
    return encoded.getvalue()


def _inline(image: Image.Image, kind: str) -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(encoded_as(image, kind)).decode()}"


def draw_board(view: View, language: str, sources: PictureSources, framing: Framing) -> Image.Image:
    tokens = [token for token in view.tokens if framing.box.meets(Square(token.cell, token.size).box)]
    sides = {token.face.art: framing.pixels(token.size * UNIT) for token in sorted(tokens, key=lambda one: one.size)}
    portraits = {
        art: _inline(Image.open(io.BytesIO(sources.portrait(art)), formats=["WEBP"]).resize((side, side)), "PNG")
        for art, side in sides.items()
        if art
    }
    ground = view.ground
    svg = page(
        language,
        "picture.svg",
        view=view,
        tokens=tokens,
        boxes=boxes_of(view),
        framing=framing,
        art=_inline(_art(view, sources, framing), "JPEG") if ground.tiles else None,
        props=_inline(_props(view, sources, framing), "PNG") if ground.props else None,
        floor=_layer(ground.floor, PAPER, framing) if ground.floor else None,
        gloom=_layer(ground.gloom, NIGHT, framing) if ground.gloom else None,
        glows=_glows(ground, framing) if ground.glows else None,
        remembered=_layer(ground.in_view, NIGHT, framing, is_outside=True) if ground.is_shaded else None,
        portraits=portraits,
        palette=PALETTE,
    )
    return drawn_from(svg).convert("RGB")


def drawn_from(svg: str) -> Image.Image:
    drawn = pyvips.Image.svgload_buffer(svg.encode(), unlimited=True)
    return Image.frombytes("RGBA", (drawn.width, drawn.height), bytes(drawn.write_to_memory()))


def _layer(mask: Mask, colour: tuple[int, int, int], framing: Framing, *, is_outside: bool = False) -> str:
    opacity = _opacity(mask, framing)
    layer = Image.new("RGB", opacity.size, colour)
    layer.putalpha(ImageOps.invert(opacity) if is_outside else opacity)
    return _inline(layer, "PNG")


def _glows(ground: Ground, framing: Framing) -> str:
    """Each colour of light over the last, and dim light's shade over them all."""
    glows, in_frame = Image.new("RGBA", _opacity({}, framing).size), set(masks.chunks_over(framing.box))
    for key, mask in sorted(ground.glows.items()):
        if not in_frame.isdisjoint(mask):
            layer = Image.new("RGB", glows.size, key if key.startswith("#") else NIGHT)
            layer.putalpha(_opacity(mask, framing).point(_FAINTER))
            glows.alpha_composite(layer)
    return _inline(glows, "PNG")


def _opacity(mask: Mask, framing: Framing) -> Image.Image:
    """All of a mask's chunks as one soft-edged picture, so that no seams show."""
    box = framing.box
    opacity = Image.new("L", ((box.right - box.left) // PITCH, (box.bottom - box.top) // PITCH))
    for chunk in mask.keys() & masks.chunks_over(box):
        left, top, _, _ = masks.chunk_box(chunk)
        opacity.paste(_softened(masks.framed(mask, chunk)), ((left - box.left) // PITCH, (top - box.top) // PITCH))
    opacity.thumbnail(framing.size)
    return opacity


@lru_cache(256)
def _softened(bits: Bits) -> Image.Image:
    spare = APRON - 2
    return Image.fromarray(blurred(masks.unpack(bits))[spare:-spare, spare:-spare]).point(_FIRMER)


def _art(view: View, sources: PictureSources, framing: Framing) -> Image.Image:
    art = Image.new("RGB", framing.size, NIGHT)
    for tile in view.ground.tiles:
        box = box_of(tile)
        if box.meets(framing.box):
            (left, top), (right, bottom) = framing.place(*box[:2]), framing.place(*box[2:])
            image = Image.open(io.BytesIO(sources.tile(tile)), formats=["JPEG"])
            image.draft("RGB", (right - left, bottom - top))
            art.paste(image.resize((right - left, bottom - top), Image.Resampling.HAMMING), (left, top))
    return art


def _props(view: View, sources: PictureSources, framing: Framing) -> Image.Image:
    props = Image.new("RGBA", framing.size)
    for tile in view.ground.props:
        (left, top), (right, bottom) = framing.place(*tile.box[:2]), framing.place(*tile.box[2:])
        if tile.box.meets(framing.box) and right > left and bottom > top:
            drawn = draw_prop_tile(tile, sources.portrait)
            props.paste(drawn.resize((right - left, bottom - top), Image.Resampling.HAMMING), (left, top))
    return props
