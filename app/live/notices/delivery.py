"""Sending one claimed notice. Its words are made now, so nothing stale or undone leaves."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from zlib import crc32

from app.engine.seats import Seat
from app.engine.state import State
from app.game.by_post.entities import by_post_of
from app.live.live_table import LiveTable
from app.live.notices.service import (
    Content,
    DeliveryError,
    Greeting,
    GroupPost,
    MentionNotice,
    Outgoing,
    Problem,
    SeatNotice,
    Service,
)
from app.live.notices.web_client import WebClient
from app.live.posts import MOST_POSTS_AT_ONCE, BoardSnapshot, PostMaker, board_of, picture_of
from app.render.picture import close_up
from app.store.notices.channels import Channel, Channels, Reach
from app.store.notices.looks import Looks
from app.store.notices.outbox import NoticeKind, NoticeOutbox, QueuedNotice
from app.store.pictures import Pictures
from app.views.table.notices import calls_of, public_calls
from app.views.table.posts import Post

logger = logging.getLogger(__name__)
GRACE_SECONDS = 300
"""Someone who saw their call on the page, and left without acting, is told after this long."""
RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 3600
MOST_ATTEMPTS = 34
"""With pauses that double up to an hour, about a day."""


def drawn_board(pictures: Pictures, channel: Channel, board: BoardSnapshot) -> bytes | None:
    """None where there is nothing to show, as on most of an expedition."""
    if not (board.view.tokens or board.view.backdrop):
        return None
    return picture_of(pictures, channel.table_id, board, channel.language, close_up(board.view))


def _checksum(of_earlier: int, part: Outgoing) -> int:
    """It fits a signed 32-bit column."""
    return crc32(repr(part.options).encode(), of_earlier) >> 1


class _LostClaimError(Exception):
    pass


@dataclass(frozen=True)
class DeliveryTools:
    channels: Channels
    outbox: NoticeOutbox
    looks: Looks
    pictures: Pictures
    client: WebClient
    clock: Callable[[], float]


@dataclass
class Delivery:
    tools: DeliveryTools
    service: Service
    live_table: LiveTable
    notice: QueuedNotice
    channel: Channel
    group: Channel | None
    """Only for a mention: the group in which it is made."""

    async def run(self) -> None:
        try:
            await self._send_all()
        except _LostClaimError:
            return
        except DeliveryError as error:
            await asyncio.to_thread(self._note_failure, error)

    async def _send_all(self) -> None:
        state, tools = self.live_table.state, self.tools
        if self.notice.kind == NoticeKind.GREETING:
            await self._send(Greeting(state.settings.name))
        if self.channel.reach is Reach.GROUP:
            await self._send_posts(state)
        elif content := await asyncio.to_thread(self._calls, state):
            if (earliest := await asyncio.to_thread(self._earliest)) > tools.clock():
                return await asyncio.to_thread(tools.outbox.postpone, self.notice, earliest)
            await self._send(content, position=state.number, parts_sent=0)
        return await asyncio.to_thread(tools.outbox.finish, self.notice)

    def _earliest(self) -> float:
        """Not while the seat is looking. A mention also waits for the post above it."""
        looked = self.tools.looks.until(self.channel.table_id, self.channel.seat)
        grace = looked + GRACE_SECONDS if looked > self.notice.created else 0
        return max(grace, self.tools.outbox.retry_time(self.group.id)) if self.group else grace

    def _calls(self, state: State) -> SeatNotice | MentionNotice | None:
        """None if all that the notice was about is over."""
        seat, is_private = state.find(Seat, self.channel.seat), self.channel.reach is Reach.SEAT
        if seat is None or by_post_of(state) is None:
            return None
        calls = calls_of(state, seat) if is_private else public_calls(state).get(seat.id, ())
        if {call.key for call in calls}.isdisjoint(self.notice.calls.split()):
            return None
        is_reminder = self.notice.kind == NoticeKind.REMINDER
        if is_private:
            return SeatNotice(
                self.live_table, state, seat, calls, is_reminder, lambda: self._picture(board_of(state, seat))
            )
        return MentionNotice(self.group, calls, is_reminder) if self.group and self.group.address else None

    async def _send_posts(self, state: State) -> None:
        if by_post_of(state) is None or not self.channel.address:
            return
        posts = await asyncio.to_thread(self._untold_posts)
        for post, position, board in posts:
            try:
                await self._send(GroupPost(post, partial(self._drawn_later, board)), position=position, parts_sent=0)
            except DeliveryError as error:
                # It may be refused for its words, and must not then keep back the later ones.
                if error.problem is not Problem.REFUSED or position == posts[-1][1]:
                    raise

    def _untold_posts(self) -> Sequence[tuple[Post, int, Callable[[], BoardSnapshot]]]:
        maker, after = PostMaker.for_group(self.live_table), self.channel.position
        if self.channel.scope == "round":
            return maker.finished("round", after)
        turns = maker.finished("turn", after)
        # A delay may release more turns than are given at once, and those are posted as rounds.
        if len(turns) < MOST_POSTS_AT_ONCE or not (rounds := maker.finished("round", after)):
            return turns
        return [*rounds, *maker.finished("turn", rounds[-1][1])]

    def _drawn_later(self, board: Callable[[], BoardSnapshot]) -> bytes | None:
        return self._picture(board())

    def _picture(self, board: BoardSnapshot) -> bytes | None:
        return drawn_board(self.tools.pictures, self.channel, board)

    async def _send(self, content: Content, **progress: int) -> None:
        """Goes on after the parts that an earlier try sent, if it still begins with them."""
        tools = self.tools
        requests = await asyncio.to_thread(self.service.requests, self.channel, content)
        checksums = list(accumulate(requests[:-1], _checksum, initial=0))
        sent = checksums.index(self.channel.parts_sent) if self.channel.parts_sent in checksums else 0
        for count, outgoing in enumerate(requests[sent:], sent + 1):
            if not await asyncio.to_thread(tools.outbox.renew, self.notice, tools.clock()):
                raise _LostClaimError
            self.service.check(await tools.client.post(outgoing))
            if count < len(requests):
                await self._record(parts_sent=checksums[count])
        await self._record(**progress)

    async def _record(self, **progress: int) -> None:
        # A part that went through starts the count of failures again.
        self.notice = self.notice._replace(attempts=0)
        await asyncio.to_thread(
            self.tools.channels.edit, self.channel, tried=self.tools.clock(), problem="", **progress
        )

    def _note_failure(self, error: DeliveryError) -> None:
        tools, now = self.tools, self.tools.clock()
        # A mention goes through its group's address, so a failure is the group's.
        channel = self.group or self.channel
        is_retried = error.is_passing and self.notice.attempts + 1 < MOST_ATTEMPTS
        problem = Problem.GIVEN_UP if error.is_passing and not is_retried else error.problem
        if problem is not Problem.GONE:
            tools.channels.edit(channel, tried=now, problem=problem.code, address=error.new_address or channel.address)
        elif channel.reach is Reach.GROUP:
            # Kept without its address, so that the GM sees why the posts have stopped.
            tools.channels.edit(channel, tried=now, problem=problem.code, address="")
        else:
            tools.channels.remove(channel)
        if is_retried:
            pause = min(RETRY_SECONDS * 2**self.notice.attempts, LONGEST_RETRY_SECONDS)
            tools.outbox.retry(self.notice, now + (error.wait or pause))
        else:
            logger.warning("A notice of table %s did not reach %s: %s", channel.table_id, channel.service, problem.code)
            tools.outbox.finish(self.notice)
