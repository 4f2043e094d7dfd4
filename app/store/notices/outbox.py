"""Notices that wait to be sent. A channel has one at most, and its words are made when it leaves."""

import secrets
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, case, delete, func, update
from sqlmodel import col, select

from app.store.database import upsert, writing
from app.store.notices.channels import Reach
from app.store.rows import ChannelRow, NoticeRow

LEASE_SECONDS = 120
"""For this long a notice is one server's to send. If that server dies, another then takes it."""
_CLAIMED_AT_ONCE = 50
_READY_AT = case((col(NoticeRow.due) > NoticeRow.held_until, NoticeRow.due), else_=NoticeRow.held_until)


class NoticeKind(StrEnum):
    NEWS = "news"
    REMINDER = "reminder"
    GREETING = "greeting"
    """Shows whoever has linked a channel that it works."""


class QueuedNotice(NamedTuple):
    channel: str
    table_id: str
    kind: str
    calls: str
    """The keys, between spaces, of the calls that it is about."""
    created: float
    attempts: int
    version: int
    claim: str


class SeatNews(NamedTuple):
    fresh: Collection[str]
    standing: Collection[str]
    """The keys of the seat's new calls, and of all of them."""


def _put(
    connection: Connection, table: str, channel: str, kind: NoticeKind, calls: str, now: float, due: float
) -> None:
    """A notice that is waiting takes this one in, and keeps its claim or its pause after a failure."""
    fields = {"kind": kind, "calls": calls, "created": now}
    row = upsert(connection.engine, NoticeRow)
    sooner = case((col(NoticeRow.due) < due, NoticeRow.due), else_=due)
    connection.execute(
        row.values(channel=channel, table_id=table, due=due, **fields).on_conflict_do_update(
            index_elements=["channel"],
            set_=fields | {"due": due if calls else sooner, "version": NoticeRow.version + 1},
        )
    )


def queue_calls(
    connection: Connection,
    table: str,
    reach: Reach,
    news: Mapping[str, SeatNews],
    now: float,
    due: float,
    kind: NoticeKind = NoticeKind.NEWS,
) -> None:
    """`news` is by seat."""
    channels = (
        select(ChannelRow.id, ChannelRow.seat, NoticeRow.calls)
        .outerjoin(NoticeRow, col(NoticeRow.channel) == ChannelRow.id)
        .where(ChannelRow.table_id == table, ChannelRow.reach == reach, col(ChannelRow.seat).in_(news))
    )
    for channel, seat, unsent in connection.execute(channels).all() if news else ():
        keys = {*news[seat].fresh, *(key for key in (unsent or "").split() if key in news[seat].standing)}
        _put(connection, table, channel, kind, " ".join(sorted(keys)), now, due)


def queue_posts(connection: Connection, table: str, now: float, due: float) -> None:
    groups = select(ChannelRow.id).where(
        ChannelRow.table_id == table, ChannelRow.reach == Reach.GROUP, ChannelRow.address != ""
    )
    for channel in connection.scalars(groups).all():
        _put(connection, table, channel, NoticeKind.NEWS, "", now, due)


def _still_claimed(notice: QueuedNotice) -> tuple[ColumnElement[bool], ...]:
    return col(NoticeRow.channel) == notice.channel, col(NoticeRow.claim) == notice.claim


class NoticeOutbox:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def greet(self, table: str, channel: str, now: float) -> None:
        with writing(self._engine) as connection:
            _put(connection, table, channel, NoticeKind.GREETING, "", now, now)

    def put_off(self, channel: str, due: float) -> None:
        """Whatever waits for the channel, until then or until there is more news."""
        with writing(self._engine) as connection:
            connection.execute(update(NoticeRow).where(col(NoticeRow.channel) == channel).values(due=due))

    def drop_told(self, channel: str, calls: Collection[str]) -> None:
        """Drops the channel's notice, unless it is about a call that is not among those."""
        own = col(NoticeRow.channel) == channel
        with writing(self._engine) as connection:
            waiting = connection.scalar(select(NoticeRow.calls).where(own))
            if waiting and set(waiting.split()) <= set(calls):
                connection.execute(delete(NoticeRow).where(own, col(NoticeRow.calls) == waiting))

    def next_due(self) -> float | None:
        with self._engine.connect() as connection:
            earliest: float | None = connection.scalar(select(func.min(_READY_AT)))
        return earliest

    def retry_time(self, channel: str) -> float:
        """When the channel's notice is to be tried again, or 0 if it has not failed."""
        failed = select(NoticeRow.held_until).where(NoticeRow.channel == channel, NoticeRow.claim == "")
        with self._engine.connect() as connection:
            return connection.scalar(failed) or 0

    def claim(self, now: float) -> list[QueuedNotice]:
        ready = select(NoticeRow.channel).where(now >= _READY_AT).order_by(col(NoticeRow.due)).limit(_CLAIMED_AT_ONCE)
        claiming = (
            update(NoticeRow)
            .where(col(NoticeRow.channel).in_(ready.with_for_update(skip_locked=True)), now >= _READY_AT)
            .values(held_until=now + LEASE_SECONDS, claim=secrets.token_hex(8))
            .returning(*(getattr(NoticeRow, name) for name in QueuedNotice._fields))
        )
        with writing(self._engine) as connection:
            return [QueuedNotice(*row) for row in connection.execute(claiming)]

    def renew(self, notice: QueuedNotice, now: float) -> bool:
        """False if another server has taken it over, or its channel has been unlinked."""
        return self._edit(notice, held_until=now + LEASE_SECONDS)

    def retry(self, notice: QueuedNotice, at: float) -> None:
        """Not before then, whatever news is added to it."""
        self._edit(notice, held_until=at, attempts=notice.attempts + 1, claim="")

    def postpone(self, notice: QueuedNotice, due: float) -> None:
        """Until then, or until there is more news."""
        later = case((col(NoticeRow.version) == notice.version, due), else_=NoticeRow.due)
        self._edit(notice, held_until=0, due=later, claim="")

    def finish(self, notice: QueuedNotice) -> None:
        """News that was added while it was on its way stays."""
        with writing(self._engine) as connection:
            connection.execute(
                delete(NoticeRow).where(*_still_claimed(notice), col(NoticeRow.version) == notice.version)
            )
            connection.execute(
                update(NoticeRow).where(*_still_claimed(notice)).values(held_until=0, attempts=0, claim="")
            )

    def _edit(self, notice: QueuedNotice, **fields: object) -> bool:
        with writing(self._engine) as connection:
            return bool(connection.execute(update(NoticeRow).where(*_still_claimed(notice)).values(fields)).rowcount)
