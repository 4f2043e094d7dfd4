"""The one way out to other servers. httpx is imported when the first message leaves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING

from app.live.notices.service import DeliveryError, Outgoing, Problem

if TYPE_CHECKING:
    import httpx


class Pacer:
    """Spaces one server's requests, in the order in which they come."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._free_at: dict[str, float] = {}

    async def wait(self, spacing: Mapping[str, float]) -> None:
        for limit, seconds in spacing.items():
            now = self._clock()
            self._free_at = {name: moment for name, moment in self._free_at.items() if moment > now}
            start = self._free_at.get(limit, now)
            self._free_at[limit] = start + seconds
            if start > now:
                await self._sleep(start - now)


class WebClient:
    def __init__(
        self, transport: "httpx.AsyncBaseTransport | None" = None, timeout: float = 20, pacer: Pacer | None = None
    ) -> None:
        self._transport, self._timeout, self._pacer = transport, timeout, pacer or Pacer()
        self._client: httpx.AsyncClient | None = None

    def _open(self) -> "httpx.AsyncClient":
        import httpx

        # Both log addresses, and a webhook's or a bot's holds its token.
        for name in ("httpx", "httpcore"):
            logging.getLogger(name).setLevel(logging.WARNING)
        return httpx.AsyncClient(transport=self._transport, follow_redirects=False, timeout=None)

    async def post(self, outgoing: Outgoing, seconds: float | None = None) -> "httpx.Response":
        """`seconds` is for a long poll, in place of the usual time for the whole exchange."""
        if self._client is None:
            opened = await asyncio.to_thread(self._open)
            self._client = self._client or opened
        import httpx

        await self._pacer.wait(outgoing.spacing)
        try:
            async with asyncio.timeout(seconds or self._timeout):
                return await self._client.post(outgoing.url, **outgoing.options)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            # Without its cause, whose text may hold the address.
            raise DeliveryError(Problem.UNREACHABLE) from None

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
