"""Other people's real files."""

import json
from collections import Counter

import numpy as np
import pytest
import shapely

from app.formats.maps import read_map
from app.formats.summary import ImportNotice
from app.grid import masks
from app.grid.cells import UNIT, Cell, Square, rectangle
from app.grid.layout import Layout
from app.grid.rooms import reachable
from app.grid.sight import Sight
from app.grid.walls import Barrier, WallKind
from tests.playing import Game

UVTT = {
    "dd-litch-tomb.dd2vtt": (48, 27, 168, 5, 0, 2),
    "dd-gold-room.dd2vtt": (20, 10, 14, 0, 0, 0),
    "dd-azheim-meeting.dd2vtt": (8, 8, 0, 0, 0, 0),
    "dd-sampleMap.dd2vtt": (10, 10, 66, 1, 1, 2),
    "da-sample-map.dd2vtt": (21, 14, 37, 6, 13, 6),
    "converted-ballroom.uvtt": (33, 46, 90, 0, 0, 0),
}
DUNGEONS = {
    "watabou/upper_basilica_of_the_immortal_general.json": 262,
    "watabou/prison_of_raianai.json": 161,
    "watabou/chapel_of_the_storm_dragon.json": 110,
    "donjon/fantasy.json": 1942,
}


def sample(shared, name):
    return read_map((shared / "samples" / name).read_bytes())


def cells_of(blueprint):
    return set(rectangle(Cell(0, 0), Cell(blueprint.columns - 1, blueprint.rows - 1)))


@pytest.mark.parametrize("name", UVTT)
def test_a_universal_vtt_file_comes_in_whole(shared, name):
    reading = sample(shared, f"uvtt/{name}")
    blueprint, kinds = reading.blueprint, Counter(wall.kind for wall in reading.blueprint.walls)
    counts = (blueprint.columns, blueprint.rows, kinds["wall"], kinds["door"], kinds["window"], len(blueprint.lights))
    assert counts == UVTT[name]
    assert (reading.picture is None) == (ImportNotice.NO_PICTURE in reading.notices) == (not name.startswith("dd-"))


def test_a_cropped_maps_door_is_on_the_painted_door(shared):
    walls = sample(shared, "uvtt/dd-sampleMap.dd2vtt").blueprint.walls
    assert [wall.segment for wall in walls if wall.kind == "door"] == [(5 * UNIT, 1.5 * UNIT, 5 * UNIT, 2.5 * UNIT)]


def test_the_gm_says_what_the_open_portals_were(shared):
    game = Game(sample(shared, "uvtt/da-sample-map.dd2vtt").blueprint)
    game.gm.do("settle_portals", kind="door")
    assert Counter(door.open for door in game.gm.view.doors) == {False: 6, True: 13}


