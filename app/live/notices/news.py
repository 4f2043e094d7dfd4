"""What a change gives to be told, and the rows that say so in the change's own transaction."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection
from sqlmodel import col

from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.by_post.commands import SetByPost, StartNotices, has_default
from app.game.by_post.entities import ByPost, by_post_of
from app.store.notices.channels import Reach, remove_channels
from app.store.notices.outbox import SeatNews, queue_calls, queue_posts
from app.store.notices.waits import Alarms, sync_waits
from app.store.rows import ChannelRow
from app.views.table.notices import Call, GroupNews, calls_of, group_news, public_calls

logger = logging.getLogger(__name__)
SETTLING_SECONDS = 3
"""A notice waits this long, so that a slip which is undone at once calls nobody."""
GATHERING_SECONDS = 60
"""Between fights, a group is told what was done in this time as one post."""
_STARTS_TIMING = (SetByPost().type, StartNotices().type)
"""Even if they change nothing, as an imported table has its hours and no waits."""
Calls = Mapping[str, tuple[Call, ...]]


class News(NamedTuple):
    private: dict[str, SeatNews]
    public: dict[str, SeatNews]
    """Both by seat, for those that have a new call."""
    group: GroupNews | None
    waits: Calls | None
    """Everyone's calls, if they or the table's hours have changed."""


def all_calls(state: State) -> Calls:
    return {seat.id: calls for seat in state.seats(Role.GM, Role.PLAYER) if (calls := calls_of(state, seat))}


def _fresh(before: Calls, after: Calls) -> dict[str, SeatNews]:
    keys = {seat: {call.key for call in calls} for seat, calls in after.items()}
    news = {seat: SeatNews(now - {call.key for call in before.get(seat, ())}, now) for seat, now in keys.items()}
    return {seat: its_news for seat, its_news in news.items() if its_news.fresh}


def news_of(before: State, change: Change, after: State) -> News:
    earlier, calls = all_calls(before), all_calls(after)
    return News(
        private=_fresh(earlier, calls),
        public=_fresh(public_calls(before), public_calls(after)),
        group=group_news(before, change, after),
        waits=calls if calls != earlier or change.command in _STARTS_TIMING else None,
    )


def _unlinked_seats(change: Change) -> list[str]:
    """A new link ends the old one, and whoever held that must hear no more."""
    removed = [before.id for before, after in change.edits if after is None and type(before) is Seat]
    return removed + [link.seat for link in change.links]


class NoticeWriter:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.on_queued: Callable[[], None] = lambda: None
        """Called from a worker thread, before the change is saved. It may be called for one that never is."""

    def rows_for(self, table: str, before: State, change: Change, after: State) -> Callable[[Connection], None] | None:
        """What to write with the change, if anything. It does no I/O itself."""
        was, settings = by_post_of(before), by_post_of(after)
        unlinked = _unlinked_seats(change) if change.links or before.by_id(Seat) is not after.by_id(Seat) else []
        if not (was or settings or unlinked):
            return None
        news = News({}, {}, None, {} if was and not settings else None)
        try:
            news = news_of(before, change, after) if settings else news
        except Exception:
            # The move counts for more than the notice of it.
            logger.exception("A change's notices could not be worked out")
        if not (unlinked or news.private or news.public or news.group or news.waits is not None):
            return None
        self.on_queued()
        return partial(self._write, table, news, unlinked, was or ByPost(), after)

    def _write(
        self, table: str, news: News, unlinked: list[str], was: ByPost, after: State, connection: Connection
    ) -> None:
        now, settings = self.clock(), by_post_of(after) or ByPost()
        if unlinked:
            remove_channels(connection, col(ChannelRow.table_id) == table, col(ChannelRow.seat).in_(unlinked))
        if news.waits is not None:
            standing = {
                (seat, call.key): _alarms(settings, after, seat, call, now)
                for seat, calls in news.waits.items()
                for call in calls
            }
            # New hours count from now, or a first deadline could fall on everyone at once.
            reset = ("remind_at",) * (was.reminder_hours != settings.reminder_hours)
            reset += ("play_at",) * (was.deadline_hours != settings.deadline_hours)
            sync_waits(connection, table, standing, now, reset)
        if news.group:
            pause = SETTLING_SECONDS if news.group is GroupNews.TURN_ENDED else GATHERING_SECONDS
            queue_posts(connection, table, now, now + pause)
        queue_calls(connection, table, Reach.SEAT, news.private, now, now + SETTLING_SECONDS)
        queue_calls(connection, table, Reach.MENTION, news.public, now, now + SETTLING_SECONDS)


def _alarms(settings: ByPost, state: State, seat: str, call: Call, now: float) -> Alarms:
    is_playable = state.get(Seat, seat).role is Role.PLAYER and has_default(state, call)
    deadline = settings.deadline_hours * is_playable
    return Alarms(*(now + hours * 3600 if hours else None for hours in (settings.reminder_hours, deadline)))
