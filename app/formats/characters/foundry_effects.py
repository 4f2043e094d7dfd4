"""Foundry's active effects, which change an actor's stored figures."""

import re
from collections import defaultdict
from math import floor

from app.formats.characters.fields import JsonField

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_PREFIX = re.compile(r"(?:^|(?<=\[))(?:data|system)\.")
_CARRIED = ("weapon", "armor", "shield", "gear")
_LARGEST = 999


def system_of(document: JsonField) -> JsonField:
    """It was called `data` until Foundry 9."""
    return document["system"] or document["data"]


def is_in_use(item: JsonField) -> bool:
    status = system_of(item)["equipStatus"]
    return status.number() >= 2 if status else system_of(item)["equipped"].is_true


def _name_of(effect: JsonField) -> str:
    return (effect["name"] or effect["label"]).name


def _changes_of(effect: JsonField) -> list[JsonField]:
    return effect["changes"].entries() or effect["system.changes"].entries()


def _effects_of(actor: JsonField) -> list[JsonField]:
    """Each once. Older actors hold a copy of what their items transfer, and it is the copy that gets disabled."""
    effects = actor["effects"].entries()
    origins = {(one["origin"].text.rpartition(".")[2], _name_of(one)) for one in effects}
    contents = set(map(_content_of, effects))
    for item in actor["items"].entries():
        if item["type"].keyword in _CARRIED and not is_in_use(item):
            continue
        for effect in item["effects"].entries():
            is_copied = (item["_id"].text, _name_of(effect)) in origins or _content_of(effect) in contents
            if effect["transfer"].is_true and not is_copied:
                effects.append(effect)
    return [effect for effect in effects if not effect["disabled"].is_true]


def _content_of(effect: JsonField) -> tuple[str, ...]:
    return _name_of(effect), *(f"{_key_of(one)}={one['value'].text}" for one in _changes_of(effect))


def _key_of(change: JsonField) -> str:
    return _PREFIX.sub("", change["key"].text).casefold()


class ActiveEffects:
    def __init__(self, actor: JsonField) -> None:
        self._changes: dict[str, list[tuple[str, JsonField]]] = defaultdict(list)
        self._unused: dict[str, None] = {}
        for effect in _effects_of(actor):
            for change in _changes_of(effect):
                self._changes[_key_of(change)].append((_name_of(effect), change))
                self._unused[_name_of(effect)] = None

    @property
    def unused(self) -> list[str]:
        """The names of those that have changed nothing so far."""
        return list(self._unused)

    def applied(self, value: int, *keys: str) -> int:
        changes = [each for key in keys for each in self._changes.get(key.casefold(), ())]
        # Foundry's own order: sums come before overrides.
        for mode in _MODES.values():
            for name, change in changes:
                by = change["value"].amount(-_LARGEST, _LARGEST)
                if by is not None and mode == _MODES.get(change["mode"].text, change["type"].keyword):
                    results = {"multiply": value * by, "add": value + by, "downgrade": min(value, by)}
                    result = (results | {"upgrade": max(value, by), "override": by})[mode]
                    value = max(-_LARGEST, min(_LARGEST, floor(result)))
                    self._unused.pop(name, None)
        return value
