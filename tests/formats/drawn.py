"""Map files that the tests make up."""

import base64
import io
import json

from PIL import Image, ImageDraw

STONE, SECRET = (120, 120, 120), (255, 0, 255)
TWO_ROOMS = b"""\
###############
#......#......#
#......#......#
#......+......#
#......#......#
#......#......#
###############
"""


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def places(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(columns, rows, walls=(), doors=(), image=None, **more):
    fields = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": columns, "y": rows}, "pixels_per_grid": 64},
        "line_of_sight": [places(*line) for line in walls],
        "portals": [{"bounds": places(*door), "closed": True} for door in doors],
        "image": base64.b64encode(encoded(image)).decode() if image else "",
    }
    return json.dumps(fields | more).encode()


def painted(columns, rows, pixels, secret_polygon):
    image = Image.new("RGB", (columns * pixels, rows * pixels), STONE)
    ImageDraw.Draw(image).polygon([(x * pixels, y * pixels) for x, y in secret_polygon], SECRET)
    return image


def squared_paper(columns, rows, cell, offset=(0, 0)):
    image = Image.effect_noise((round(columns * cell), round(rows * cell)), 14).convert("RGB")
    draw = ImageDraw.Draw(image)
    for column in range(columns):
        draw.line([(offset[0] + column * cell, 0), (offset[0] + column * cell, image.height)], (70, 60, 50), 2)
    for row in range(rows):
        draw.line([(0, offset[1] + row * cell), (image.width, offset[1] + row * cell)], (70, 60, 50), 2)
    return image


def tomb():
    """Two rooms with a door between them, where the sample tomb has them."""
    west = [(26, 10.5), (26, 6), (20, 6), (20, 17), (26, 17), (26, 11.5)]
    east = [(26, 4), (30, 4), (30, 19), (26, 19), (26, 17)]
    return uvtt(48, 27, [west, east, [(26, 4), (26, 6)]], [[(26, 10.5), (26, 11.5)]], painted(48, 27, 16, east))
