"""Tables take turns at the interpreter. Threads that share it each take longer, and get less done between them."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_PATIENCE_SECONDS = 0.04


class Turnstile:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        """In a thread. Work that is slow, or waits for the database, goes on beside the next."""
        async with self._turn:
            running = asyncio.get_running_loop().run_in_executor(None, work)
            await asyncio.wait([running], timeout=_PATIENCE_SECONDS)
        return await running
