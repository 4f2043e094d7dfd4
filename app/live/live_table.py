"""A table in memory. Commands pass through one at a time: decided, drawn while they are saved, and only then sent."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from app.engine import codec
from app.engine.commands import Command
from app.engine.draft import Dependencies
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import Change, Result, State
from app.game.board.entities import Scene, Token
from app.game.board.pointing import SendPing
from app.game.deciding import decide
from app.game.occasions import check_occasion
from app.grid.cells import Cell
from app.live.audience import Audience, CloseReason, Viewer, audience_for
from app.live.computing import Computing
from app.live.history import History
from app.live.presses import CallOff, check_repeat, current_press
from app.live.viewers import Update, Updates, Viewers, draw_update, draw_updates
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.store.server_messages import ServerMessage
from app.store.tables import ExtraWrite, OvertakenError, Tables
from app.views.table.moments import ChangeSummary, as_seated_then, latest_shown
from app.views.table.panels import people_of
from app.vision import remembering
from app.vision.knowledge import viewpoints_admitted_to
from app.vision.warming import warm_next_steps, warm_path

logger = logging.getLogger(__name__)
_ATTEMPTS = 30
"""How often a command is decided anew when other servers keep saving their changes first."""
_CHANGES_AT_ONCE = 50
_PINGS_KEPT = 32
"""Pings are not saved. The last few are remembered, so that one which is sent again shows once."""
_PLAYBACK_SECONDS = 1.5
"""Seconds between the events that delayed spectators are shown."""


class _Prepared(NamedTuple):
    """A change that is decided and drawn, of which nobody has been told."""

    change: Change
    state: State
    updates: Updates
    flush: Future[None] | None = None
    """Done once the change is on disk."""


class LiveTable:
    def __init__(
        self,
        table: str,
        tables: Tables,
        share: Callable[[ServerMessage], None] = lambda _: None,
        computing: Computing | None = None,
        rows_for: Callable[[State, Change, State], ExtraWrite | None] = lambda *_: None,
    ) -> None:
        """`rows_for` is given each change decided here, between the states before and after it, and does no I/O."""
        self._rows_for = rows_for
        self.id = table
        self.state: State = tables.load(table)
        self.links = tables.links(table)
        self.last_used = time.monotonic()
        self._playback: asyncio.Task[None] | None = None
        self._has_warm_caches = False
        self._tables = tables
        self._dependencies = Dependencies(read_change=partial(tables.change, table))
        self._lock = asyncio.Lock()
        self._computing = computing or Computing()
        self._share = share
        self._pings: deque[Change] = deque(maxlen=_PINGS_KEPT)
        self.history = History(table, tables, self._computing.give_way)
        self.viewers = Viewers(lambda: self.state, lambda present: share(ServerMessage(table=table, present=present)))
        self.closed = False

    @property
    def idle_seconds(self) -> float:
        return 0 if self.viewers.everyone else time.monotonic() - max(self.last_used, self.viewers.last_left)

    def place(self, seat: str) -> str:
        """A seat's public id. It names the table too, as copies of one archive share their seats' ids."""
        return f"{self.id}-{seat}"

    def as_of(self, seat: Seat, number: int | None = None) -> tuple[State, Seat]:
        """The table and the seat after that change, or as late as the seat may be shown.

        Blocks: call it from a worker thread.
        """
        now = self.state
        past = self.history.state_at(now, min(number or now.number, latest_shown(now, seat)))
        return past, as_seated_then(past, now, seat)

    async def submit(self, seat: str, command: Command) -> Result:
        return self.result_of(await self.change_for(seat, command))

    def result_of(self, change: Change) -> Result:
        issued = next((self.links.get(link.seat) for link in change.links if link.issue), None)
        return change.result | {"key": issued} if issued else change.result

    async def change_for(self, seat: str, command: Command) -> Change:
        press = current_press.get()
        if press.id and not command.id:
            command = command.model_copy(update={"id": press.id})
        # Shielded, so that a request that is given up on can't leave memory behind the disk.
        return await asyncio.shield(self._submit(seat, command, press.occasion))

    async def _submit(self, seat_id: str, command: Command, occasion: str) -> Change:
        async with self._lock:
            try:
                for _ in range(_ATTEMPTS):
                    if change := await self._attempt(seat_id, command, occasion):
                        return change
            except SQLAlchemyError as error:
                logger.exception("A change was not saved")
                # The line may have broken between a commit and its answer.
                is_in_doubt = self._tables.is_shared and isinstance(error, UNREACHABLE)
                raise Refusal(Reason.NO_DATABASE if is_in_doubt else Reason.NOT_SAVED) from error
            raise Refusal(Reason.TOO_FAST)

    async def _attempt(self, seat_id: str, command: Command, occasion: str) -> Change | None:
        """None if another server saved a change first. Nothing was then saved or told, and the table has caught up.

        A command is taken to be new, since the database won't save its id twice. Only one that fails is looked up.
        """
        seat = self.state.find(Seat, seat_id)
        if seat is None or self.closed:
            raise Refusal(Reason.NO_KEY)
        if isinstance(command, SendPing | CallOff) and (earlier := await self._earlier(seat, command)):
            return earlier
        try:
            prepared = await self._computing.run(
                partial(self._decide, self.state, seat, command, occasion, self.viewers.listed)
            )
            if prepared.flush:
                await _finished(prepared.flush)
        except Refusal:
            if earlier := await self._earlier(seat, command):
                return earlier
            raise
        except OvertakenError:
            await self._read_up_to(await asyncio.to_thread(self._tables.latest, self.id))
            return await self._earlier(seat, command)
        if prepared.flush:
            await self._adopt(prepared)
        else:
            self._show_ping(prepared)
            self._share(ServerMessage(table=self.id, ping=codec.dump_change(prepared.change).decode()))
        return prepared.change

    async def _earlier(self, seat: Seat, command: Command) -> Change | None:
        """The change that this very command has made before."""
        if not command.id:
            return None
        earlier = next((ping for ping in self._pings if (ping.seat, ping.command_id) == (seat.id, command.id)), None)
        earlier = earlier or await asyncio.to_thread(self._tables.change_by_command, self.id, seat.id, command.id)
        if earlier:
            check_repeat(command, earlier)
        return earlier

    def _decide(
        self, before: State, seat: Seat, command: Command, occasion: str, audiences: list[Audience]
    ) -> _Prepared:
        check_occasion(before, seat, command, occasion)
        change, state = decide(before, seat, command, self._dependencies)
        flush = None
        if change.edits or not change.ping:
            flush = self._tables.start_append(self.id, change, self._rows_for(before, change, state))
        return _Prepared(change, state, draw_updates(audiences, state, change), flush)

    async def _adopt(self, prepared: _Prepared) -> None:
        """Makes a saved change the table's present, and tells everyone."""
        before, (change, state, updates, _) = self.state, prepared
        if change.links:
            self.links = await asyncio.to_thread(self._tables.links, self.id)
        self.state = state
        self.viewers.tell(change, updates)
        self._start_delayed_playback()
        if change.walk and updates and (walker := state.find(Token, change.walk.token)) and walker.owner:
            self._computing.when_idle((self.id, "next steps"), warm_next_steps(state, change.edits))
        if state.by_id(Seat) is not before.by_id(Seat) and people_of(state) != people_of(before):
            self.viewers.presence.announce()

    def expect_walk(self, seat: Seat, token: str, cells: Iterable[Cell]) -> None:
        """Works out the sight along a previewed path, in the time before the token is dropped."""
        self._computing.when_idle((self.id, seat.id), warm_path(self.state, seat, token, cells), is_needed_soon=True)

    def _show_ping(self, prepared: _Prepared) -> None:
        self._pings.append(prepared.change)
        self.viewers.deliver({audience: Update(message) for audience, (message, _) in prepared.updates.items()})

    async def hear_ping(self, ping: Change) -> None:
        """Shows another server's ping, on a table that is at least as far on as it was there."""
        await self.catch_up(ping.number - 1)
        async with self._lock:
            if not self.closed and self.state.find(Seat, ping.seat):
                change = replace(ping, number=self.state.number + 1, cursor=self.state.cursor)
                self._show_ping(await self._drawn(change))

    async def _drawn(self, change: Change) -> _Prepared:
        """A change that was decided on another server."""
        before, audiences = self.state, self.viewers.listed

        def draw() -> _Prepared:
            state = before.after(change)
            return _Prepared(change, state, draw_updates(audiences, state, change))

        return await self._computing.run(draw)

    async def catch_up(self, number: int | None = None) -> None:
        """Takes in what other servers have saved: up to that change, or all of it."""
        if number is None:
            known = self.state.number
            number = await asyncio.to_thread(self._tables.latest, self.id)
            if number is not None and number < known:
                # The database was put back to an earlier moment.
                return await self.close(CloseReason.FELL_BEHIND)
        if number is None or number > self.state.number:
            await asyncio.shield(self._catch_up(number))
        return None

    async def _catch_up(self, number: int | None) -> None:
        async with self._lock:
            await self._read_up_to(number)

    async def _read_up_to(self, number: int | None) -> None:
        """`number` is None for a table that has been deleted."""
        while not self.closed and (number is None or self.state.number < number):
            last = min(number or 0, self.state.number + _CHANGES_AT_ONCE)
            changes = await asyncio.to_thread(self._tables.changes, self.id, self.state.number, last)
            if not changes:
                self._dismiss_all(CloseReason.NO_LONGER_WELCOME)
            for change in changes:
                await self._adopt(await self._drawn(change))

    def _start_delayed_playback(self) -> None:
        if self.viewers.lagging() and (self._playback is None or self._playback.done()):
            self._playback = asyncio.create_task(self._play_delayed())

    async def _play_delayed(self) -> None:
        """Plays what a delay has released, at a pace that can be watched."""
        while True:
            async with self._lock:
                if self.closed or not (lagging := self.viewers.lagging()):
                    return
                steps = {
                    audience: await asyncio.to_thread(self._next_delayed_message, audience) for audience in lagging
                }
                self.viewers.deliver({audience: update for audience, (update, _) in steps.items()})
            await asyncio.sleep(
                _PLAYBACK_SECONDS * any(update.message and is_eventful for update, is_eventful in steps.values())
            )

    def _next_delayed_message(self, audience: Audience) -> tuple[Update, bool]:
        state, seat = self.as_of(self.state.get(Seat, audience.seat), audience.number + 1)
        change = self.history.change_at(self.state, state.number)
        return draw_update(audience, state, change, seat), bool(change.walk or ChangeSummary.of(change).line_audiences)

    async def join(self, viewer: Viewer, key: str) -> None:
        """The whole view is queued between two changes, so that none is lost or seen twice."""
        if self.viewers.audiences and viewer.reader not in self.viewers.audiences:
            # Drawing it once beforehand fills the caches, and the table need not wait for that.
            seat = self.state.get(Seat, viewer.seat)
            await asyncio.to_thread(lambda: audience_for(viewer.reader, *self.as_of(seat)).whole())
        async with self._lock:
            if self.closed or self.links.get(viewer.by) != key:
                raise Refusal(Reason.NO_KEY)
            seat = self.state.get(Seat, viewer.seat)
            audience = self.viewers.audiences.get(viewer.reader) or await asyncio.to_thread(
                lambda: audience_for(viewer.reader, *self.as_of(seat))
            )
            viewer.send(await asyncio.to_thread(audience.whole))
            self.viewers.admit(viewer, audience)
        if not self._has_warm_caches:
            self._has_warm_caches = True
            self._computing.when_idle((self.id, "present"), _present_sight(self.state), is_needed_soon=True)

    async def close(self, why: CloseReason = CloseReason.NO_LONGER_WELCOME) -> None:
        async with self._lock:
            self._dismiss_all(why)

    def _dismiss_all(self, why: CloseReason) -> None:
        self.closed = True
        for viewer in self.viewers.everyone:
            viewer.dismiss(why)


async def _finished(flush: Future[None]) -> None:
    # It has mostly ended during the drawing, and waiting would then only cost a turn of the loop.
    return flush.result() if flush.done() else await asyncio.wrap_future(flush)


def _present_sight(state: State) -> Iterator[None]:
    """Works out what everyone sees, or the first move would have to wait for every wall in sight."""
    scene = state.get(Scene, state.settings.scene)
    remembering.remember_visible(state, scene, viewpoints_admitted_to(state, scene))
    yield
