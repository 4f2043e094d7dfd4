"""A table in memory. Commands pass through one at a time: decided, saved, and only then told."""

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
from app.live.viewers import Messages, Viewers, advanced
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.store.tables import OvertakenError, Tables
from app.views.table.moments import ChangeSummary, as_seated_then, horizon
from app.views.table.panels import people_of
from app.vision import remembering
from app.vision.knowledge import viewpoints_admitted_to

logger = logging.getLogger(__name__)
_ATTEMPTS = 30
"""At a command that other servers keep getting ahead of."""
_CHANGES_AT_ONCE = 50
_SHOW_PACE = 1.5
"""Seconds between the deeds that delayed spectators are shown."""


class LiveTable:
    def __init__(
        self,
        table: str,
        tables: Tables,
        share: Callable[[Headcount], None] = lambda _: None,
        cpu_gate: CpuGate | None = None,
    ) -> None:
        self.table = table
        self.state: State = tables.load(table)
        self.links = tables.links(table)
        self.last_used = time.monotonic()
        self._show: asyncio.Task[None] | None = None
        self._is_surveyed = False
        self._tables = tables
        self._dependencies = Dependencies(read_change=partial(tables.change, table))
        self._turn = asyncio.Lock()
        self._cpu_gate = cpu_gate or CpuGate()
        self.history = History(table, tables, self._cpu_gate)
        self.gallery = Viewers(lambda: self.state, share)
        self.closed = False

    @property
    def idle_seconds(self) -> float:
        return 0 if self.gallery.viewers else time.monotonic() - max(self.last_used, self.gallery.last_left)

    def place(self, seat: str) -> str:
        """A seat's public id. It names the table too, as copies of one archive share their seats' ids."""
        return f"{self.table}-{seat}"

    def as_of(self, seat: Seat, number: int | None = None) -> tuple[State, Seat]:
        """The table and the seat after that change, or as late as the seat may be shown. For threads."""
        now = self.state
        past = self.history.state_at(now, min(number or now.number, horizon(now, seat)))
        return past, as_seated_then(past, now, seat)

    async def submit(self, seat: str, command: Command) -> Result:
        return self.result_of(await self.change_for(seat, command))

    def result_of(self, change: Change) -> Result:
        issued = next((self.links.get(order.seat) for order in change.links if order.issue), None)
        return change.result | {"key": issued} if issued else change.result

    async def change_for(self, seat: str, command: Command) -> Change:
        press = current_press.get()
        if press.id and not command.id:
            command = command.model_copy(update={"id": press.id})
        # Shielded, so that a request that is given up on can't leave memory behind the disk.
        return await asyncio.shield(self._submit(seat, command, press.occasion))

    async def _submit(self, seat_id: str, command: Command, occasion: str) -> Change:
        async with self._turn:
            for _ in range(_ATTEMPTS):
                seat = self.state.find(Seat, seat_id)
                if seat is None or self.closed:
                    raise Refusal(Reason.NO_KEY)
                try:
                    return await self._turn_page(partial(self._carry_out, seat, command, occasion))
                except OvertakenError:
                    # Nothing was saved or told, so the command is decided anew on what the other server left.
                    await self._read_up_to(await asyncio.to_thread(self._tables.latest, self.table))
            raise Refusal(Reason.TOO_FAST)

    def _carry_out(self, seat: Seat, command: Command, occasion: str) -> tuple[Change, State]:
        """A repeated command gets its first change back, and leaves the state as it is."""
        try:
            if command.id and (earlier := self._tables.change_by_command(self.table, seat.id, command.id)):
                check_repeat(command, earlier)
                return earlier, self.state
            check_occasion(self.state, seat, command, occasion)
            with self._cpu_gate.turn():
                change, state = decide(self.state, seat, command, self._dependencies)
            self._tables.append(self.table, change)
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
            number = await asyncio.to_thread(self._tables.latest, self.table)
            if number is not None and number < known:
                # The database was put back to an earlier moment.
                return await self.close(CloseReason.FELL_BEHIND)
        if number is None or number > self.state.number:
            await asyncio.shield(self._catch_up(number))
        return None

    async def _catch_up(self, number: int | None) -> None:
        async with self._turn:
            await self._read_up_to(number)

    async def _read_up_to(self, number: int | None) -> None:
        """None is for a table that has been deleted."""
        while not self.closed and (number is None or self.state.number < number):
            last = min(number or 0, self.state.number + _CHANGES_AT_ONCE)
            changes = await asyncio.to_thread(self._tables.changes, self.table, self.state.number, last)
            if not changes:
                self._dismiss_all(CloseReason.NO_LONGER_WELCOME)
            for change in changes:
                await self._turn_page(partial(self._take_in, change))

    def _take_in(self, change: Change) -> tuple[Change, State]:
        return change, self.state.after(change)

    async def _turn_page(self, write: Callable[[], tuple[Change, State]]) -> Change:
        """`write` runs in a thread, and gives a saved change with the state after it. Everyone is then told."""
        before, audiences = self.state, list(self.gallery.audiences.values())

        def advance() -> tuple[Change, Messages]:
            change, state = write()
            if state is before:
                return change, {}
            if change.links:
                self.links = self._tables.links(self.table)
            self.state = state
            with self._cpu_gate.turn():
                return change, {
                    one: advanced(one, state, change) if self.gallery.is_live(one, change) else "" for one in audiences
                }

        change, messages = await asyncio.to_thread(advance)
        if messages:
            self.gallery.tell(change, messages)
        self._keep_show_running()
        if self.state.by_id(Seat) is not before.by_id(Seat) and people_of(self.state) != people_of(before):
            self.gallery.presence.announce()
        return change

    def _keep_show_running(self) -> None:
        if self.gallery.lagging() and (self._show is None or self._show.done()):
            self._show = asyncio.create_task(self._run_show())

    async def _run_show(self) -> None:
        """Plays what a delay has released, at a pace that can be watched."""
        while True:
            async with self._turn:
                if self.closed or not (lagging := self.gallery.lagging()):
                    return
                steps = {audience: await asyncio.to_thread(self._step, audience) for audience in lagging}
                self.gallery.deliver({audience: message for audience, (message, _) in steps.items()})
            await asyncio.sleep(_SHOW_PACE * any(message and is_eventful for message, is_eventful in steps.values()))

    def _step(self, audience: Audience) -> tuple[str | None, bool]:
        state, seat = self.as_of(self.state.get(Seat, audience.seat), audience.number + 1)
        change = self.history.change_at(self.state, state.number)
        return advanced(audience, state, change, seat), bool(change.walk or ChangeSummary.of(change).notices)

    async def join(self, viewer: Viewer, key: str) -> None:
        """The whole view is queued between two changes, so that none is lost or seen twice."""
        if self.gallery.audiences and viewer.reader not in self.gallery.audiences:
            # Drawing it once beforehand fills the caches, and the table need not wait for that.
            seat = self.state.get(Seat, viewer.seat)
            await asyncio.to_thread(lambda: audience_for(viewer.reader, *self.as_of(seat)).whole())
        async with self._turn:
            if self.closed or self.links.get(viewer.by) != key:
                raise Refusal(Reason.NO_KEY)
            seat = self.state.get(Seat, viewer.seat)
            audience = self.gallery.audiences.get(viewer.reader) or await asyncio.to_thread(
                lambda: audience_for(viewer.reader, *self.as_of(seat))
            )
            viewer.send(await asyncio.to_thread(audience.whole))
            self.gallery.admit(viewer, audience)
        if not self._is_surveyed:
            self._is_surveyed = True
            asyncio.get_running_loop().run_in_executor(None, self._survey)

    def _survey(self) -> None:
        """For the caches that it fills: the first move would otherwise have to survey every wall in sight."""
        state = self.state
        scene = state.get(Scene, state.settings.scene)
        with self._cpu_gate.turn():
            remembering.remember_visible(state, scene, viewpoints_admitted_to(state, scene))

    async def close(self, why: CloseReason = CloseReason.NO_LONGER_WELCOME) -> None:
        async with self._turn:
            self._dismiss_all(why)

    def _dismiss_all(self, why: CloseReason) -> None:
        self.closed = True
        for viewer in self.gallery.viewers:
            viewer.dismiss(why)
