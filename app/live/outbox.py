"""The messages that wait for one socket."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_MESSAGES = 512
_BYTES = 16 << 20


def _size(item: object) -> int:
    """At least what its text takes in memory. `sys.getsizeof` won't do, as a string's grows once it is encoded."""
    return len(item) * (1 if item.isascii() else 4) if isinstance(item, str) else 0


class Outbox(asyncio.Queue[T]):
    """Full by count or by size. An empty one takes any message, however big."""

    def __init__(self) -> None:
        super().__init__(_MESSAGES)
        self._bytes = 0
        self.send_now: Callable[[str], bool] | None = None
        """Writes a text straight to the socket, or says that it can't. It is set only while the writer has nothing."""

    def put_nowait(self, item: T) -> None:
        if not (self.send_now and isinstance(item, str) and self.empty() and self.send_now(item)):
            super().put_nowait(item)

    def full(self) -> bool:
        return super().full() or self._bytes >= _BYTES

    def _put(self, item: T) -> None:
        super()._put(item)
        self._bytes += _size(item)

    def _get(self) -> T:
        item = super()._get()
        self._bytes -= _size(item)
        return item
