"""Values that nothing uses now but that may be wanted soon. All tables share one allowance of memory for them."""

from collections import deque
from collections.abc import Hashable
from threading import Lock
from typing import ClassVar, Generic, TypeVar
from weakref import WeakValueDictionary, ref

ALLOWANCE = 16 << 20
"""In bytes."""
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Spares(Generic[K, V]):
    """A value stays while something else holds it, or until newer ones have used up the allowance."""

    _oldest_first: ClassVar[deque[tuple[ref[object], Hashable, int]]] = deque()
    _bytes: ClassVar[int] = 0
    _lock: ClassVar[Lock] = Lock()

    def __init__(self) -> None:
        self._alive: WeakValueDictionary[K, V] = WeakValueDictionary()
        self._held: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        return self._alive.get(key)

    def items(self) -> list[tuple[K, V]]:
        with self._lock:
            return list(self._alive.items())

    def share(self, key: K, value: V) -> V:
        """Only for as long as something else holds it."""
        with self._lock:
            self._alive[key] = value
        return value

    def keep(self, key: K, value: V, size: int) -> V:
        with self._lock:
            self._alive[key] = self._held[key] = value
            self._oldest_first.append((ref(self), key, size))
            Spares._bytes += size
            while Spares._bytes > ALLOWANCE:
                owner, oldest, freed = self._oldest_first.popleft()
                Spares._bytes -= freed
                if isinstance(spares := owner(), Spares):
                    spares._held.pop(oldest, None)
        return value
