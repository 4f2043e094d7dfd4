"""The one place where changes are decided and drawn. Work here only returns values: the event loop assigns them."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

logger = logging.getLogger(__name__)
T = TypeVar("T")
_THREADS = 3
"""A table has one job at a time, so a slow one leaves threads for the rest."""
_TURN_SECONDS = 0.02
"""The loop stands still for a job this long at most. Threads that keep handing the interpreter over do less in all."""
_QUIET_SECONDS, _BRIEF_QUIET_SECONDS = 0.1, 0.005
_GIVING_WAY_SECONDS = 0.1
_MOST_GUESSES = 16


class Computing:
    def __init__(self, *, waits_for_network: bool = False) -> None:
        """Jobs that wait for a database over the network never stop the loop, so that those waits overlap."""
        self._threads = ThreadPoolExecutor(_THREADS, "computing")
        self._turn_seconds = 0 if waits_for_network else _TURN_SECONDS
        self._running: set[Future[Any]] = set()
        self._last_finished = 0.0
        self._guesses: dict[Hashable, tuple[Iterator[object], bool]] = {}
        self._guesses_changed = asyncio.Event()
        self._guessing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], T]) -> T:
        self._running.add(job := self._threads.submit(work))
        try:
            with suppress(TimeoutError):
                job.exception(self._turn_seconds)
            return job.result() if job.done() else await asyncio.wrap_future(job)
        finally:
            self._running.discard(job)
            self._last_finished = time.monotonic()

    def give_way(self) -> None:
        """Blocks while the present jobs finish. A long reader calls it between its batches, from its own thread."""
        wait(self._running.copy(), _GIVING_WAY_SECONDS)

    def when_idle(self, name: Hashable, slices: Iterator[object], *, is_needed_soon: bool = False) -> None:
        """Fills caches, one short slice at a time and the newest first, in place of the earlier work of that name.

        Unless it is needed soon, it waits for a quiet moment, which a busy server never has. A brief one will do for
        the only guess there is: the server has been keeping up with them, so it has time to spare.
        """
        self._guesses.pop(name, None)
        self._guesses[name] = slices, is_needed_soon
        if len(self._guesses) > _MOST_GUESSES:
            del self._guesses[next(iter(self._guesses))]
        if self._guessing is None or self._guessing.done():
            self._guessing = asyncio.create_task(self._guess())
        elif is_needed_soon:
            self._guesses_changed.set()

    async def _guess(self) -> None:
        while self._guesses:
            name, guess = max(reversed(self._guesses.items()), key=lambda entry: entry[1][1])
            slices, is_needed_soon = guess
            quiet = _BRIEF_QUIET_SECONDS if len(self._guesses) == 1 else _QUIET_SECONDS
            pause = quiet if self._running else self._last_finished + quiet * (not is_needed_soon) - time.monotonic()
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
