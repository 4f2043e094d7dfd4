"""Any map file, recognised by its content. These functions run in a worker process."""

import codecs
import json
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from app.formats.donjon import Donjon
from app.formats.gridfinder import guess_grid
from app.formats.pictures import PictureGrid, cut_tiles, is_picture, opened
from app.formats.summary import Notice, Reading
from app.formats.textmap import read_text_map
from app.formats.uvtt import UniversalVtt
from app.formats.watabou import OnePageDungeon
from app.table import limits
from app.table.blueprint import Blueprint, NotePlan, check_walls
from app.table.commands.fields import tidy_name, tidy_text
from app.table.draft import random_id
from app.table.refusals import Reason, Refusal

_BY_FIELD: dict[str, type[UniversalVtt | OnePageDungeon | Donjon]] = {
    "resolution": UniversalVtt,
    "line_of_sight": UniversalVtt,
    "rects": OnePageDungeon,
    "cell_bit": Donjon,
}
_LONGEST_TEXT_MAP = 1 << 20


def import_map(path: Path, file_name: str, room_word: str, out: Path, report: Callable[[float], None]) -> Reading:
    """Leaves the pictures to be stored in `out`, each under its name."""
    original = out / random_id()
    data = path.read_bytes()
    if is_picture(data):
        del data
        path.rename(original)
        grid, notice = guess_grid(original, file_name)
        art = cut_tiles(original, grid, out, original=original.name, report=report)
        return Reading(Blueprint(art.columns, art.rows, art=art), {notice: 1, Notice.NO_WALLS: 1})
    reading = read_map(data, room_word)
    del data
    if picture := reading.picture:
        original.write_bytes(picture.data)
        with opened(original) as image:
            grid = PictureGrid(image.width / picture.columns)
        reading.picture = picture = None
        size = reading.blueprint.columns, reading.blueprint.rows
        reading.blueprint.art = cut_tiles(original, grid, out, original=original.name, size=size, report=report)
    return reading


def read_map(data: bytes, room_word: str = "Room") -> Reading:
    if not data[:4096].removeprefix(codecs.BOM_UTF8).strip() and len(data) <= 4096:
        raise Refusal(Reason.EMPTY_FILE)
    if data[:4096].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        reading = _read_json(data, room_word)
    elif len(data) > _LONGEST_TEXT_MAP or b"\0" in data:
        raise Refusal(Reason.UNKNOWN_FORMAT)
    else:
        reading = read_text_map(data.decode("utf-8-sig", errors="replace"))
    blueprint = reading.blueprint
    check_walls(wall.segment for wall in blueprint.walls)
    blueprint.title = tidy_name(blueprint.title[: limits.NAME_LENGTH])
    blueprint.notes = [
        NotePlan(point, tidy_name(title[: limits.NAME_LENGTH]), tidy_text(text[: limits.NOTE_LENGTH]))
        for point, title, text in blueprint.notes[: limits.THINGS]
    ]
    reading.notices = {notice: count for notice, count in reading.notices.items() if count}
    return reading


def _read_json(data: bytes, room_word: str) -> Reading:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal(Reason.BROKEN_JSON, problem=str(error)[:120]) from None
    model = next((model for field, model in _BY_FIELD.items() if field in fields), None)
    if model is None:
        raise Refusal(Reason.UNKNOWN_FORMAT)
    try:
        return model.model_validate(fields).read(room_word)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise Refusal(Reason.BROKEN_MAP, field=".".join(map(str, first["loc"][:6])), problem=first["msg"]) from None
