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


def foundry_scene(version=12, walls=(), lights=(), shift=(0, 0), grid_type=1, **more):
    """12 × 8 cells of 100 pixels, padded by 3 and 2. Walls and lights are given in cells on the picture."""

    def at(x, y):
        return [x * 100 + 300 - shift[0], y * 100 + 200 - shift[1]]

    def wall(ends, move=True, sight="normal", **rest):
        if version < 9:
            blocking = {"move": int(move), "sense": {"none": 0, "normal": 1, "limited": 2, "near": 0}[sight]}
        else:
            blocking = {"move": 20 * move, "sight": {"none": 0, "normal": 20, "limited": 10, "near": 30}[sight]}
        return {"c": at(*ends[:2]) + at(*ends[2:]), **blocking, **rest}

    def light(x, y, hidden=False, **radii):
        return {"x": at(x, y)[0], "y": at(x, y)[1], "hidden": hidden} | (radii if version < 9 else {"config": radii})

    fields = {"name": "Crypt", "width": 1200, "height": 800, "padding": 0.25, "tokenVision": True}
    if version < 10:
        fields |= {"grid": 100, "gridType": grid_type, "gridDistance": 2, "img": "maps/crypt.webp"}
        fields |= {"shiftX": shift[0], "shiftY": shift[1]}
    else:
        fields["grid"] = {"size": 100, "type": grid_type, "distance": 2}
        fields["background"] = {"src": "maps/crypt.webp", "offsetX": shift[0], "offsetY": shift[1]}
    fields |= {"walls": [wall(ends, **how) for ends, how in walls], "lights": [light(**one) for one in lights]}
    return json.dumps(fields | more).encode()
