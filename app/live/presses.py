"""One press has one effect: what a request says about its command, and what becomes of an id that was seen before."""

from contextvars import ContextVar
from typing import Literal, NamedTuple

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.state import Change
from app.rules.words import N_, Refusal, Wording


class Press(NamedTuple):
    id: str | None = None
    occasion: str = ""
    """The turn or hour that the page was showing."""


current_press: ContextVar[Press] = ContextVar("current_press", default=Press())  # noqa: B039 (a tuple)
"""The press of the request being served. Tasks inherit it, so an upload's command has the upload's id."""


class RepeatRefusal(Wording):
    ID_REUSED = N_("This id was already used for a different command. Give each command an id of its own.")
    CALLED_OFF = N_("That did not go through, and nothing was changed. Try it again.")


class CallOff(Command):
    """Uses up an id whose answer never came, so that its command does nothing if it is still on its way."""

    for_players = True
    while_paused = True
    undoable = False
    type: Literal["call_off"] = "call_off"

    def run(self, draft: Draft) -> None:
        # Not even the referee's upkeep follows.
        draft.cursor = draft.state.cursor


def check_repeat(command: Command, earlier: Change) -> None:
    """`earlier` was made under the same id. A change from before digests were kept is known by its type alone."""
    if isinstance(command, CallOff):
        return
    if earlier.command == CallOff().type:
        raise Refusal(RepeatRefusal.CALLED_OFF)
    if earlier.command != command.type or earlier.command_digest not in (None, command.digest()):
        raise Refusal(RepeatRefusal.ID_REUSED)
