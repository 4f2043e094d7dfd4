"""Tables take turns at the interpreter. Threads that share it each take longer, and get less done between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

_PATIENCE_SECONDS = 0.04


class CpuGate:
    def __init__(self) -> None:
        self._queue = Lock()
        self._last_done: Event | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        """For work that doesn't wait on anything. If it is slow, the next goes on beside it."""
        with self._queue:
            if self._last_done:
                self._last_done.wait(_PATIENCE_SECONDS)
            self._last_done = done = Event()
        try:
            yield
        finally:
            done.set()
