"""Caching a function of the state. What it reads is recorded as it runs, so nobody has to list that."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import wraps
from itertools import compress
from operator import is_not
from typing import Any, NoReturn, TypeVar, cast

from app.engine.caches import Memo
from app.engine.entities import Entity
from app.engine.state import State

E = TypeVar("E", bound=Entity)
F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")
Kinds = tuple[type[Entity], ...]
Read = tuple[Callable[..., Any], tuple[object, ...], object, Kinds, bool]
"""A question put to the state, its arguments, the very object that answered it, the kinds of entity behind that
answer, and whether the question was to a cached function."""


def reads_hold(reads: tuple[Read, ...], state: State, changed: Set[object]) -> bool:
    """They held for a state that differs from this one only in the `changed` kinds. Only those are asked again."""
    # In the order of reading, so that nothing is asked that the function itself would no longer ask.
    for ask, arguments, answer, kinds, is_cached in reads:
        if changed.isdisjoint(kinds):
            continue
        found = ask(state, *arguments)
        if not is_cached:
            if found is not answer:
                return False
        # An equal value may have come from other kinds, whose changes the caller would then overlook.
        elif found.value is not answer or (found.kinds != kinds and not set(found.kinds).issubset(kinds)):
            return False
    return True


_SINGLE_KINDS: dict[type[Entity], Kinds] = {}
"""Shared, as a table holds thousands of reads."""


def _only(kind: type[Entity]) -> Kinds:
    return _SINGLE_KINDS.setdefault(kind, (kind,))


def kinds_read(reads: tuple[Read, ...]) -> Kinds:
    return tuple({kind: None for read in reads for kind in read[3]})


@dataclass(slots=True, eq=False)
class _CachedValue:
    arguments: tuple[object, ...]
    reads: tuple[Read, ...]
    value: object
    kinds: Kinds
    groups: tuple[object, ...]
    """Of each of those kinds, in the last state that it was found to hold for."""
    checked_for: object
    """That state's stamp."""

    def holds_for(self, state: State) -> bool:
        groups = tuple(map(state.groups.get, self.kinds))
        changed = set(compress(self.kinds, map(is_not, groups, self.groups)))
        if changed and not reads_hold(self.reads, state, changed):
            return False
        self.groups, self.checked_for = groups, state.stamp
        return True


def _groups_of(state: State, kind: type[Entity]) -> object:
    return state.groups.get(kind)


class RecordingState(State):
    """Stands in for the state while a cached function runs. What it can't record, it refuses."""

    _state: State
    _reads: dict[object, Read]

    def __init__(self, state: State) -> None:
        self.__dict__.update(_state=state, _reads={})

    def call(self, entry_for: Callable[..., _CachedValue], arguments: tuple[object, ...]) -> object:
        entry = entry_for(self._state, *arguments)
        self._reads[entry] = entry_for, entry.arguments, entry.value, entry.kinds, True
        return entry.value

    def close(self) -> tuple[Read, ...]:
        """A value that reads the state later, such as a generator, then fails, where it would have gone stale."""
        reads = tuple(self._reads.values())
        self.__dict__.clear()
        return reads

    def by_id(self, kind: type[E], group: str = "") -> Mapping[str, E]:
        found = self._state.by_id(kind, group)
        self._reads[kind, group, None] = State.by_id, (kind, group), found, _only(kind), False
        return found

    def find(self, kind: type[E], entity_id: str | None) -> E | None:
        found, asked = self._state.find(kind, entity_id), (kind, entity_id)
        self._reads[asked] = State.find, asked, found, _only(kind), False
        return found

    def every(self, kind: type[E]) -> Iterator[E]:
        self._reads[kind] = _groups_of, (kind,), self._state.groups.get(kind), _only(kind), False
        return self._state.every(kind)

    @property
    def memo(self) -> Memo:
        """Not recorded, as what is kept there only makes work quicker."""
        return self._state.memo

    def _refuse(self) -> NoReturn:
        raise TypeError("a cached function may read only entities, through by_id, find, every and what uses them")

    groups = number = cursor = stamp = property(_refuse)


def refuse_closure(function: Callable[..., object]) -> None:
    if getattr(function, "__wrapped__", function).__closure__:
        raise TypeError("a cached function takes all its inputs as arguments, so it can't be a closure")


def cached(slot: Callable[..., Hashable] | None = None, *, keeps_equal: bool = False) -> Callable[[F], F]:
    """Keeps `function(state, *arguments)` for as long as the arguments are equal and all that it read is unchanged.

    `slot` maps the arguments to the place of their values, of which the last two are kept. It bounds memory, and has no
    say in whether a value holds. With `keeps_equal`, a new value that equals the last is that very object, so that
    cached functions which call this one stay valid.
    """

    def decorate(function: F) -> F:
        refuse_closure(function)

        def entry_for(state: State, *arguments: Any) -> _CachedValue:
            key = function, slot(*arguments) if slot else arguments
            entries: list[_CachedValue] = state.memo.entries.get(key, [])
            for entry in entries:
                if entry.arguments == arguments and (entry.checked_for is state.stamp or entry.holds_for(state)):
                    return entry
            recording = RecordingState(state)
            value = function(recording, *arguments)
            if keeps_equal and entries and entries[0].value == value:
                value = entries[0].value
            kinds = kinds_read(reads := recording.close())
            entry = _CachedValue(arguments, reads, value, kinds, tuple(map(state.groups.get, kinds)), state.stamp)
            # Two, as the states before and after a command are read in turn.
            state.memo.entries[key] = [entry, *entries[:1]]
            return entry

        @wraps(function)
        def lookup(state: State, *arguments: Any) -> object:
            if type(state) is RecordingState:
                return state.call(entry_for, arguments)
            return entry_for(state, *arguments).value

        return cast(F, lookup)

    return decorate
