"""Any map file, recognised by its content. These functions run in a worker process."""

import codecs
import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from pydantic import JsonValue, ValidationError

from app.engine import limits
from app.engine.draft import random_id
from app.engine.fields import tidy_name, tidy_text
from app.engine.refusals import Reason
from app.formats.archive import is_archive, is_dungeon_scrawl
from app.formats.characters import BadCharacterFile
from app.formats.characters.documents import kind_of
from app.formats.donjon import Donjon
from app.formats.foundry_scene import BadFoundryScene, FoundryScene
from app.formats.gridfinder import guess_grid
from app.formats.pictures import art_in_frame, cut_tiles, is_picture
from app.formats.summary import ImportNotice, ParsedMap
from app.formats.textmap import read_text_map
from app.formats.uvtt import UniversalVtt
from app.formats.watabou import OnePageDungeon
from app.game.board.blueprint import Blueprint, NotePlan, RoomPlan, check_walls
from app.rules.words import Refusal
from app.vision.load import check_crowding

_BY_FIELD: dict[str, type[UniversalVtt | OnePageDungeon | Donjon | FoundryScene]] = {
    "resolution": UniversalVtt,
    "line_of_sight": UniversalVtt,
    "rects": OnePageDungeon,
    "cell_bit": Donjon,
    "walls": FoundryScene,
    "gridType": FoundryScene,
    "tokenVision": FoundryScene,
}
_TOO_MANY = {
    "lights": Reason.TOO_MANY_LIGHTS,
    "rects": Reason.TOO_MANY_ROOMS,
    "rooms": Reason.TOO_MANY_ROOMS,
    "doors": Reason.TOO_MANY_DOORS,
    "notes": Reason.TOO_MANY_NOTES,
}
_LONGEST_TEXT_MAP = 1 << 20
# What Notepad calls Unicode: a byte order mark, or else a zero byte beside each sign.
_UTF16_START = re.compile(rb"\xff\xfe|\xfe\xff|\0?(?:[\t-~]\0){4}")
_FENCE = re.compile(rb"\s*```\w*")
_PACKED_SCENES = re.compile(rb'\}\r?\n\{"[^\n]{0,20000}?"tokenVision"')
# Comments aren't JSON, but a file that starts with them is meant to be, and is told where it went wrong.
_JSON_START = re.compile(rb"(?:\s*+(?://[^\r\n]*+|(?>/\*.*?\*/)))*\s*\{", re.DOTALL)


def import_map(
    path: Path, file_name: str, room_word: str, out: Path, report: Callable[[float], None], picture: Path | None = None
) -> ParsedMap:
    """Leaves the pictures to be stored in `out`, each under its name. `picture` came beside the map."""
    if is_archive(path):
        raise Refusal(Reason.DUNGEON_SCRAWL if is_dungeon_scrawl(path) else Reason.ARCHIVE_AS_SCENE)
    data = path.read_bytes()
    if is_picture(data):
        del data
        original = path.rename(out / random_id())
        grid, notice = guess_grid(original, file_name)
        art = cut_tiles(original, grid, out, original=original.name, report=report)
        return ParsedMap(Blueprint(art.columns, art.rows, art=art), {notice: 1, ImportNotice.NO_WALLS: 1})
    reading = read_map(data, room_word)
    del data
    blueprint = reading.blueprint
    if picture and (reading.picture or not blueprint.picture_frame):
        reading.notices[ImportNotice.PICTURE_UNUSED] = 1
    if reading.picture:
        picture = out.with_name("embedded")
        picture.write_bytes(reading.picture)
        reading.picture = None
    if picture and (frame := blueprint.picture_frame):
        blueprint.art = art_in_frame(picture, frame, (blueprint.columns, blueprint.rows), out, report)
        blueprint.picture_frame = None
        reading.notices.pop(ImportNotice.NO_PICTURE, None)
    return reading


def read_map(data: bytes, room_word: str = "Room") -> ParsedMap:
    data = _unfenced(data.removeprefix(codecs.BOM_UTF8))
    if not data or data.isspace():
        raise Refusal(Reason.EMPTY_FILE)
    if _UTF16_START.match(data):
        raise Refusal(Reason.NOT_UTF8)
    if _JSON_START.match(data):
        # Parsed, each value takes twenty times its bytes.
        if data.count(b",") > limits.MAP_VALUES:
            raise Refusal(Reason.TOO_MANY_VALUES, limit=limits.MAP_VALUES)
        reading = _read_json(data, room_word)
    elif len(data) > _LONGEST_TEXT_MAP or b"\0" in data:
        raise Refusal(Reason.UNKNOWN_FORMAT)
    else:
        reading = read_text_map(data.decode(errors="replace"))
    blueprint = reading.blueprint
    check_walls(wall.segment for wall in blueprint.walls)
    check_crowding(wall.segment for wall in blueprint.walls)
    blueprint.title = _name(blueprint.title)
    blueprint.rooms = [RoomPlan(_name(name), cells) for name, cells in blueprint.rooms]
    blueprint.notes = [
        NotePlan(point, _name(title), tidy_text(_composed(text, limits.NOTE_LENGTH)))
        for point, title, text in blueprint.notes[: limits.THINGS]
    ]
    reading.notices = {notice: count for notice, count in reading.notices.items() if count}
    return reading


def _unfenced(data: bytes) -> bytes:
    """A map copied from a chat comes in a code fence. Its lines keep their numbers."""
    fence = _FENCE.match(data)
    return data.replace(fence[0].lstrip(), b"", 1).rstrip().removesuffix(b"```") if fence else data


def _composed(text: str, length: int) -> str:
    """macOS may store “й” as two characters."""
    return unicodedata.normalize("NFC", text[: 4 * length])[:length]


def _name(text: str) -> str:
    return tidy_name(_composed(text, limits.NAME_LENGTH))


def _without_nulls(fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
    return {name: value for name, value in fields.items() if value is not None}


def _read_json(data: bytes, room_word: str) -> ParsedMap:
    try:
        fields = json.loads(data, object_hook=_without_nulls)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and _PACKED_SCENES.search(data):
            raise Refusal(BadFoundryScene.PACKED_SCENE) from None
        raise Refusal(Reason.BROKEN_JSON, line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError:
        raise Refusal(Reason.NOT_UTF8) from None
    except (ValueError, RecursionError):
        # Numbers of thousands of digits, or brackets thousands deep.
        raise Refusal(Reason.UNKNOWN_FORMAT) from None
    model = next((model for field, model in _BY_FIELD.items() if field in fields), None)
    if kind_of(fields).is_character:
        raise Refusal(BadCharacterFile.CHARACTER_AS_MAP)
    if model is None:
        is_scrawl = isinstance(state := fields.get("state"), dict) and "document" in state
        raise Refusal(Reason.DUNGEON_SCRAWL if is_scrawl else Reason.UNKNOWN_FORMAT)
    try:
        return model.model_validate(fields).read(room_word)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        if first["type"] == "too_long" and (field := str(first["loc"][0])) in _TOO_MANY:
            raise Refusal(_TOO_MANY[field], count=len(fields[field]), limit=first["ctx"]["max_length"]) from None
        reason = Reason.INCOMPLETE_MAP if first["type"] in ("missing", "too_short") else Reason.BROKEN_MAP
        raise Refusal(reason, path=".".join(map(str, first["loc"][:6]))[:120]) from None
