"""Caches that hang on the state, so they leave memory with their table. A race only repeats work."""

from collections import deque
from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")


class Memo:
    """Values derived from parts of the state, kept for as long as those very parts are current."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, list[tuple[tuple[object, ...], object]]] = {}

    def get(self, key: Hashable, sources: tuple[object, ...], derive: Callable[[], T]) -> T:
        entries = self._entries.get(key, [])
        for known, value in entries:
            if all(map(is_, known, sources)):
                return cast(T, value)
        derived = derive()
        # Two, as the states before and after a command are read in turn.
        self._entries[key] = [(sources, derived), *entries[:1]]
        return derived

    def latest(self, key: Hashable) -> Any:
        """What was last derived under the key, if anything: a new value may be quicker to patch from it."""
        entries = self._entries.get(key)
        return entries[0][1] if entries else None


class Pool:
    """One value for equal keys, for as long as anything else holds it. The last few made are kept regardless."""

    def __init__(self, spare: int) -> None:
        self._values: WeakValueDictionary[Hashable, object] = WeakValueDictionary()
        self._latest: deque[object] = deque(maxlen=spare)

    def get(self, key: Hashable, derive: Callable[[], T]) -> T:
        if (value := self._values.get(key)) is None:
            value = self._values[key] = derive()
            self._latest.append(value)
        return cast(T, value)
