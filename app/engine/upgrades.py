"""Bringing a table's whole history from an older stored format to today's, so that undo and replays work on it too."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from app.engine.refusals import Reason
from app.engine.state import FORMAT_VERSION
from app.rules.words import Refusal

Json = dict[str, Any]
StoredEntities = dict[tuple[str, str], Json]
"""By tag and id."""
_StoredEdit = tuple[str, Json | None, Json | None]


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    version: int
    """The first format that has the new form."""
    tags: frozenset[str]
    """Of the entities that it converts. Others pass unchanged."""
    convert: Callable[[StoredEntities], StoredEntities]
    """From old entities to the ones that take their place. It must not alter what it is given."""
    needs_all: bool = False
    """It is given all such entities of the moment, as when one kind is merged into another, not only those edited."""


class _Conversion:
    """One upgrade on its way through one history."""

    def __init__(self, upgrade: Upgrade) -> None:
        self.upgrade = upgrade
        self._old: StoredEntities = {}
        self._new: StoredEntities = {}

    def edits_for(self, edits: list[_StoredEdit]) -> list[_StoredEdit]:
        tags, convert = self.upgrade.tags, self.upgrade.convert
        if not (touched := [edit for edit in edits if edit[0] in tags]):
            return edits
        if not self.upgrade.needs_all:
            self._old = {(tag, before["id"]): before for tag, before, _ in touched if before}
            self._new = convert(self._old)
        apply_stored(self._old, touched)
        before, self._new = self._new, convert(dict(self._old))
        pairs = ((key[0], before.get(key), self._new.get(key)) for key in before | self._new)
        return [*(edit for edit in edits if edit[0] not in tags), *(edit for edit in pairs if edit[1] != edit[2])]


def apply_stored(entities: StoredEntities, edits: Iterable[_StoredEdit]) -> None:
    for tag, before, after in edits:
        if after:
            entities[tag, after["id"]] = after
        elif before:
            entities.pop((tag, before["id"]), None)


def upgraded(changes: Iterable[bytes], upgrades: Sequence[Upgrade]) -> Iterator[bytes]:
    """A history from its first change on, each as JSON."""
    conversions = [_Conversion(upgrade) for upgrade in upgrades]
    for number, line in enumerate(changes, 1):
        try:
            change = from_json(line, allow_inf_nan=False)
            if (version := change["version"]) < FORMAT_VERSION:
                for conversion in (one for one in conversions if version < one.upgrade.version):
                    change["edits"] = conversion.edits_for(change["edits"])
                line = to_json(change | {"version": FORMAT_VERSION})
        except (LookupError, ValueError, TypeError, AttributeError):
            raise Refusal(Reason.BROKEN_HISTORY, number=number) from None
        yield line


def renaming(version: int, tag: str, **new_names: str) -> Upgrade:
    """For fields of one kind of entity."""

    def convert(entities: StoredEntities) -> StoredEntities:
        return {key: {new_names.get(name, name): value for name, value in one.items()} for key, one in entities.items()}

    return Upgrade(version=version, tags=frozenset({tag}), convert=convert)