@pytest.mark.parametrize("name", UVTT)
def test_neither_sight_nor_a_step_leaks_out_of_a_closed_room(shared, name):
    """The rooms are worked out apart from the importer: from the file's own lines, thickened."""
    fields = json.loads((shared / "samples/uvtt" / name).read_bytes())
    blueprint, origin = sample(shared, f"uvtt/{name}").blueprint, fields["resolution"]["map_origin"]
    lines = [
        *fields["line_of_sight"],
        *fields.get("objects_line_of_sight", []),
        *(p["bounds"] for p in fields["portals"]),
    ]
    thick = shapely.MultiLineString(
        [[(p["x"] - origin["x"], p["y"] - origin["y"]) for p in line] for line in lines]
    ).buffer(0.04)
    rooms = shapely.get_parts(shapely.box(0, 0, blueprint.columns, blueprint.rows) - thick)
    layout = Layout(blueprint.columns, blueprint.rows, [Barrier(wall.segment) for wall in blueprint.walls])
    for room in rooms:
        inside = sorted(
            cell for cell in cells_of(blueprint) if shapely.contains_xy(room, cell.column + 0.5, cell.row + 0.5)
        )
        others = shapely.MultiPolygon([other for other in rooms if other is not room])
        shapely.prepare(others)
        if inside:
            assert not shapely.contains_xy(others, np.array(list(reachable(layout, inside[0]))) + 0.5).any()
        for chunk, bits in masks.union(
            Sight(layout, Square(cell)).ground for cell in inside[:: 1 + len(inside) // 40]
        ).items():
            xs, ys = (
                np.broadcast_to(axis / UNIT, (128, 128))[masks.unpack(bits)] for axis in masks.sample_places(chunk)
            )
            assert not shapely.contains_xy(others, xs, ys).any()


@pytest.mark.parametrize("name", ["dd-litch-tomb.dd2vtt", "dd-sampleMap.dd2vtt", "da-sample-map.dd2vtt"])
def test_every_open_doorway_can_be_walked_through(shared, name):
    blueprint = sample(shared, f"uvtt/{name}").blueprint
    for portal in (wall for wall in blueprint.walls if wall.kind != "wall"):
        barriers = [Barrier(wall.segment) for wall in blueprint.walls if wall is not portal]
        layout = Layout(
            blueprint.columns, blueprint.rows, [*barriers, Barrier(portal.segment, WallKind.DOOR, True, "door")]
        )
        shut = Layout(blueprint.columns, blueprint.rows, [*barriers, Barrier(portal.segment)])
        middle = portal.segment.middle.cell
        around = [
            cell for cell in rectangle(middle.shifted(-1, -1), middle.shifted(1, 1)) if layout.holds(Square(cell))
        ]
        assert any(reachable(layout, cell, within=1) > reachable(shut, cell, within=1) for cell in around), portal


@pytest.mark.parametrize("name", DUNGEONS)
def test_every_room_of_a_dungeon_is_reached_through_its_doors(shared, name):
    blueprint = sample(shared, name).blueprint
    floor = cells_of(blueprint) - blueprint.rock
    assert len(floor) == DUNGEONS[name]
    game = Game(blueprint)
    start = min(blueprint.rooms[0].cells)
    assert reachable(game.layout, start) < floor
    for door in game.gm.view.doors:
        game.gm.do("set_door", door=door.id, open=True)
    # The walls of the basilica's two round rooms cut off most of each corner cell.
    assert len(floor ^ reachable(game.layout, start)) == (8 if "basilica" in name else 0)


@pytest.mark.parametrize("name", ["prison_of_raianai", "upper_basilica_of_the_immortal_general"])
def test_no_watabou_secret_door_shows_as_an_alcove(shared, name):
    dungeon = json.loads((shared / "samples/watabou" / f"{name}.json").read_bytes())
    left, top = (min(rect[axis] for rect in dungeon["rects"]) - 1 for axis in "xy")
    secret_doors = [door for door in dungeon["doors"] if door["type"] == 6]
    assert secret_doors
    for door in secret_doors:
        cell = Cell(door["x"] - left, door["y"] - top)
        before_it = cell.shifted(-door["dir"]["x"], -door["dir"]["y"])
        anna = Game(sample(shared, f"watabou/{name}.json").blueprint).player("Anna", before_it.name)
        assert anna.knows(before_it.name)
        assert not anna.knows(cell.name)


def test_donjons_doors_and_rooms_are_all_there(shared):
    blueprint = sample(shared, "donjon/fantasy.json").blueprint
    assert (blueprint.columns, blueprint.rows, len(blueprint.rooms)) == (51, 65, 65)
    assert Counter(wall.kind for wall in blueprint.walls) == {"door": 127 - 14 - 8, "secret": 8}


@pytest.mark.parametrize("name", DUNGEONS)
def test_a_pin_and_a_room_share_a_number_only_if_the_pin_is_in_the_room(shared, name):
    blueprint = sample(shared, name).blueprint
    numbered = [note for note in blueprint.notes if note.title.isdigit()]
    assert numbered
    for note in numbered:
        for room in blueprint.rooms:
            assert (room.name == f"Room {note.title}") == (note.point.cell in room.cells)
