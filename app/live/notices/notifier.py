"""Linking channels, and the loop that sends what is due and keeps deadlines. Every server runs one."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Engine

from app.engine import limits
from app.engine.refusals import Reason
from app.engine.seats import Role
from app.game.by_post.commands import PlayOverdue, StartNotices
from app.live.hub import Hub
from app.live.live_table import LiveTable
from app.live.notices.delivery import LONGEST_RETRY_SECONDS, MOST_ATTEMPTS, Delivery, DeliveryTools
from app.live.notices.news import SETTLING_SECONDS
from app.live.notices.service import Service
from app.live.notices.web_client import WebClient
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.store.notices.channels import Channel, Channels, Reach
from app.store.notices.looks import Looks
from app.store.notices.outbox import LEASE_SECONDS, NoticeOutbox, QueuedNotice
from app.store.notices.waits import Wait, Waits
from app.views.table.posts import position_after

logger = logging.getLogger(__name__)
_POLL_SECONDS = 30
"""How soon a server finds what another has queued and then could not send."""
_PASSING_REFUSALS = (Reason.NO_DATABASE, Reason.NOT_SAVED, Reason.TOO_FAST)


class Notifier:
    def __init__(self, hub: Hub, engine: Engine, client: WebClient | None = None) -> None:
        self.services: dict[str, Service] = {}
        """By `Channel.service`."""
        self.client = client or WebClient()
        self.clock = hub.notice_writer.clock
        self.channels, self.waits, self.looks = Channels(engine), Waits(engine), Looks(engine)
        self._hub, self._outbox = hub, NoticeOutbox(engine)
        self._woken = asyncio.Event()
        self._errands: set[asyncio.Task[None]] = set()

    async def link(self, live_table: LiveTable, by: str, channel: Channel, *, greet: bool = True) -> Channel:
        """`by` is the seat that asks. The channel is told of what happens from now on."""
        others = await asyncio.to_thread(self.channels.of_table, live_table.id)
        if sum(one.seat == channel.seat and one.id != channel.id for one in others) >= limits.CHANNELS:
            raise Refusal(Reason.TOO_MANY, limit=limits.CHANNELS)
        await live_table.submit(by, StartNotices())
        number = live_table.state.number
        channel = replace(channel, position=position_after(number) if channel.reach is Reach.GROUP else number)
        if not await asyncio.to_thread(self.channels.put, channel):
            raise Refusal(Reason.NO_KEY)
        if greet:
            await self.greet(channel)
        return channel

    def expect_reply(self, channel: Channel) -> None:
        """A reply is about to tell the seat of its calls, so their notice leaves only if that is lost. Blocks."""
        self._outbox.put_off(channel.id, self.clock() + LEASE_SECONDS)

    def note_told(self, channel: Channel, number: int, calls: set[str]) -> None:
        """A seat was told, in answer to its own message, so no notice need say the same. Blocks."""
        self.channels.edit(channel, position=number, parts_sent=0)
        self._outbox.drop_told(channel.id, calls)

    async def greet(self, channel: Channel) -> None:
        await asyncio.to_thread(self._outbox.greet, channel.table_id, channel.id, self.clock())
        self._woken.set()

    async def run(self) -> None:
        """Runs for as long as the server does."""
        loop = asyncio.get_running_loop()

        def wake_when_settled() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(loop.call_later, SETTLING_SECONDS, self._woken.set)

        self._hub.notice_writer.on_queued = wake_when_settled
        try:
            while True:
                self._woken.clear()
                pause: float = _POLL_SECONDS
                try:
                    pause = await self._start_what_is_due()
                except UNREACHABLE:
                    pass
                except Exception:
                    logger.exception("Notices could not be read")
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._woken.wait()
        finally:
            for errand in self._errands:
                errand.cancel()
            await self.client.close()

    async def do_what_is_due(self) -> None:
        """One pass of the loop, to its end."""
        await self._start_what_is_due()
        await asyncio.gather(*self._errands)

    async def _start_what_is_due(self) -> float:
        """Gives the seconds until the next look. Nothing is awaited, so that a slow service holds up no other."""
        overdue, lanes, next_due = await asyncio.to_thread(self._claim, self.clock())
        for table in {wait.table_id for wait in overdue}:
            self._start(self._play_overdue([wait for wait in overdue if wait.table_id == table]))
        for lane in lanes:
            self._start(self._deliver(lane))
        return min(max(next_due - self.clock(), 0.2), _POLL_SECONDS)

    def _claim(self, now: float) -> tuple[list[Wait], list[list[QueuedNotice]], float]:
        """It reads before it writes, so that an idle server never takes the write lock."""
        alarm, overdue = self.waits.next_due(), []
        if alarm is not None and alarm <= now:
            self.waits.queue_reminders(now)
            overdue = self.waits.claim_overdue(now)
        due = self._outbox.next_due()
        notices = self._outbox.claim(now) if due is not None and due <= now else []
        return overdue, self._lanes(notices), min(alarm or float("inf"), due or float("inf"))

    def _lanes(self, notices: list[QueuedNotice]) -> list[list[QueuedNotice]]:
        """Notices that go one after another: a group's post, and then the mentions below it."""
        tables = {notice.table_id for notice in notices}
        channels = {channel.id: channel for table in tables for channel in self.channels.of_table(table)}
        lanes: dict[object, list[QueuedNotice]] = defaultdict(list)
        for notice in sorted(notices, key=lambda notice: bool(notice.calls)):
            if (channel := channels.get(notice.channel)) is None:
                self._outbox.finish(notice)
            else:
                lanes[channel.id if channel.reach is Reach.SEAT else (channel.table_id, channel.service)].append(notice)
        return list(lanes.values())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        errand = asyncio.create_task(work)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)
        errand.add_done_callback(lambda _: self._woken.set())

    async def _deliver(self, lane: list[QueuedNotice]) -> None:
        for notice in lane:
            try:
                await self._deliver_one(notice)
            except UNREACHABLE:
                # The claim runs out, and the notice is tried again.
                continue
            except Exception:
                logger.exception("A notice could not be made")
                with suppress(*UNREACHABLE):
                    await asyncio.to_thread(self._set_aside, notice)

    def _set_aside(self, notice: QueuedNotice) -> None:
        if notice.attempts + 1 < MOST_ATTEMPTS:
            self._outbox.retry(notice, self.clock() + LONGEST_RETRY_SECONDS)
        else:
            self._outbox.finish(notice)

    async def _deliver_one(self, notice: QueuedNotice) -> None:
        channels = await asyncio.to_thread(self.channels.of_table, notice.table_id)
        channel = next((one for one in channels if one.id == notice.channel), None)
        # The host may have switched its service off.
        if channel is None or channel.service not in self.services:
            return await asyncio.to_thread(self._outbox.finish, notice)
        groups = (one for one in channels if one.reach is Reach.GROUP and one.service == channel.service)
        group = next(groups, None) if channel.reach is Reach.MENTION else None
        tools = DeliveryTools(self.channels, self._outbox, self.looks, self._hub.pictures, self.client, self.clock)
        live_table = await self._hub.live_table(notice.table_id)
        return await Delivery(tools, self.services[channel.service], live_table, notice, channel, group).run()

    async def _play_overdue(self, waits: list[Wait]) -> None:
        for wait in sorted(waits, key=lambda wait: (wait.since, wait.call)):
            try:
                live_table = await self._hub.live_table(wait.table_id)
                gm = min(seat.id for seat in live_table.state.seats(Role.GM))
                # The wait's id makes a second server's try a repeat, which does nothing.
                await live_table.submit(gm, PlayOverdue(id=f"overdue-{wait.id}", seat=wait.seat, call=wait.call))
            except UNREACHABLE:
                continue
            except Refusal as refusal:
                if refusal.reason in _PASSING_REFUSALS:
                    continue
            except Exception:
                logger.exception("A deadline could not be kept")
            with suppress(*UNREACHABLE):
                await asyncio.to_thread(self.waits.drop_deadline, wait)
