"""Sharing the server out, so that a seat that floods it mostly waits for itself."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from app.table import limits
from app.table.refusals import Reason, Refusal

_BURST_SECONDS = 20
_AT_ONCE = 2


@dataclass
class _Lane:
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))
    waiting: int = 0
    booked_until: float = 0.0


class Pacer:
    def __init__(self, share: float) -> None:
        self._share = share
        self._lane = lru_cache(10_000)(lambda _name: _Lane())
        self._sockets: Counter[str] = Counter()

    @asynccontextmanager
    async def request(self, lane_name: Hashable) -> AsyncIterator[None]:
        """Work books its lane's time ahead. Once the burst is used up, the lane's requests wait."""
        lane = self._lane(lane_name)
        if lane.waiting >= limits.WAITING_REQUESTS:
            raise Refusal(Reason.TOO_FAST)
        lane.waiting += 1
        try:
            async with lane.turns:
                if (debt := lane.booked_until - time.monotonic() - _BURST_SECONDS) > 0:
                    await asyncio.sleep(debt)
                started = time.monotonic()
                try:
                    yield
                finally:
                    lane.booked_until = max(lane.booked_until, started) + (time.monotonic() - started) / self._share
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
