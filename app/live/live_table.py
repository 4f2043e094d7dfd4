"""A table in memory. Commands pass through one at a time: decided, saved, and only then sent to viewers."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from app.engine.commands import Command
from app.engine.draft import Dependencies
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import Change, Result, State
from app.game.board.entities import Scene
from app.game.deciding import decide
from app.game.occasions import check_occasion
from app.live.audience import Audience, CloseReason, Viewer, audience_for
from app.live.cpu_gate import CpuGate
from app.live.history import History
from app.live.presence import Headcount
from app.live.presses import check_repeat, current_press
from app.live.viewers import Messages, Viewers, try_advance
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.store.tables import ExtraWrite, OvertakenError, Tables
from app.views.table.moments import ChangeSummary, as_seated_then, latest_shown
from app.views.table.panels import people_of
from app.vision import remembering
from app.vision.knowledge import viewpoints_admitted_to

logger = logging.getLogger(__name__)
_ATTEMPTS = 30
"""How often a command is decided anew when other servers keep saving their changes first."""
_CHANGES_AT_ONCE = 50
_PLAYBACK_SECONDS = 1.5
"""Seconds between the events that delayed spectators are shown."""


class LiveTable:
    def __init__(
        self,
        table: str,
        tables: Tables,
        share: Callable[[Headcount], None] = lambda _: None,
        cpu_gate: CpuGate | None = None,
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
        self._cpu_gate = cpu_gate or CpuGate()
        self.history = History(table, tables, self._cpu_gate)
        self.viewers = Viewers(lambda: self.state, share)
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
            for _ in range(_ATTEMPTS):
                seat = self.state.find(Seat, seat_id)
                if seat is None or self.closed:
                    raise Refusal(Reason.NO_KEY)
                try:
                    return await self._apply_and_tell(partial(self._decide_and_save, seat, command, occasion))
                except OvertakenError:
                    # Nothing was saved or told, so the command is decided anew on what the other server left.
                    await self._read_up_to(await asyncio.to_thread(self._tables.latest, self.id))
            raise Refusal(Reason.TOO_FAST)

    def _decide_and_save(self, seat: Seat, command: Command, occasion: str) -> tuple[Change, State]:
        """A repeated command gets its first change back, and leaves the state as it is."""
        try:
            if command.id and (earlier := self._tables.change_by_command(self.id, seat.id, command.id)):
                check_repeat(command, earlier)
                return earlier, self.state
            check_occasion(self.state, seat, command, occasion)
            with self._cpu_gate.turn():
                change, state = decide(self.state, seat, command, self._dependencies)
            self._tables.append(self.id, change, self._rows_for(self.state, change, state))
        except SQLAlchemyError as error:
            logger.exception("A change was not saved")
            # The line may have broken between a commit and its answer.
            is_in_doubt = self._tables.is_shared and isinstance(error, UNREACHABLE)
            raise Refusal(Reason.NO_DATABASE if is_in_doubt else Reason.NOT_SAVED) from error
        return change, state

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
                await self._apply_and_tell(partial(self._apply_saved, change))

    def _apply_saved(self, change: Change) -> tuple[Change, State]:
        return change, self.state.after(change)

    async def _apply_and_tell(self, write: Callable[[], tuple[Change, State]]) -> Change:
        """`write` runs in a thread, and gives a saved change with the state after it. Everyone is then told."""
        before, audiences = self.state, list(self.viewers.audiences.values())

        def advance() -> tuple[Change, Messages]:
            change, state = write()
            if state is before:
                return change, {}
            if change.links:
                self.links = self._tables.links(self.id)
            self.state = state
            with self._cpu_gate.turn():
                return change, {
                    one: try_advance(one, state, change) if self.viewers.is_live(one, change) else ""
                    for one in audiences
                }

        change, messages = await asyncio.to_thread(advance)
        if messages:
            self.viewers.tell(change, messages)
        self._start_delayed_playback()
        if self.state.by_id(Seat) is not before.by_id(Seat) and people_of(self.state) != people_of(before):
            self.viewers.presence.announce()
        return change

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
                self.viewers.deliver({audience: message for audience, (message, _) in steps.items()})
            await asyncio.sleep(
                _PLAYBACK_SECONDS * any(message and is_eventful for message, is_eventful in steps.values())
            )

    def _next_delayed_message(self, audience: Audience) -> tuple[str | None, bool]:
        state, seat = self.as_of(self.state.get(Seat, audience.seat), audience.number + 1)
        change = self.history.change_at(self.state, state.number)
        return try_advance(audience, state, change, seat), bool(change.walk or ChangeSummary.of(change).line_audiences)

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
            asyncio.get_running_loop().run_in_executor(None, self._warm_caches)

    def _warm_caches(self) -> None:
        """Works out what everyone sees, or the first move would have to wait for every wall in sight."""
        state = self.state
        scene = state.get(Scene, state.settings.scene)
        with self._cpu_gate.turn():
            remembering.remember_visible(state, scene, viewpoints_admitted_to(state, scene))

    async def close(self, why: CloseReason = CloseReason.NO_LONGER_WELCOME) -> None:
        async with self._lock:
            self._dismiss_all(why)

    def _dismiss_all(self, why: CloseReason) -> None:
        self.closed = True
        for viewer in self.viewers.everyone:
            viewer.dismiss(why)
