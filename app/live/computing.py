"""The one place where changes are decided and drawn. Work here only returns values: the event loop assigns them."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

logger = logging.getLogger(__name__)
T = TypeVar("T")
_THREADS = 3
"""A table has one job at a time, so a slow one leaves threads for the rest. More would only share one interpreter."""
_QUIET_SECONDS = 0.1
_GIVING_WAY_SECONDS = 0.1
_MOST_GUESSES = 16


class Computing:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "computing")
        self._running: set[Future[object]] = set()
        self._last_finished = 0.0
        self._guesses: dict[Hashable, tuple[Iterator[object], float]] = {}
        self._guesses_changed = asyncio.Event()
        self._guessing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], T]) -> T:
        job = self._threads.submit(work)
        self._running.add(job)  # type: ignore[arg-type]
        try:
            return await asyncio.wrap_future(job)
        finally:
            self._running.discard(job)
            self._last_finished = time.monotonic()

    def give_way(self) -> None:
        """Blocks while the present jobs finish. A long reader calls it between its batches, from its own thread."""
        wait(self._running.copy(), _GIVING_WAY_SECONDS)

    def when_idle(self, name: Hashable, slices: Iterator[object], *, is_needed_soon: bool = False) -> None:
        """Fills caches, one short slice at a time and the newest first, in place of the earlier work of that name.

        Unless it is needed soon, it waits for a quiet moment, which a busy server never has.
        """
        self._guesses.pop(name, None)
        self._guesses[name] = slices, 0 if is_needed_soon else _QUIET_SECONDS
        if len(self._guesses) > _MOST_GUESSES:
            del self._guesses[next(iter(self._guesses))]
        if self._guessing is None or self._guessing.done():
            self._guessing = asyncio.create_task(self._guess())
        elif is_needed_soon:
            self._guesses_changed.set()

    async def _guess(self) -> None:
        while self._guesses:
            name, guess = min(reversed(self._guesses.items()), key=lambda entry: entry[1][1])
            slices, quiet_seconds = guess
            pause = _QUIET_SECONDS if self._running else self._last_finished + quiet_seconds - time.monotonic()
            if pause > 0:
                self._guesses_changed.clear()
                timer = asyncio.get_running_loop().call_later(pause, self._guesses_changed.set)
                await self._guesses_changed.wait()
                timer.cancel()
                continue
            has_more = await asyncio.wrap_future(self._threads.submit(_has_more, slices))
            if not has_more and self._guesses.get(name) is guess:
                del self._guesses[name]


def _has_more(slices: Iterator[object]) -> bool:
    try:
        next(slices)
    except StopIteration:
        return False
    except Exception:
        logger.exception("A cache could not be filled ahead of time")
        return False
    return True
