"""Keeping the parts of a seat's view from one state to the next, each until something that it read changes."""

from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from dataclasses import fields
from functools import cache
from itertools import compress
from operator import attrgetter, contains, is_not
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from app.engine.state import State
from app.engine.state_cache import Read, RecordingState, kinds_read, reads_hold, refuse_closure
from app.vision.knowledge import Knowledge

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_FIELDS = tuple(field.name for field in fields(Knowledge))
_values_of = attrgetter(*_FIELDS)
_Lookups = dict[tuple[Callable[[Any, str], object], str], object]
"""Each question about one of the known tokens, with its answer."""


def _get(tokens: Mapping[str, object], key: str) -> object:
    return tokens.get(key)


class _RecordingTokens(Mapping[str, Any]):
    """Asking after one token is not a read of them all."""

    def __init__(self, tokens: Mapping[str, object], fields_read: set[str], lookups: _Lookups) -> None:
        self._tokens, self._fields_read, self._lookups = tokens, fields_read, lookups

    def __contains__(self, key: Any) -> bool:
        found = self._lookups[contains, key] = key in self._tokens
        return found

    def __getitem__(self, key: str) -> object:
        self._lookups[_get, key] = self._tokens.get(key)
        return self._tokens[key]

    def _all(self) -> Mapping[str, object]:
        self._fields_read.add("tokens")
        return self._tokens

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def keys(self) -> KeysView[str]:
        return self._all().keys()

    def values(self) -> ValuesView[object]:
        return self._all().values()

    def items(self) -> ItemsView[str, object]:
        return self._all().items()


class _RecordedField:
    """Hands over one field of the true knowledge, and notes that."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, recording: Any, _: type) -> object:
        value = getattr(recording.known, self._name)
        if self._name == "tokens":
            value = _RecordingTokens(value, recording.fields_read, recording.lookups)
        else:
            recording.fields_read.add(self._name)
        recording.__dict__[self._name] = value
        return value


_RecordingKnowledge: Any = type("_RecordingKnowledge", (Knowledge,), {name: _RecordedField(name) for name in _FIELDS})


class _Part(NamedTuple):
    arguments: tuple[object, ...]
    value: Any
    sources: frozenset[object]
    """The kinds of entity, and the fields of the knowledge, that it read anything of."""
    reads: tuple[Read, ...]
    fields_read: frozenset[object]
    lookups: tuple[tuple[tuple[Callable[[Any, str], object], str], object], ...]


@cache
def _shared(sources: frozenset[object]) -> frozenset[object]:
    """There are few different ones, and a copy for each part of each seat would be a table's largest cache."""
    return sources


class _Kept(NamedTuple):
    groups: Mapping[Any, object]
    known: tuple[object, ...]
    parts: dict[object, _Part]


class Parts:
    """The parts of one seat's view of one state. A part is kept from the last view if nothing that it read differs."""

    def __init__(self, state: State, known: Knowledge) -> None:
        self._state, self._known = state, known
        self._parts: dict[object, _Part] = {}
        key, groups, values = (Parts, known.seat.id, known.seat.sees_all), state.groups, _values_of(known)
        last: _Kept = state.memo.last(key) or _Kept({}, (), {})
        self._last = last.parts
        self._changed: set[object] = {
            *compress(groups, map(is_not, groups.values(), map(last.groups.get, groups))),
            *(last.groups.keys() - groups.keys()),
            *compress(_FIELDS, map(is_not, values, last.known)),
        }
        # Only parts that hold for this state are ever put in, so it may be kept before it is filled.
        state.memo.keep(key, _Kept(groups, values, self._parts))

    def from_state(self, function: Callable[[State, *Arguments], T], *arguments: *Arguments) -> T:
        """`function(state, *arguments)`."""
        part = self._last.get(function)
        if not (part and part.arguments == arguments and (self._changed.isdisjoint(part.sources) or self._holds(part))):
            part = self._work_out(function, arguments, part, takes_knowledge=False)
        self._parts[function] = part
        return part.value  # type: ignore[no-any-return]

    def from_knowledge(self, function: Callable[[State, Knowledge, *Arguments], T], *arguments: *Arguments) -> T:
        """`function(state, known, *arguments)`."""
        part = self._last.get(function)
        if not (part and part.arguments == arguments and (self._changed.isdisjoint(part.sources) or self._holds(part))):
            part = self._work_out(function, arguments, part, takes_knowledge=True)
        self._parts[function] = part
        return part.value  # type: ignore[no-any-return]

    def _holds(self, part: _Part) -> bool:
        if not self._changed.isdisjoint(part.fields_read):
            return False
        for (ask, key), answer in part.lookups:
            if ask(self._known.tokens, key) is not answer:
                return False
        return reads_hold(part.reads, self._state, self._changed)

    def _work_out(
        self, function: Callable[..., object], arguments: tuple[object, ...], last: _Part | None, takes_knowledge: bool
    ) -> _Part:
        refuse_closure(function)
        state, known = RecordingState(self._state), object.__new__(_RecordingKnowledge)
        fields_read: set[str] = set()
        lookups: _Lookups = {}
        known.__dict__.update(known=self._known, fields_read=fields_read, lookups=lookups)
        value = function(state, known, *arguments) if takes_knowledge else function(state, *arguments)
        reads = state.close()
        sources = frozenset((*kinds_read(reads), *fields_read, *(("tokens",) if lookups else ())))
        # An equal value stays the very same object, which is all that the screen then has to check.
        value = last.value if last and last.value == value else value
        return _Part(arguments, value, _shared(sources), reads, _shared(frozenset(fields_read)), (*lookups.items(),))
