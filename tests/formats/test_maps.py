import json
import unicodedata

import pytest
from PIL import Image

from app.formats.gridfinder import guess_grid
from app.formats.maps import read_map
from app.formats.summary import ImportNotice
from app.game.board.scenes import ImportScene
from app.grid.cells import UNIT, Cell, parse_cell
from app.grid.rooms import reachable
from app.render.environment import explain
from app.rules.words import Refusal
from app.views.board.stairs import stairs_card
from tests.formats.drawn import encoded, squared_paper, uvtt
from tests.playing import Game, refused

TEXT = "#######\n#..+..#\n#..#~.#\n#######\n"
DUNGEON = {
    "title": "Подвал",
    "rects": [{"x": -3, "y": -1, "w": 3, "h": 3}, {"x": 0, "y": 0, "w": 1, "h": 1}, {"x": 1, "y": 0, "w": 3, "h": 1}],
    "doors": [{"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 6}],
    "notes": [{"text": "Ключ", "ref": "1", "pos": {"x": -1.5, "y": 0.5}}],
}
DONJON = {
    "cell_bit": {"room": 2, "corridor": 4, "room_id": 65472, "locked": 262144},
    "cells": [[0] * 6, [0, 4, 4 + 262144, 66, 66, 0], [0, 0, 0, 66, 66, 0], [0] * 6],
    "rooms": [
        None,
        {"id": 1, "contents": {"summary": "Rats"}, "doors": {"west": [{"row": 0, "col": 1, "desc": "Iron"}]}},
    ],
    "settings": {"bleed": 1},
}
RESAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "code fence": lambda text: f"\n```text\n{text}\n```\n",
    "spaces": lambda text: "  " + text.replace("\n", " \n  "),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.parametrize(
    "text", [TEXT, json.dumps(DUNGEON, indent=1, ensure_ascii=False), json.dumps(DONJON, indent=1)]
)
def test_a_resaved_file_gives_the_same_map(text, resave):
    assert read_map(resave(text).encode()).blueprint == read_map(text.encode()).blueprint


def test_a_text_map_has_rock_doors_and_difficult_ground_and_may_have_a_title():
    blueprint = read_map(("Карта № 1.\n" + TEXT.replace("\n", "\u00a0\n")).encode()).blueprint
    assert (blueprint.columns, blueprint.rows, len(blueprint.rock)) == (7, 4, 19)
    assert blueprint.difficult == {parse_cell("E2")}
    assert [wall.kind for wall in blueprint.walls] == ["door"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"\xef\xbb\xbf \n", "empty_file"),
        (b"Dear GM, here is my map", "unknown_format"),
        (b"GIF89a\0\0", "unknown_format"),
        (b'{"hello": 1}', "unknown_format"),
        (b"###\n#x#\n###", "bad_glyph"),
        (b"###\n###", "no_floor"),
        (b"." * 401, "map_too_big"),
        (uvtt(4, 4)[:-9], "broken_json"),
        (b'{"a":' * 100_000, "unknown_format"),
        (uvtt(4, 4, [[(0, 0), (float("nan"), 1)]]), "broken_map"),
        (uvtt(4, 4, [[(0, 0), (float("inf"), 1)]]), "broken_map"),
        (uvtt(0, 4), "map_too_big"),
        (uvtt(5000, 4), "map_too_big"),
        (uvtt(4, 4, [[(-9000, 0), (9000, 1)]] * 6), "too_many_walls"),
        (uvtt(4, 4).replace(b'"image": ""', b'"image": "' + b"QUJD" * 500 + b'"'), "broken_picture"),
        (json.dumps({"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 2}]}).encode(), "map_too_big"),
        (json.dumps({"rects": [{"x": 0, "y": 0, "w": 390, "h": 390}] * 2000}).encode(), "broken_map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(data, code):
    with refused(code):
        read_map(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"rects": [],\n}', "not valid JSON, or was cut short: see line 2, column 1"),
        (b'```json\n{"rects": [],\n}\n```', "see line 3, column 1"),
        (b'// My map\n/* old */ {"rects": []}', "see line 1, column 1"),
        (json.dumps(DUNGEON, ensure_ascii=False).encode("cp1251"), "not in UTF-8"),
        (b'{"rects": [{"x": 0, "y": 0, "w": null, "h": 1}]}', "“rects.0.w” is missing"),
        (b'{"rects": [{"x": 0, "y": 0, "w": "n/a", "h": 1}]}', "“rects.0.w” is of the wrong kind"),
        (b"###\n#.#\t#\n###", "Line 2, column 4: “U+0009”"),
        (b"Cave\n\n  #####\n  #.  #\n  #####", "Line 4, column 5: a space inside the walls"),
        (b"####\n#  +\n####", "Line 2, column 3: a space inside the walls"),
        (b"# # # #\n# . . #\n# # # #", "Line 2, column 4: a space inside the walls"),
    ],
)
def test_a_refusal_says_where_the_fault_is(data, cause):
    with pytest.raises(Refusal) as refusal:
        read_map(data)
    assert cause in explain("en", refusal.value)


@pytest.mark.parametrize(
    "rows",
    [
        ["  ###", "###.#", "#...#", "#####"],
        ["###   ###", "#.#   #.#", "#.##+##.#", "#.......#", "#########"],
        ["#########", "#.......#", "#.#####.#", "#.#   #.#", "#.#####.#", "#.......#", "#########"],
        ["  ..", "....", " ~"],
    ],
    ids=["indented", "between wings", "courtyard", "no walls"],
)
def test_spaces_outside_the_walls_are_rock(rows):
    text = "\n".join(rows)
    assert read_map(text.encode()).blueprint == read_map(text.replace(" ", "#").encode()).blueprint


def read_fields(fields):
    return read_map(json.dumps(fields).encode()).blueprint


def test_three_points_that_an_editor_joined_are_three_cells():
    assert read_map("######\n#….#\n######".encode()).blueprint == read_map(b"######\n#....#\n######").blueprint


def test_spaces_around_a_donjon_text_are_dropped():
    spaced = json.dumps(DONJON).replace("Rats", " Rats ").replace("Iron", " Iron ")
    assert [note.text for note in read_map(spaced.encode()).blueprint.notes] == ["Rats\n\n- C1: Iron"]


def test_a_null_field_counts_as_left_out():
    blueprint = read_fields(DUNGEON | {"title": None, "story": None, "water": None, "doors": None})
    assert (blueprint.title, blueprint.walls, len(blueprint.rooms)) == ("", [], 1)


def test_letters_stored_in_two_parts_are_joined():
    apart = unicodedata.normalize("NFD", "Тайный ход")
    blueprint = read_fields(DUNGEON | {"title": apart, "story": apart})
    assert (blueprint.title, *blueprint.notes[-1][1:]) == ("Тайный ход",) * 3


def test_the_order_of_a_files_keys_changes_no_note():
    doors = {"west": [{"row": 0, "col": 1, "desc": "Iron"}], "east": [{"row": 0, "col": 4, "desc": "Oak"}]}
    room = {"id": 1, "contents": {"detail": {"trap": "Pit", "monster": "Rats"}}, "doors": doors}
    features = {key: {"key": key, "marks": [{"row": 1, "col": 1}]} for key in "ba"}
    fields = DONJON | {"rooms": [None, room], "corridor_features": features}
    assert read_fields(fields) == read_map(json.dumps(fields, sort_keys=True).encode()).blueprint


def test_a_one_page_dungeons_rooms_have_the_numbers_of_their_pins():
    rooms = [{"x": x, "y": 0, "w": 2, "h": 2} for x in (0, 3, 6, 9)]
    corridor = {"x": 0, "y": 2, "w": 11, "h": 1}
    pins = {"1": (7, 1), "2": (5.5, 2.5), "3": (4, 1), "4": (3.5, 0.5), "": (10, 1)}
    notes = [{"text": "Dust", "ref": ref, "pos": {"x": x, "y": y}} for ref, (x, y) in pins.items()]
    blueprint = read_fields({"rects": [*rooms, corridor], "notes": notes})
    assert [room.name for room in blueprint.rooms] == ["Room 5", "Room 3, 4", "Room 1", "Room 6"]


def test_a_dungeons_ways_up_and_down_are_kept_and_offered_for_linking():
    doors = [{"x": x, "y": 0, "type": kind} for x, kind in ((0, 3), (2, 9), (4, 8), (6, 9), (40, 8))]
    watabou = read_fields({"rects": [{"x": 0, "y": 0, "w": 7, "h": 1}], "doors": doors})
    assert [(cell.name, up) for cell, up in watabou.stairs] == [("B1", True), ("F1", False), ("H1", False)]
    donjon = read_fields(DONJON | {"stairs": [{"row": 0, "col": 0, "key": "up"}]})
    assert [(cell.name, up) for cell, up in donjon.stairs] == [("B1", True)]

    game = Game(donjon)
    game.gm.run(ImportScene(name="Above", blueprint=watabou))
    shown = game.gm.view.stairs
    assert all(one.needs_link for one in shown)
    [offer] = stairs_card(game.state, shown, shown[1].id).offers
    game.gm.do("link_stairs", stairs=shown[1].id, scene=offer.scene, cell=offer.cell.name)
    assert [one.leads_to for one in game.gm.view.stairs] == [None, offer, None]


def test_a_fractional_size_rounds_up():
    blueprint = read_map(uvtt(10.2, 7.00001)).blueprint
    assert (blueprint.columns, blueprint.rows) == (11, 7)


def test_hairline_gaps_are_closed_so_that_nothing_is_seen_through_them():
    walls = [[(0.03, 4.3), (3, 4.41)], [(4.02, 4.46), (7.96, 4.6)], [(8, 0), (8.03, 9)]]
    game = Game(read_map(uvtt(12, 9, walls, [[(3.03, 4.42), (4, 4.45)]])).blueprint)
    for column in "ABCDEFGH":
        anna = game.player("Anna", f"{column}3")
    assert not any(anna.knows(f"{column}{row}") for column in "ABCDEFGHIJKL" for row in range(5, 9))


def test_a_one_page_dungeon_gets_rooms_notes_and_doors_on_the_rooms_side():
    blueprint = read_map(json.dumps(DUNGEON).encode(), "Комната").blueprint
    assert (blueprint.title, blueprint.columns, blueprint.rows) == ("Подвал", 9, 5)
    assert [(wall.kind, wall.segment) for wall in blueprint.walls] == [
        ("secret", (4 * UNIT, 2 * UNIT, 4 * UNIT, 3 * UNIT))
    ]
    assert [(room.name, len(room.cells)) for room in blueprint.rooms] == [("Комната 1", 9)]
    assert [(note.point.cell.name, note.text) for note in blueprint.notes] == [("C2", "Ключ")]
    game = Game(blueprint)
    assert game.gm.view.regions[0].on_sight
    assert game.player("Anna", "C2").view.pins == ()


def test_a_donjon_dungeon_gets_locked_doors_and_adds_its_bleed():
    blueprint = read_map(json.dumps(DONJON).encode()).blueprint
    assert [(wall.locked, wall.segment.x1) for wall in blueprint.walls] == [(True, 3 * UNIT)]
    assert blueprint.notes[0].text == "Rats\n\n- C1: Iron"
    game = Game(blueprint)
    game.gm.do("set_door", door=game.gm.view.doors[0].id, open=True)
    assert Cell(4, 2) in reachable(game.layout, Cell(1, 1))


@pytest.mark.parametrize(
    ("name", "cell"), [("Crypt [20x15].png", 40), ("склеп 15х20.jpg", 40), ("crypt_800x600_50ppi.png", 50)]
)
def test_a_pictures_grid_is_taken_from_its_name(tmp_path, name, cell):
    (tmp_path / "map").write_bytes(encoded(Image.new("RGB", (800, 600))))
    assert guess_grid(tmp_path / "map", name) == ((cell, 0, 0), ImportNotice.GRID_FROM_NAME)


@pytest.mark.parametrize(("cell", "kind"), [(70, "PNG"), (37.5, "JPEG"), (141.3, "WEBP")])
def test_a_pictures_grid_is_found_from_its_lines(tmp_path, cell, kind):
    (tmp_path / "map").write_bytes(encoded(squared_paper(16, 11, cell, (13, 21)), kind))
    grid, notice = guess_grid(tmp_path / "map", "map")
    assert notice is ImportNotice.GRID_FROM_LINES
    assert grid.cell == pytest.approx(cell, abs=0.15)
    assert (grid.x, grid.y) == pytest.approx((14, 22), abs=2)


def test_a_picture_with_no_grid_says_so(tmp_path):
    (tmp_path / "map").write_bytes(encoded(Image.effect_noise((900, 700), 30)))
    assert guess_grid(tmp_path / "map", "photo.png")[1] is ImportNotice.GRID_UNKNOWN
