"""Tables take turns at the interpreter. Threads that share it each take longer, and get less done between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

_LONGEST_WAIT_SECONDS = 0.04


class CpuGate:
    def __init__(self) -> None:
        self._queue = Lock()
        self._last_done: Event | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wraps work that only computes. If it is slow, the next piece of work goes on beside it."""
        with self._queue:
            if self._last_done:
                self._last_done.wait(_LONGEST_WAIT_SECONDS)
            self._last_done = done = Event()
        try:
            yield
        finally:
            done.set()
