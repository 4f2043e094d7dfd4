import json
from collections import Counter

import pytest

from app.formats.characters import is_character_file
from app.formats.maps import read_map
from app.formats.summary import ImportNotice
from app.grid.cells import UNIT, Point
from tests.formats.drawn import foundry_scene
from tests.playing import refused

WALLS = [
    {},
    {"sight": "limited"},
    {"dir": 1},
    {"sight": "none"},
    {"sight": "near"},
    {"move": False},
    {"door": 1},
    {"door": 1, "ds": 1},
    {"door": 1, "ds": 2},
    {"door": 2},
    {"move": False, "sight": "none"},
]
LIGHTS = [
    {"x": 2, "y": 3, "dim": 12, "bright": 4},
    {"x": 5, "y": 3, "dim": 12, "hidden": True},
    {"x": 6, "y": 3, "dim": -5},
]


@pytest.mark.parametrize("version", [0.8, 9, 12])
def test_every_version_gives_the_same_walls_and_lights(version):
    file = foundry_scene(version, [((x + 1, 1, x + 1, 2), how) for x, how in enumerate(WALLS)], LIGHTS)
    reading = read_map(file)
    blueprint = reading.blueprint
    assert (blueprint.title, blueprint.columns, blueprint.rows) == ("Crypt", 12, 8)
    assert [wall.segment for wall in blueprint.walls] == [(x * UNIT, UNIT, x * UNIT, 2 * UNIT) for x in range(1, 11)]
    assert [wall.kind + " open" * wall.open + " locked" * wall.locked for wall in blueprint.walls] == [
        *("wall", "wall", "wall", "window", "window", "curtain", "door", "door open", "door locked", "secret")
    ]
    assert [light[:3] for light in blueprint.lights] == [(Point.from_cells(2, 3), 2, 6)]
    assert reading.notices == {
        ImportNotice.NO_PICTURE: 1,
        ImportNotice.LIMITED_WALLS: 1,
        ImportNotice.ONE_WAY_WALLS: 1,
        ImportNotice.UNLIT_LIGHTS: 2,
    }
    assert not is_character_file(file)


@pytest.mark.parametrize("version", [9, 12])
def test_a_shifted_picture_keeps_foundrys_grid_and_its_walls_cross_the_margin(version):
    blueprint = read_map(foundry_scene(version, [((4, 0, 4, 8), {})], shift=(-25, 125))).blueprint
    assert (blueprint.columns, blueprint.rows, blueprint.picture_frame) == (13, 9, (0.25, 0.75, 12, 8))
    assert sorted([end / UNIT for end in wall.segment] for wall in blueprint.walls) == [
        [4.25, 0, 4.25, 0.75],
        [4.25, 0.75, 4.25, 8.75],
        [4.25, 8.75, 4.25, 9],
    ]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (foundry_scene(9, grid_type=2), "hex_grid"),
        (foundry_scene(12, grid_type=5), "hex_grid"),
        (foundry_scene(12, grid_type=0), "no_grid"),
        (json.dumps(json.loads(foundry_scene()) | {"walls": ["e0pjOL82c1cIV2ig"]}).encode(), "packed_scene"),
        (foundry_scene() + b"\n" + foundry_scene(), "packed_scene"),
        (foundry_scene()[:-9], "broken_json"),
        (foundry_scene(width=None), "incomplete_map"),
        (foundry_scene(grid=0), "broken_map"),
        (foundry_scene(width=900_000), "map_too_big"),
        (foundry_scene(walls=[((0, 0, 50_000, 0), {})]), "broken_map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_scene_that_cant_be_played_is_refused_with_its_cause(file, code):
    with refused(code):
        read_map(file)


@pytest.mark.parametrize(
    ("name", "size", "kinds", "lights"),
    [
        ("lost-temple", (30, 30), {"wall": 157, "door": 10, "secret": 2}, 34),
        ("gomas-redoubt", (37, 49), {"wall": 27, "door": 2}, 0),
        ("caves-4", (40, 40), {"wall": 158, "window": 12, "curtain": 1}, 0),
    ],
)
def test_a_real_scene_comes_in_whole(shared, name, size, kinds, lights):
    blueprint = read_map((shared / f"samples/foundry-scene/{name}.json").read_bytes()).blueprint
    assert (blueprint.columns, blueprint.rows) == size
    assert (Counter(wall.kind for wall in blueprint.walls), len(blueprint.lights)) == (kinds, lights)
