"""Rate limits for each seat, so that a seat that floods it mostly waits for itself."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf

from app.engine import limits
from app.engine.refusals import Reason
from app.rules.words import Refusal

_WORK_BURST_SECONDS = 20
_COMMAND_BURST_SECONDS = 2
_AT_ONCE = 2


@dataclass
class _Lane:
    """One limit, as a leaky bucket: work books time ahead, and only a burst's worth may be booked."""

    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))
    waiting: int = 0
    booked_until: float = 0.0

    def debt(self, burst: float) -> float:
        return self.booked_until - time.monotonic() - burst

    def book(self, start: float, seconds: float) -> None:
        self.booked_until = max(self.booked_until, start) + seconds


class RateLimiter:
    def __init__(self, share: float, commands_per_second: float = inf) -> None:
        self._share = share
        self._command_seconds = 1 / commands_per_second
        self._lane = lru_cache(30_000)(lambda _name: _Lane())
        self._sockets: Counter[str] = Counter()

    def spend_command(self, place: str) -> None:
        """Each command books a fixed time. Past the burst it is refused, as a late move is worse than none."""
        lane = self._lane(("commands", place))
        if lane.debt(max(0, _COMMAND_BURST_SECONDS - self._command_seconds)) > 0:
            raise Refusal(Reason.TOO_FAST)
        lane.book(time.monotonic(), self._command_seconds)

    @asynccontextmanager
    async def request(self, lane_name: Hashable) -> AsyncIterator[None]:
        """Each request books the time that it took. Past the burst, the lane's requests wait."""
        lane = self._lane(lane_name)
        if lane.waiting >= limits.WAITING_REQUESTS:
            raise Refusal(Reason.TOO_FAST)
        lane.waiting += 1
        try:
            async with lane.turns:
                if (debt := lane.debt(_WORK_BURST_SECONDS)) > 0:
                    await asyncio.sleep(debt)
                started = time.monotonic()
                try:
                    yield
                finally:
                    lane.book(started, (time.monotonic() - started) / self._share)
        finally:
            lane.waiting -= 1

    @contextmanager
    def socket(self, place: str, limit: int) -> Iterator[None]:
        if self._sockets[place] >= limit:
            raise Refusal(Reason.TOO_MANY, limit=limit)
        self._sockets[place] += 1
        try:
            yield
        finally:
            self._sockets[place] -= 1
            if not self._sockets[place]:
                del self._sockets[place]
