"""Entities and changes as JSON, for the database and for archives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from app.engine.entities import ENTITY_TAGS, Entity
from app.engine.state import Change, Edit

_CHANGE = TypeAdapter(Change)
_KEPT = "_as_json"


@cache
def _adapter(kind: str) -> TypeAdapter[Entity]:
    return TypeAdapter(ENTITY_TAGS.by_tag[kind])


def prepare() -> None:
    """Builds every kind's adapter, which its first use would otherwise wait for."""
    for kind in ENTITY_TAGS.by_tag:
        _adapter(kind)


def kind_of(entity: Entity) -> str:
    return ENTITY_TAGS.of(type(entity))


def dump_entity(entity: Entity | None) -> bytes:
    if entity is None:
        return b"null"
    return getattr(entity, _KEPT, None) or _adapter(kind_of(entity)).dump_json(entity)


def load_entity(kind: str, data: bytes) -> Entity:
    return _adapter(kind).validate_json(data)


def dump_afters(edits: Iterable[Edit]) -> list[bytes]:
    return [(_dump_changing if edit.before and edit.after else dump_entity)(edit.after) for edit in edits]


def _dump_changing(entity: Any) -> bytes:
    """What has changed once mostly changes again, and is then written as what came before."""
    data = vars(entity)[_KEPT] = dump_entity(entity)
    return data


def dump_change(change: Change, afters: Sequence[bytes] = ()) -> bytes:
    """One line: the change's fields, with each of `edits` as [kind, before, after]. `afters` may have been dumped."""
    edits = b",".join(
        b'["%b",%b,%b]' % (kind_of(edit.subject).encode(), dump_entity(edit.before), after)
        for edit, after in zip(change.edits, afters or dump_afters(change.edits), strict=True)
    )
    return b'{"edits":[%b],%b' % (edits, _CHANGE.dump_json(change, exclude={"edits"})[1:])


def load_change(data: bytes) -> Change:
    fields = from_json(data, allow_inf_nan=False)
    edits = tuple(
        Edit(*(_adapter(kind).validate_python(side) if side else None for side in (before, after)))
        for kind, before, after in fields["edits"]
    )
    return replace(_CHANGE.validate_python(fields | {"edits": ()}), edits=edits)
