"""The JSON documents in a file, and which program wrote each."""

import json
import re
from enum import Enum, auto

from app.engine import limits
from app.engine.refusals import Reason
from app.formats.characters.exported import MARK
from app.formats.characters.fields import JsonField
from app.formats.characters.refusals import BadCharacterFile
from app.rules.words import Refusal

_MOST_VALUES = 500_000
"""Parsed, each takes twenty times its bytes."""
_SPACE = re.compile(r"\s*")
_FENCE = re.compile(r"\A\s*```\w*")
_FOLDER = "#[CF_tempEntity]"
_MAP_FIELDS = {"resolution", "line_of_sight", "rects", "cell_bit", "walls"}


class FileKind(Enum):
    EXPORTED = auto()
    SAVAGED = auto()
    SAVAGED_SAVE = auto()
    FOUNDRY = auto()
    MAP = auto()
    UNKNOWN = auto()

    @property
    def is_character(self) -> bool:
        return self not in (FileKind.MAP, FileKind.UNKNOWN)


def kind_of(document: object) -> FileKind:
    fields = set(document) if isinstance(document, dict) else set()
    kinds = {
        FileKind.EXPORTED: MARK in fields,
        FileKind.SAVAGED: {"paceTotal", "attributes"} <= fields,
        FileKind.SAVAGED_SAVE: "attribute_assignments" in fields,
        FileKind.MAP: bool(fields & _MAP_FIELDS),
        FileKind.FOUNDRY: {"name", "type"} <= fields and bool(fields & {"system", "data"}),
    }
    return next((kind for kind, fits in kinds.items() if fits), FileKind.UNKNOWN)


def documents_in(data: bytes) -> list[JsonField]:
    """One object, a list of them, or a Foundry pack with one on each line."""
    if len(data) > limits.CHARACTER_MB << 20:
        raise Refusal(Reason.TOO_BIG, limit=limits.CHARACTER_MB)
    text = _text_of(data)
    if text.count(",") + text.count("{") + text.count("[") > _MOST_VALUES:
        raise Refusal(BadCharacterFile.TOO_MUCH_IN_FILE)
    # In a pack, the last line for an id wins.
    latest: dict[object, JsonField] = {}
    for place, document in enumerate(map(JsonField, _values_in(text))):
        latest[document["_id"].text or place] = document
    return [one for one in latest.values() if not one["$$deleted"].is_true and one["name"].value != _FOLDER]


def _text_of(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    rough = _FENCE.sub("", data[:4096].decode(encoding, errors="replace")).lstrip()
    if not rough and not data.strip():
        raise Refusal(Reason.EMPTY_FILE)
    if not rough.startswith(("{", "[")):
        raise Refusal(BadCharacterFile.NOT_A_CHARACTER)
    try:
        # What was copied from a chat comes in a code fence.
        return _FENCE.sub("", data.decode(encoding)).rstrip().removesuffix("```")
    except UnicodeDecodeError:
        raise Refusal(Reason.NOT_UTF8) from None


def _values_in(text: str) -> list[object]:
    decoder, end = json.JSONDecoder(), 0
    values: list[object] = []
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            values += value if isinstance(value, list) else [value]
            if len(values) > _MOST_VALUES // 100:
                raise Refusal(BadCharacterFile.TOO_MUCH_IN_FILE)
    except json.JSONDecodeError as error:
        raise Refusal(Reason.BROKEN_JSON, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        # Numbers of thousands of digits, or brackets thousands deep.
        raise Refusal(BadCharacterFile.NOT_A_CHARACTER) from None
    return values
