"""A whole table as one ZIP file: `manifest.json`, `changes.jsonl` and `pictures/`. It holds no keys."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from app.table import limits
from app.table.codec import load_change
from app.table.entities import Entity
from app.table.integrity import check_entity, check_state
from app.table.refusals import Reason, Refusal
from app.table.state import FORMAT_VERSION, Change, State

_PICTURE = re.compile(r"pictures/([\w-]{1,120})")
_LONGEST_CHANGE = 64 << 20


class _Manifest(BaseModel):
    format: Literal["cornerwise"]
    version: int


class ChangeLabel(NamedTuple):
    seat: str
    command_id: str | None


class Contents(NamedTuple):
    entities: list[Entity]
    labels: list[ChangeLabel]
    """One for each line of `changes`."""


def is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def write_archive(path: Path, changes: Iterable[bytes], pictures: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", _Manifest(format="cornerwise", version=FORMAT_VERSION).model_dump_json())
        with archive.open("changes.jsonl", "w", force_zip64=True) as lines:
            for change in changes:
                lines.write(change + b"\n")
        for name, data in pictures:
            archive.writestr(f"pictures/{name}", data, zipfile.ZIP_STORED)


def check_archive(path: Path) -> Contents:
    """Replays the whole history, so that nothing is stored from an archive that wouldn't open."""
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = [entry.file_size for entry in archive.infolist()]
            if sum(sizes) > limits.ARCHIVE_EXPANDED_MB << 20:
                raise Refusal(Reason.TOO_BIG, limit=limits.ARCHIVE_EXPANDED_MB)
            with archive.open("manifest.json") as manifest:
                if _Manifest.model_validate(json.loads(manifest.read(4096))).version > FORMAT_VERSION:
                    raise Refusal(Reason.NEWER_ARCHIVE)
        stored = {name for name, _ in pictures_in(path)}
        state, labels = State(), []
        for line in changes_in(path):
            change = load_change(line)
            _check_change(change, state)
            state = state.after(change)
            labels.append(ChangeLabel(change.seat, change.command_id))
        check_state(state, stored)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError, TypeError) as error:
        raise Refusal(Reason.BROKEN_ARCHIVE, problem=str(error).splitlines()[0][:120] if str(error) else "") from None
    return Contents(list(state.entities()), labels)


def _check_change(change: Change, state: State) -> None:
    if change.number != state.number + 1 or not all(any(edit) for edit in change.edits):
        raise ValueError(f"change {state.number + 1} is missing")
    for edit in change.edits:
        for entity in filter(None, edit):
            check_entity(entity)


def changes_in(path: Path) -> Iterator[bytes]:
    with zipfile.ZipFile(path) as archive, archive.open("changes.jsonl") as lines:
        for line in iter(partial(lines.readline, _LONGEST_CHANGE), b""):
            yield line.rstrip()


def pictures_in(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            if match := _PICTURE.fullmatch(entry.filename):
                if entry.file_size > limits.MAP_MB << 20:
                    raise Refusal(Reason.TOO_BIG, limit=limits.MAP_MB)
                yield match[1], archive.read(entry)
