"""Viewers with the same seat and language, who are all sent the same text."""

import asyncio
from enum import Enum

from app.render import screen
from app.render.expedition import EXPEDITION
from app.render.json_view import json_view
from app.render.screen import Reader
from app.table.entities import Seat
from app.table.state import Change, State
from app.views.expedition.whole import expedition_view
from app.views.whole import cue_of, view_of

_BACKLOG = 512


class Goodbye(Enum):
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
        self.outbox: asyncio.Queue[str | Goodbye] = asyncio.Queue(_BACKLOG)
        self._dismissed = False

    def send(self, message: str) -> None:
        if self.outbox.full():
            self.dismiss(Goodbye.FELL_BEHIND)
        elif not self._dismissed:
            self.outbox.put_nowait(message)

    def dismiss(self, why: Goodbye) -> None:
        self._dismissed = True
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(why)


class Audience:
    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        self.reader = reader
        self.viewers: set[Viewer] = set()
        self.view = view_of(state, seat)
        self.number = state.number
        """Of the last change that it was shown. Delayed spectators are behind the table."""
        self._whole: str | None = None

    def whole(self) -> str:
        if self._whole is None:
            self._whole = self._as_json() if self.reader.is_program else screen.whole(self.reader, self.view)
        return self._whole

    def _as_json(self) -> str:
        return json_view(self.reader.language, self.view).model_dump_json(by_alias=True)

    def advance(self, state: State, change: Change, seat: Seat | None = None) -> str:
        """The message for a change, which is empty if this seat can't notice it."""
        seat = seat or state.find(Seat, self.view.me.id)
        if seat is None:
            return ""
        if self.reader.is_program:
            sent, self.view, self.number = self.whole(), view_of(state, seat), state.number
            self._whole = self._as_json()
            return "" if self._whole == sent else self._whole
        cue = cue_of(state, change, seat) if change.number == self.number + 1 else None
        before, self.view, self.number = self.view, view_of(state, seat), state.number
        message = screen.changes(self.reader, before, self.view, cue)
        if message:
            self._whole = None
        return message


class ExpeditionAudience(Audience):
    """It reads the expedition's page. Its view of the board only says who it is."""

    def __init__(self, reader: Reader, state: State, seat: Seat) -> None:
        super().__init__(reader, state, seat)
        self._shown = expedition_view(state, seat)

    def whole(self) -> str:
        if self._whole is None:
            self._whole = EXPEDITION.whole(self.reader, self._shown)
        return self._whole

    def advance(self, state: State, change: Change, seat: Seat | None = None) -> str:
        seat = seat or state.find(Seat, self.view.me.id)
        if seat is None:
            return ""
        before, self._shown, self.number = self._shown, expedition_view(state, seat), state.number
        message = EXPEDITION.changes(self.reader, before, self._shown)
        if message:
            self._whole = None
        return message


def audience_for(reader: Reader, state: State, seat: Seat) -> Audience:
    return (ExpeditionAudience if reader.on_expedition else Audience)(reader, state, seat)
