"""The one way out to other servers. httpx is imported when the first message leaves."""

import asyncio
import logging
from typing import TYPE_CHECKING

from app.live.notices.service import DeliveryError, Outgoing, Problem

if TYPE_CHECKING:
    import httpx


class WebClient:
    def __init__(self, transport: "httpx.AsyncBaseTransport | None" = None, timeout: float = 20) -> None:
        self._transport, self._timeout = transport, timeout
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

        try:
            async with asyncio.timeout(seconds or self._timeout):
                return await self._client.post(outgoing.url, **outgoing.options)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            # Without its cause, whose text may hold the address.
            raise DeliveryError(Problem.UNREACHABLE) from None

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
