"""Who is at a table, on this server and on any others."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping

Headcount = Mapping[str, int]
"""Each seat's open sockets."""

REMINDER_SECONDS = 15
_TRUSTED_SECONDS = 2.5 * REMINDER_SECONDS
_GATHERING_SECONDS = 0.15


class Presence:
    def __init__(
        self, count: Callable[[], Headcount], show: Callable[[Headcount], None], share: Callable[[Headcount], None]
    ) -> None:
        self._count, self._show, self._share = count, show, share
        self._elsewhere: dict[str, tuple[Headcount, float]] = {}
        self._shared: Headcount = {}
        self._timer: asyncio.TimerHandle | None = None

    def announce(self) -> None:
        # Gathered for a moment, or a crowd's arrival would cost the square of its size.
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._send)

    def hear(self, server: str, present: Headcount) -> None:
        known, _ = self._elsewhere.pop(server, ({}, 0))
        if present:
            self._elsewhere[server] = present, time.monotonic()
        if present and not known and self._shared:
            self._share(self._shared)
        if present != known:
            self.announce()

    def remind(self) -> None:
        """Sends this server's count again and forgets silent servers, as one that dies can't say so."""
        if self._shared:
            self._share(self._shared)
        for server, (_, heard) in list(self._elsewhere.items()):
            if time.monotonic() - heard > _TRUSTED_SECONDS:
                self.hear(server, {})

    def _send(self) -> None:
        self._timer = None
        if (here := self._count()) != self._shared:
            self._shared = here
            self._share(here)
        self._show(sum((Counter(present) for present, _ in self._elsewhere.values()), Counter(here)))
