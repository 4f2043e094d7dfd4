"""Maps and pictures as other programs and people really save them."""

import io
import json
import zipfile

import pytest
import pyvips
from PIL import Image

from app.formats import pictures
from app.formats.archive import check_archive
from app.formats.maps import import_map, read_map
from app.formats.summary import ImportNotice
from app.grid.cells import SIDES, UNIT, Cell
from app.grid.rooms import reachable
from app.grid.walls import edge
from app.render.environment import explain
from app.rules.words import Refusal
from tests.formats.drawn import SECRET, STONE, encoded, painted, uvtt
from tests.formats.test_maps import DONJON, DUNGEON, TEXT, read_fields
from tests.playing import Game, refused


def imported(tmp_path, data, name="map"):
    (tmp_path / "upload").write_bytes(data)
    (tmp_path / "out").mkdir()
    return import_map(tmp_path / "upload", name, "Room", tmp_path / "out", lambda share: None).blueprint


def first_tile(tmp_path, blueprint):
    return Image.open(io.BytesIO((tmp_path / "out" / blueprint.art.tile_name(0, 0)).read_bytes()))


@pytest.mark.parametrize(("x", "y"), SIDES)
def test_a_secret_door_is_flush_with_the_corridor_that_it_is_found_from(x, y):
    corridor = {"x": -x - abs(y), "y": -y - abs(x), "w": 1 + 2 * abs(y), "h": 1 + 2 * abs(x)}
    room = {"x": 2 * x - 1, "y": 2 * y - 1, "w": 3, "h": 3}
    rects = [corridor, {"x": 0, "y": 0, "w": 1, "h": 1}, room]
    blueprint = read_fields({"rects": rects, "doors": [{"x": 0, "y": 0, "dir": {"x": x, "y": y}, "type": 6}]})
    door = Cell(*(1 - min(rect[axis] for rect in rects) for axis in "xy"))
    assert [wall.segment for wall in blueprint.walls] == [edge(door, (-x, -y))]
    assert not Game(blueprint).player("Anna", door.shifted(-x, -y).name).knows(door.name)


def test_a_donjon_corridor_pin_adds_the_bleed():
    features = {"a": {"key": "a", "marks": [{"row": 0, "col": 0}]}}
    assert read_fields(DONJON | {"corridor_features": features}).notes[-1].point.cell == Cell(1, 1)


def cropped(x, y, walls, image=None):
    return uvtt(6, 4, walls, image=image, resolution={"map_origin": {"x": x, "y": y}, "map_size": {"x": 6, "y": 4}})


@pytest.mark.parametrize("part", [0.25, 0.5, 0.97])
def test_a_map_cropped_in_mid_cell_keeps_its_walls_on_the_grid_and_on_the_art(tmp_path, part):
    image = painted(6, 4, 64, [(3 - part, 0), (6, 0), (6, 4), (3 - part, 4)])
    blueprint = imported(tmp_path, cropped(2 + part, -1.5, [[(5, -1.5), (5, 2.5)]], image))
    assert (blueprint.columns, blueprint.rows) == (7, 5)
    assert {x for wall in blueprint.walls for x in wall.segment[::2]} == {3 * UNIT}
    tile = first_tile(tmp_path, blueprint)
    assert tile.getpixel((3 * 64 - 4, 100)) == pytest.approx(STONE, abs=12)
    assert tile.getpixel((3 * 64 + 4, 100)) == pytest.approx(SECRET, abs=12)
    game = Game(blueprint)
    assert {cell.column for cell in reachable(game.layout, Cell(1, 1))} == {0, 1, 2}
    assert not any(game.player("Anna", f"C{row}").knows(f"D{row}") for row in (0, 4))


def test_a_grid_that_starts_at_a_fractional_origin_stays_there():
    blueprint = read_map(cropped(2.5, 0, [[(4.5, 0), (4.5, 4)]])).blueprint
    assert (blueprint.columns, [wall.segment.x1 for wall in blueprint.walls]) == (6, [2 * UNIT])


