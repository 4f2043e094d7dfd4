"""Every stored form, without its Python names. `python -m tests.released.schemas` writes the snapshot."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, PlainSerializer

import app.game.commands  # noqa: F401 (it registers every tag)
from app.engine.entities import ENTITY_TAGS, Entity
from app.engine.reports import MESSAGE_TAGS
from app.engine.state import FORMAT_VERSION, Change
from app.engine.steps import STEP_TAGS, Step

SNAPSHOT = Path(__file__).with_name("schemas.txt")


def _fields(kind):
    """Each field's name, type and whether it must be given."""
    if issubclass(kind, BaseModel):
        return [(name, field.annotation, field.is_required()) for name, field in kind.model_fields.items()]
    hints = get_type_hints(kind, include_extras=True)
    if is_dataclass(kind):
        return [(f.name, hints[f.name], f.default is MISSING and f.default_factory is MISSING) for f in fields(kind)]
    return [(name, hints[name], name not in kind._field_defaults) for name in kind._fields]


class _Listing:
    def __init__(self):
        self.lines, self._places = [f"format {FORMAT_VERSION}"], {}

    def add(self, place, kind):
        self._places[kind] = place
        is_positional = issubclass(kind, tuple)
        for index, (name, hint, is_required) in enumerate(_fields(kind)):
            here = f"{place}.{index if is_positional else name}"
            self.lines.append(f"{here}{'' if is_required else '?'}: {self._form(here, hint)}")

    def _form(self, place, hint):
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            is_packed = any(isinstance(note, PlainSerializer) for note in parts) and not _is_a(parts[0], Step)
            return "packed" if is_packed else self._form(place, parts[0])
        if origin is Literal or _is_a(hint, Enum):
            return " | ".join(json.dumps(getattr(one, "value", one)) for one in parts or hint)
        if origin in (Union, UnionType):
            return " | ".join(self._form(place, part) for part in parts)
        if origin:
            return f"[{', '.join('...' if part is ... else self._form(place, part) for part in parts)}]"
        if _is_a(hint, Step) or hint is Entity:
            return "any entity" if hint is Entity else "any step"
        if is_dataclass(hint) or _is_a(hint, (BaseModel, tuple)):
            if hint not in self._places:
                self.add(f"command {hint.model_fields['type'].default}" if _is_a(hint, BaseModel) else place, hint)
            return f"<{self._places[hint]}>"
        return "null" if hint is NoneType else hint.__name__ if isinstance(hint, type) else "json"


def _is_a(hint, kind):
    return isinstance(hint, type) and issubclass(hint, kind)


def stored_schemas():
    listing = _Listing()
    listing.add("change", Change)
    for family, tags in (("entity", ENTITY_TAGS), ("step", STEP_TAGS)):
        for tag, kind in sorted(tags.by_tag.items()):
            listing.add(f"{family} {tag}", kind)
    return [*listing.lines, *(f"message {key}" for key in sorted(MESSAGE_TAGS.by_tag))]


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(stored_schemas()) + "\n")
