"""Getting the process ready to answer many people at once."""

import asyncio
import ctypes
import gc
import platform
import sys
import time
from functools import cache
from pathlib import Path
from threading import Thread

from app.engine import codec
from app.engine.draft import Dependencies
from app.engine.seats import Role
from app.engine.state import State
from app.game.board.blueprint import Blueprint
from app.game.table.settings import found_table
from app.render import icons, screen
from app.render.compiled_templates import COMPILED
from app.render.environment import load_templates
from app.render.language import LANGUAGES
from app.render.plurals import fill
from app.views.whole import view_of

_LONGEST_WAIT_SECONDS = 1
_LOOK_SECONDS, _SEARCH_SECONDS = 10, 300
_NEVER = 1 << 30
_M_ARENA_MAX = -8


@cache
def warm_up() -> None:
    """Does what the first page would otherwise wait for, by drawing a blank table in each language."""
    state = State().after(found_table("", Blueprint(), Dependencies()))
    view = view_of(state, state.seats(Role.GM)[0])
    icons.sprite()
    codec.prepare()
    for language in LANGUAGES:
        load_templates(language)
        fill(language, "{count:#|#}", {"count": 1})
        screen.whole(screen.Reader(language, ""), view)


def start_warm_up(data: Path) -> None:
    """Waits for it only briefly: at the very first start it has templates to compile, and goes on beside the server."""
    COMPILED.keep_in(data / "compiled")
    warming = Thread(target=warm_up, daemon=True)
    warming.start()
    warming.join(_LONGEST_WAIT_SECONDS)
    gc.freeze()


def tune_interpreter() -> None:
    # What was imported stays for good, and need not be searched for garbage again and again.
    gc.freeze()
    # New objects are searched once, in small lots, and after that only by `collect_old_garbage`.
    gc.set_threshold(3000, _NEVER, _NEVER)
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one frees is of no use to the others.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def collect_old_garbage() -> None:
    """A full search stops every table, for most of a second if there are hundreds. So it waits for need."""
    held, searched = sys.getallocatedblocks(), time.monotonic()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if sys.getallocatedblocks() > 2 * held or time.monotonic() - searched > _SEARCH_SECONDS:
            gc.collect()
            held, searched = sys.getallocatedblocks(), time.monotonic()
