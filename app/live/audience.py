"""Viewers with the same seat and language, who are all sent the same text."""

from abc import ABC, abstractmethod
from copy import copy
from enum import Enum
from typing import Self

from app.engine.seats import Seat
from app.engine.state import Change, State
from app.live.outbox import Outbox
from app.render import screen
from app.render.expedition_screen import EXPEDITION
from app.render.json_view import json_view
from app.render.screen import Reader
from app.views.expedition.for_programs import expedition_for_programs
from app.views.expedition.whole import expedition_view
from app.views.table.effects import dice_between, effects_between
from app.views.whole import cue_of, view_of


class CloseReason(Enum):
    """Websocket close codes. The page reconnects after the first, and not after the second."""

    FELL_BEHIND = 1013
    NO_LONGER_WELCOME = 1008


class Viewer:
    """One socket's queue. The table only ever puts; it never waits for a socket."""

    def __init__(self, seat: str, reader: Reader, by: str) -> None:
        self.seat = seat
        self.reader = reader
        self.by = by
        """The seat whose key let it in: a GM's, when viewing as someone else."""
        self.outbox: Outbox[str | CloseReason] = Outbox()
        self._dismissed = False

    def send(self, message: str) -> None:
        if self.outbox.full():
            self.dismiss(CloseReason.FELL_BEHIND)
        elif not self._dismissed:
            self.outbox.put_nowait(message)

    def dismiss(self, why: CloseReason) -> None:
        self._dismissed = True
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(why)


class Audience(ABC):
    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        self.reader = reader
        self.seat = seat.id
        self.viewers: set[Viewer] = set()
        self.number = state.number
        """Of the last change that it was shown. Delayed spectators are behind the table."""
        self._whole: str | None = None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    @abstractmethod
    def _render_whole(self) -> str: ...

    @abstractmethod
    def _render_change(self, state: State, change: Change, seat: Seat) -> str: ...

    def whole(self) -> str:
        """Kept only for a crowd, as it is big and a seat's lone page won't ask again."""
        whole = self._whole or self._render_whole()
        if self.viewers:
            self._whole = whole
        return whole

    def advance(self, state: State, change: Change, seat: Seat | None = None) -> str:
        """The message for a change, which is empty if this seat can't notice it.

        It runs on a shallow copy, which is dropped if the change is not saved: assign attributes, and alter none.
        """
        seat = seat or state.find(Seat, self.seat)
        if seat is None:
            return ""
        message, self.number = self._render_change(state, change, seat), state.number
        if message:
            self._whole = None
        return message


class BoardAudience(Audience):
    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        super().__init__(reader, state, seat)
        self.view = view_of(state, seat)
        self._inputs = screen.BOARD.inputs(self.view)

    def _render_whole(self) -> str:
        return screen.whole(self.reader, self.view)

    def _render_change(self, state: State, change: Change, seat: Seat) -> str:
        is_next = change.number == self.number + 1
        cue = cue_of(state, change, seat) if is_next else None
        before, self.view, self._inputs = self.view, view_of(state, seat), copy(self._inputs)
        message = screen.changes(self.reader, before, self.view, cue, self._inputs)
        is_new = is_next and change.command not in ("undo", "redo")
        return message + screen.played(self.reader, effects_between(before, self.view) if is_new else None)


class ProgramAudience(Audience):
    """A program gets the whole view as JSON, whenever that differs."""

    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        super().__init__(reader, state, seat)
        self._json = self._as_json(state, seat)

    def _as_json(self, state: State, seat: Seat) -> str:
        view = json_view(self.reader.language, view_of(state, seat), expedition_for_programs(state, seat))
        return view.model_dump_json(by_alias=True)

    def _render_whole(self) -> str:
        return self._json

    def _render_change(self, state: State, change: Change, seat: Seat) -> str:
        sent, self._json = self._json, self._as_json(state, seat)
        return "" if self._json == sent else self._json


class ExpeditionAudience(Audience):
    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        super().__init__(reader, state, seat)
        self.view = expedition_view(state, seat)
        self._inputs = EXPEDITION.inputs(self.view)

    def _render_whole(self) -> str:
        return EXPEDITION.whole(self.reader, self.view)

    def _render_change(self, state: State, change: Change, seat: Seat) -> str:
        before, self.view, self._inputs = self.view, expedition_view(state, seat), copy(self._inputs)
        message = EXPEDITION.changes(self.reader, before, self.view, self._inputs)
        return message + screen.played(self.reader, dice_between(before.log, self.view.log))


def audience_for(reader: Reader, state: State, seat: Seat) -> Audience:
    if reader.on_expedition:
        return ExpeditionAudience(reader, state, seat)
    return (ProgramAudience if reader.is_program else BoardAudience)(reader, state, seat)
