"""Character files: savaged.us exports, Foundry SWADE actors and packs, and Cornerwise's own."""

from app.engine import limits
from app.formats.characters.documents import FileKind, documents_in, kind_of
from app.formats.characters.exported import read_exported, write_character
from app.formats.characters.fields import JsonField
from app.formats.characters.foundry import ACTOR_TYPES, read_foundry
from app.formats.characters.matching import character_from
from app.formats.characters.outline import Outline
from app.formats.characters.refusals import BadCharacterFile
from app.formats.characters.savaged import read_savaged
from app.formats.pictures import is_picture
from app.formats.statblock import StatBlock
from app.rules.house import House
from app.rules.words import Refusal

__all__ = ["BadCharacterFile", "is_character_file", "read_character_file", "write_character"]

_MOST_ENTRIES = 12_000
"""In all of a file's characters. Matching is the slow part, so they are counted before it."""


def read_character_file(data: bytes, house: House) -> tuple[StatBlock, ...]:
    """One or more, for the edition that `house` gives. Blocks: call it from a worker thread."""
    if is_picture(data):
        raise Refusal(BadCharacterFile.MAP_AS_CHARACTER)
    documents = documents_in(data)
    # A pack may hold vehicles too. With nothing else in it, its first document says why it is refused.
    wanted = [each for one in documents if _is_readable(one) for each in (one, *one["alliedExtras"].entries())]
    if len(wanted) > limits.PASTED_BLOCKS:
        raise Refusal(BadCharacterFile.TOO_MANY_CHARACTERS, count=len(wanted), limit=limits.PASTED_BLOCKS)
    characters, entries = [], 0
    for document in wanted or documents[:1] or [JsonField(None)]:
        characters.append(character := _read(document, house))
        entries += character.entry_count if isinstance(character, Outline) else 0
        if entries > _MOST_ENTRIES:
            raise Refusal(BadCharacterFile.TOO_MUCH_IN_FILE)
    return tuple(character_from(one, house) if isinstance(one, Outline) else one for one in characters)


def is_character_file(data: bytes) -> bool:
    """Even one that will be refused, so that it is refused as a character and not as a map."""
    try:
        return any(kind_of(one.value).is_character for one in documents_in(data))
    except Refusal:
        return False


def _is_readable(document: JsonField) -> bool:
    kind = kind_of(document.value)
    return document["type"].keyword in ACTOR_TYPES if kind is FileKind.FOUNDRY else kind.is_character


def _read(document: JsonField, house: House) -> StatBlock | Outline:
    match kind_of(document.value):
        case FileKind.EXPORTED:
            return read_exported(document, house)
        case FileKind.SAVAGED:
            return read_savaged(document)
        case FileKind.FOUNDRY:
            return read_foundry(document)
        case FileKind.SAVAGED_SAVE:
            raise Refusal(BadCharacterFile.SAVAGED_SAVE)
        case FileKind.MAP:
            raise Refusal(BadCharacterFile.MAP_AS_CHARACTER)
    raise Refusal(BadCharacterFile.NOT_A_CHARACTER)
