"""Caching a function of the state. What it reads is recorded as it runs, so nobody has to list that."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

from app.engine.entities import Entity
from app.engine.state import State

E = TypeVar("E", bound=Entity)
F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")


class _Read(NamedTuple):
    """A question that was put to the state, and the very object that answered it."""

    ask: Callable[..., object]
    arguments: tuple[object, ...]
    answer: object


@dataclass(slots=True)
class _CachedValue:
    arguments: tuple[object, ...]
    reads: tuple[_Read, ...]
    value: object
    checked_for: object
    """The stamp of the last state that it was found to hold for."""

    def holds_for(self, state: State) -> bool:
        # In the order of reading, so that nothing is asked that the function itself would no longer ask.
        for ask, arguments, answer in self.reads:
            if ask(state, *arguments) is not answer:
                return False
        self.checked_for = state.stamp
        return True


def _groups_of(state: State, kind: type[Entity]) -> object:
    return state.groups.get(kind)


class _RecordingState(State):
    """Stands in for the state while a cached function runs. What it can't record, it refuses."""

    _state: State
    _reads: dict[Hashable, _Read]

    def __init__(self, state: State) -> None:
        self.__dict__.update(_state=state, _reads={})

    def record(self, ask: Callable[..., T], *arguments: object) -> T:
        answer = ask(self._state, *arguments)
        self._reads[(ask, *map(id, arguments))] = _Read(ask, arguments, answer)
        return answer

    def close(self) -> tuple[_Read, ...]:
        """A value that reads the state later, such as a generator, then fails, where it would have gone stale."""
        reads = tuple(self._reads.values())
        self.__dict__.clear()
        return reads

    def by_id(self, kind: type[E], group: str = "") -> Mapping[str, E]:
        return self.record(State.by_id, kind, group)

    def find(self, kind: type[E], entity_id: str | None) -> E | None:
        return self.record(State.find, kind, entity_id)

    def every(self, kind: type[E]) -> Iterator[E]:
        self.record(_groups_of, kind)
        return self._state.every(kind)

    def _refuse(self) -> NoReturn:
        raise TypeError("a cached function may read only entities, through by_id, find, every and what uses them")

    groups = number = cursor = memo = stamp = property(_refuse)


def cached(slot: Callable[..., Hashable] = lambda *given: given, *, keeps_equal: bool = False) -> Callable[[F], F]:
    """Keeps `function(state, *arguments)` for as long as the arguments are equal and all that it read is unchanged.

    `slot` maps the arguments to the place of their values, of which the last two are kept. It bounds memory, and has no
    say in whether a value holds. With `keeps_equal`, a new value that equals the last is that very object, so that
    cached functions which call this one stay valid.
    """

    def decorate(function: F) -> F:
        if function.__closure__:
            raise TypeError("a cached function takes all its inputs as arguments, so it can't be a closure")

        @wraps(function)
        def lookup(state: State, *arguments: Any) -> object:
            if type(state) is _RecordingState:
                return state.record(lookup, *arguments)
            key = function, slot(*arguments)
            entries: list[_CachedValue] = state.memo.entries.get(key, [])
            for entry in entries:
                if entry.arguments == arguments and (entry.checked_for is state.stamp or entry.holds_for(state)):
                    return entry.value
            recording = _RecordingState(state)
            value = function(recording, *arguments)
            if keeps_equal and entries and entries[0].value == value:
                value = entries[0].value
            # Two, as the states before and after a command are read in turn.
            state.memo.entries[key] = [_CachedValue(arguments, recording.close(), value, state.stamp), *entries[:1]]
            return value

        return cast(F, lookup)

    return decorate
