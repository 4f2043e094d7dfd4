"""A whole table as one ZIP file: `manifest.json`, `changes.jsonl` and `pictures/`. It holds no keys."""

import codecs
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from app.engine import limits
from app.engine.codec import load_change
from app.engine.entities import Entity
from app.engine.refusals import Reason
from app.engine.state import FORMAT_VERSION, Change, State
from app.engine.upgrades import upgraded
from app.game.board.blueprint import check_size
from app.game.board.entities import TILE_CELLS, Prop, Scene, Token
from app.game.characters.entities import Character
from app.game.table.entities import Backdrop, Handout
from app.game.upgrades import UPGRADES
from app.game.validation import check_entity, check_state
from app.rules.words import Refusal

_PICTURE = re.compile(r"pictures/([\w-]{1,120})")
_ENCRYPTED = 0x1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError, ValueError)
_CONTENT_ERRORS = (LookupError, ValueError, TypeError)


class _Manifest(BaseModel):
    format: Literal["cornerwise"]
    version: int


class ChangeLabel(NamedTuple):
    seat: str
    command_id: str | None


class ArchiveContents(NamedTuple):
    entities: list[Entity]
    labels: list[ChangeLabel]
    """One for each line of `changes`."""


def is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def is_dungeon_scrawl(path: Path) -> bool:
    """Its saves are ZIP files too, with the drawing in an entry called `map`."""
    try:
        with zipfile.ZipFile(path) as archive:
            return "map" in archive.namelist()
    except _ZIP_ERRORS:
        return False


def write_archive(path: Path, changes: Iterable[bytes], pictures: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", _Manifest(format="cornerwise", version=FORMAT_VERSION).model_dump_json())
        with archive.open("changes.jsonl", "w", force_zip64=True) as lines:
            for change in changes:
                lines.write(change + b"\n")
        for name, data in pictures:
            archive.writestr(f"pictures/{name}", data, zipfile.ZIP_STORED)


def check_archive(path: Path) -> ArchiveContents:
    """Replays the whole history, so that nothing is stored from an archive that wouldn't open."""
    if is_dungeon_scrawl(path):
        raise Refusal(Reason.DUNGEON_SCRAWL)
    try:
        with zipfile.ZipFile(path) as archive:
            _check_packing(archive)
        stored = {name for name, _ in pictures_in(path)}
        state, labels = State(), []
        for line in changes_in(path):
            change, state = _replayed(line, state)
            labels.append(ChangeLabel(change.seat, change.command_id))
    except _ZIP_ERRORS:
        raise Refusal(Reason.BROKEN_ARCHIVE) from None
    if not labels:
        raise Refusal(Reason.BROKEN_HISTORY, number=1)
    if missing := next((name for name in _pictures_named(state) if name not in stored), None):
        raise Refusal(Reason.INCOMPLETE_ARCHIVE, name=f"pictures/{missing[:120]}")
    try:
        check_state(state, stored)
    except (Refusal, *_CONTENT_ERRORS):
        raise Refusal(Reason.BROKEN_TABLE) from None
    return ArchiveContents(list(state.entities()), labels)


def _check_packing(archive: zipfile.ZipFile) -> None:
    entries, root = archive.infolist(), _root(archive)
    if sum(entry.file_size for entry in entries) > limits.ARCHIVE_EXPANDED_MB << 20:
        raise Refusal(Reason.TOO_BIG, limit=limits.ARCHIVE_EXPANDED_MB)
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise Refusal(Reason.LOCKED_ARCHIVE)
    with archive.open(f"{root}manifest.json") as file:
        text = file.read(4096)
    try:
        manifest = _Manifest.model_validate(json.loads(text))
    except (ValueError, RecursionError):
        raise Refusal(Reason.FOREIGN_ARCHIVE) from None
    if manifest.version > FORMAT_VERSION:
        raise Refusal(Reason.NEWER_ARCHIVE)
    if f"{root}changes.jsonl" not in archive.namelist():
        raise Refusal(Reason.INCOMPLETE_ARCHIVE, name="changes.jsonl")


def _root(archive: zipfile.ZipFile) -> str:
    """Some browsers unpack a download, and packing it again puts everything in a folder."""
    for name in sorted(archive.namelist(), key=len):
        if name.rpartition("/")[2] == "manifest.json":
            return name.removesuffix("manifest.json")
    if "changes.jsonl" in archive.namelist():
        raise Refusal(Reason.INCOMPLETE_ARCHIVE, name="manifest.json")
    raise Refusal(Reason.FOREIGN_ARCHIVE)


def _replayed(line: bytes, state: State) -> tuple[Change, State]:
    broken = Refusal(Reason.BROKEN_HISTORY, number=state.number + 1)
    try:
        change = load_change(line)
        if change.number != state.number + 1 or not all(any(edit) for edit in change.edits):
            raise broken
        for edit in change.edits:
            for entity in filter(None, edit):
                check_entity(entity)
        return change, state.after(change)
    except _CONTENT_ERRORS:
        raise broken from None


def _pictures_named(state: State) -> Iterator[str]:
    for art in filter(None, (scene.art for scene in state.every(Scene))):
        check_size(art.columns, art.rows)
        yield art.original
        tiles = product(range(ceil(art.columns / TILE_CELLS)), range(ceil(art.rows / TILE_CELLS)))
        yield from (art.tile_name(x, y) for x, y in tiles)
    yield from (prop.picture for prop in state.every(Prop))
    yield from (token.art for token in state.every(Token) if token.art)
    yield from (one.look.art for one in state.every(Character) if one.look.art)
    yield from (handout.picture for handout in state.every(Handout) if handout.picture)
    yield from (backdrop.picture for backdrop in state.every(Backdrop) if backdrop.picture)


def changes_in(path: Path) -> Iterator[bytes]:
    """In today's format."""
    return upgraded(_lines_in(path), UPGRADES)


def _lines_in(path: Path) -> Iterator[bytes]:
    with zipfile.ZipFile(path) as archive, archive.open(f"{_root(archive)}changes.jsonl") as lines:
        for line in iter(partial(lines.readline, limits.CHANGE_MB << 20), b""):
            if len(line) >= limits.CHANGE_MB << 20:
                raise Refusal(Reason.TOO_BIG, limit=limits.CHANGE_MB)
            if change := line.removeprefix(codecs.BOM_UTF8).strip():
                yield change


def pictures_in(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        root = _root(archive)
        for entry in archive.infolist():
            if entry.filename.startswith(root) and (match := _PICTURE.fullmatch(entry.filename, len(root))):
                if entry.file_size > limits.MAP_MB << 20:
                    raise Refusal(Reason.TOO_BIG, limit=limits.MAP_MB)
                yield match[1], archive.read(entry)
