"""Cornerwise's own character file, which takes a character from one table to another."""

import json
from dataclasses import replace
from math import isfinite

from pydantic import TypeAdapter, ValidationError

from app.engine import limits
from app.engine.fields import tidy_name, tidy_text
from app.formats.characters.fields import JsonField
from app.formats.characters.notices import FileNotice
from app.formats.characters.refusals import BadCharacterFile
from app.formats.statblock import StatBlock
from app.formats.statblock.summary import Adjusted, Adjustment, Listing
from app.game.characters.portable import portable
from app.rules.catalogue import on_sheets
from app.rules.catalogue.money import CENTS, MOST_MONEY
from app.rules.editions import skills
from app.rules.house import House
from app.rules.sheet import Sheet, named
from app.rules.traits import ATTRIBUTES
from app.rules.words import Refusal

MARK = "cornerwise_character"
_VERSION = 1
_SHEET = TypeAdapter(Sheet)
_LONGEST_TEXT = {"notes": limits.NOTE_LENGTH, "note": limits.NOTE_LENGTH, "name": 2 * limits.NAME_LENGTH}
_LONGEST_LIST = {"purchases": 1_000, "points": 1_000}
_LARGEST = {"count": MOST_MONEY * CENTS, "kilograms": 10**6, "loaded": 9_999, "magazine": 9_999}


def write_character(name: str, sheet: Sheet, house: House) -> str:
    stored = _SHEET.dump_python(sheet, mode="json", exclude_defaults=True)
    fields = {MARK: _VERSION, "name": name, "edition": house.edition, "sheet": stored}
    return json.dumps(fields, ensure_ascii=False, indent=1)


def read_exported(export: JsonField, house: House) -> StatBlock:
    if export[MARK].required(1, 10**6) > _VERSION:
        raise Refusal(BadCharacterFile.NEWER_EXPORT)
    sheet = portable(_sheet_in(export["sheet"]))
    notices = []
    if export["edition"].text != house.edition:
        sheet, renamings = skills.in_edition(sheet, house.edition)
        notices = [Adjustment(FileNotice.OTHER_EDITION), *(Adjustment(Adjusted.SKILL, *one) for one in renamings)]
    sheet = on_sheets.in_edition(sheet, house.edition)
    listed = (
        *(Listing(one, one.is_played) for one in sheet.features),
        *(Listing(one, one.is_played, True) for one in sheet.powers),
        *(Listing(one, True, True) for one in sheet.gear if one.weapons or one.bonuses),
    )
    return StatBlock(export["name"].name, sheet, (), listed, tuple(notices))


def _sheet_in(stored: JsonField) -> Sheet:
    try:
        sheet = _SHEET.validate_python(stored.value)
    except ValidationError as error:
        raise stored[".".join(map(str, error.errors(include_input=False)[0]["loc"][:6]))].refusal() from None
    _check_sizes(JsonField(_SHEET.dump_python(sheet), stored.path), "")
    if not all(named(sheet.traits, name) for name in ATTRIBUTES):
        raise stored["traits"].refusal()
    for part in ("traits", "gear", "powers"):
        names = [one.name for one in getattr(sheet, part) if not getattr(one, "is_supply", False)]
        if len(set(names)) < len(names) or not all(name and name == tidy_name(name) for name in names):
            raise stored[part].refusal()
    return replace(sheet, notes=tidy_text(sheet.notes))


def _check_sizes(part: JsonField, name: str) -> None:
    """The types allow more than any table could have made."""
    match part.value:
        case dict() as fields:
            is_sound = True
            for key in fields:
                _check_sizes(part[key], key)
        case tuple() as listed:
            is_sound = len(listed) <= _LONGEST_LIST.get(name, limits.SHEET_ENTRIES)
            for place, one in enumerate(listed if is_sound else ()):
                _check_sizes(JsonField(one, f"{part.path}.{place}"), name)
        case str() as text:
            is_writable = "\0" not in text and text == text.encode(errors="replace").decode()
            is_sound = is_writable and len(text) <= _LONGEST_TEXT.get(name, 400)
        case int() | float() as number:
            is_sound = abs(number) <= _LARGEST.get(name, 999) and isfinite(number)
        case _:
            is_sound = True
    if not is_sound:
        raise part.refusal()
