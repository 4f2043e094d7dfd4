"""Heavy work in other processes: in a thread, decoding a big map would hold the GIL and stall every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import TypeVar

from app.engine.refusals import Reason
from app.rules.words import Refusal

T = TypeVar("T")


class Workers:
    def __init__(self) -> None:
        self._pool = _new_pool()

    async def run(self, work: Callable[[], T]) -> T:
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work)
        except BrokenProcessPool as error:
            if self._pool is pool:
                self._pool = _new_pool()
            raise Refusal(Reason.IMPORT_FAILED) from error

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def write_progress(file: Path, share: float) -> None:
    """It lives here so that a worker need not import the rest of `app.live`."""
    file.write_text(f"{share:.2f}")


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), initializer=_serve_parent)


def _serve_parent() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=leave_with_parent, daemon=True).start()
