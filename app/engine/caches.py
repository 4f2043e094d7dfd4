"""Caches that hang on the state, so they leave memory with their table. A race only repeats work."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])


class Memo:
    """What one table's states have in common: the values of `cached` functions, and values to patch from."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, list[Any]] = {}
        self._last: dict[Hashable, Any] = {}

    def last(self, key: Hashable) -> Any:
        """What was last kept there, if anything. It must be used only to be quicker."""
        return self._last.get(key)

    def keep(self, key: Hashable, value: object) -> None:
        self._last[key] = value

    def patched(self, key: Hashable, patch: Callable[[T | None], T]) -> T:
        """`patch` always runs. It is given its last value, if any, and must use that only to be quicker."""
        value = self._last[key] = patch(self._last.get(key))
        return value


def cached_on_owner(function: F) -> F:
    """For a pure function of an immutable object and of further arguments, which are compared by identity.

    The last two values are kept on that object. A keyword argument is not compared: it may only make the work quicker.
    """
    name = f"_cached {function.__qualname__}"

    @wraps(function)
    def lookup(owner: object, *arguments: object, **aids: object) -> object:
        entries = owner.__dict__.get(name, ())
        for known, value in entries:
            if all(map(is_, known, arguments)):
                return value
        value = function(owner, *arguments, **aids)
        owner.__dict__[name] = ((arguments, value), *entries[:1])
        return value

    return cast(F, lookup)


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