@pytest.mark.parametrize(
    ("profile", "suffix", "depth"), [("p3", ".png", 8), ("p3", ".png", 16), ("p3", ".jpg", 8), ("cmyk", ".jpg", 8)]
)
@pytest.mark.parametrize("name", ["map_8x8", "map_2x2"], ids=["enlarged", "reduced"])
def test_a_picture_with_a_colour_profile_keeps_its_colours(tmp_path, profile, suffix, depth, name):
    red = (200, 60, 50)
    plain = pyvips.Image.new_from_buffer(encoded(Image.new("RGB", (400, 400), red)), "")
    data = plain.icc_transform(profile, input_profile="srgb", depth=depth).write_to_buffer(suffix)
    (tmp_path / "picture").write_bytes(data)
    small = (convert(tmp_path / "picture") for convert in (pictures.token_art, pictures.handout_picture))
    for image in (first_tile(tmp_path, imported(tmp_path, data, name)), *map(Image.open, map(io.BytesIO, small))):
        assert image.getpixel((128, 128))[:3] == pytest.approx(red, abs=6)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
@pytest.mark.parametrize("kind", ["damaged", "p3"])
def test_a_profile_that_is_damaged_or_does_not_fit_spoils_nothing(tmp_path, mode, kind):
    wide = pyvips.Image.black(1, 1, bands=3).icc_transform("p3", input_profile="srgb").get("icc-profile-data")
    grey = Image.new("RGB", (400, 400), STONE).convert(mode)
    data = encoded(grey, icc_profile=wide if kind == "p3" else wide[:200])
    assert first_tile(tmp_path, imported(tmp_path, data, "map_8x8")).getpixel((9, 9)) == pytest.approx(STONE, abs=4)


@pytest.mark.parametrize("text", [TEXT, json.dumps(DUNGEON)], ids=["text", "json"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_saved_as_unicode_is_told_to_be_utf8(text, encoding):
    with refused("not_utf8"):
        read_map(text.encode(encoding))


def test_a_windows_code_page_matters_only_inside_the_map():
    assert read_map(f"Пещера\n{TEXT}".encode("cp1251")).blueprint == read_map(TEXT.encode()).blueprint
    with refused("not_utf8"):
        read_map("######\n#….#\n######".encode("cp1252"))


def test_a_dungeon_scrawl_save_is_named_wherever_it_is_dropped(tmp_path):
    drawing = json.dumps({"version": 1, "state": {"document": {"nodes": {}}}, "data": {}})
    with zipfile.ZipFile(tmp_path / "cave.ds", "w") as save:
        save.writestr("map", drawing)
    with refused("dungeon_scrawl"):
        check_archive(tmp_path / "cave.ds")
    with refused("dungeon_scrawl"):
        imported(tmp_path, (tmp_path / "cave.ds").read_bytes())
    with refused("dungeon_scrawl"):
        read_map(drawing.encode())


@pytest.mark.parametrize("title", ["", "Cave\n~~~~~\n", "The cave\n~~~~~~~\n\n", "Cave\n====\n", "# Cave\n"])
@pytest.mark.parametrize(
    "legend", ["", "# wall\n. floor\n+ door\n~ water", "\nLegend\n~~~~~~\n# = rock, . = floor", "+ - дверь\n~: вода"]
)
def test_a_title_and_a_legend_are_skipped_and_counted(title, legend):
    reading = read_map((title + TEXT + legend).encode())
    assert reading.blueprint == read_map(TEXT.encode()).blueprint
    skipped = [reading.notices.get(notice, 0) for notice in (ImportNotice.TITLE_LINES, ImportNotice.LEGEND_LINES)]
    assert skipped == [len(list(filter(None, text.split("\n")))) for text in (title, legend)]


def test_a_river_under_a_title_is_a_row():
    assert len(read_map(b"Ford\n~~~~~~\n..~~..\n......").blueprint.difficult) == 8


@pytest.mark.parametrize("text", ["#####\n#...#\n#xyz#", "#####\n#...#\nnotes\n#####"])
def test_a_mistyped_row_is_not_taken_for_a_legend(text):
    with refused("bad_glyph"):
        read_map(text.encode())


@pytest.mark.parametrize(
    ("fields", "what"),
    [
        (json.loads(uvtt(4, 4, lights=[{"position": {"x": 1, "y": 1}, "range": 2}] * 2001)), "lights"),
        (DUNGEON | {"doors": DUNGEON["doors"] * 2001}, "doors"),
        (DUNGEON | {"notes": DUNGEON["notes"] * 2001}, "notes"),
        (DUNGEON | {"rects": DUNGEON["rects"] * 667}, "rooms and corridors"),
        (DONJON | {"rooms": [None] * 2001}, "rooms and corridors"),
    ],
)
def test_a_map_with_too_many_of_something_names_the_limit(fields, what):
    with pytest.raises(Refusal) as refusal:
        read_fields(fields)
    assert explain("en", refusal.value) == f"The map has 2001 {what}, and the limit is 2000."
