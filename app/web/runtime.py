"""Getting the process ready to answer many people at once."""

import gc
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
from app.views.whole import view_of

_LONGEST_WAIT_SECONDS = 1


@cache
def warm_up() -> None:
    """Does what the first page would otherwise wait for, by drawing a blank table in each language."""
    state = State().after(found_table("", Blueprint(), Dependencies()))
    view = view_of(state, state.seats(Role.GM)[0])
    icons.sprite()
    codec.prepare()
    for language in LANGUAGES:
        load_templates(language)
        screen.whole(screen.Reader(language, ""), view)


def start_warm_up(data: Path) -> None:
    """Waits for it only briefly: at the very first start it has templates to compile, and goes on beside the server."""
    COMPILED.keep_in(data / "compiled")
    warming = Thread(target=warm_up, daemon=True)
    warming.start()
    warming.join(_LONGEST_WAIT_SECONDS)


def tune_interpreter() -> None:
    # What was imported stays for good, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(10_000, 4, 4)
