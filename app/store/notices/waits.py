"""Since when each seat has been awaited, and when its reminder and its deadline fall."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Engine, delete, func, insert, update
from sqlmodel import col, select

from app.store.database import writing
from app.store.notices.channels import Reach
from app.store.notices.outbox import LEASE_SECONDS, NoticeKind, SeatNews, queue_calls
from app.store.rows import WaitRow


class Alarms(NamedTuple):
    remind_at: float | None
    play_at: float | None


class Wait(NamedTuple):
    id: str
    table_id: str
    seat: str
    call: str
    since: float
    play_at: float | None


_WAIT = [getattr(WaitRow, name) for name in Wait._fields]


def sync_waits(
    connection: Connection,
    table: str,
    standing: Mapping[tuple[str, str], Alarms],
    now: float,
    reset: tuple[str, ...] = (),
) -> None:
    """`standing` is by seat and call. A wait that goes on keeps its times, but for the `Alarms` named in `reset`."""
    rows = (Wait(*row) for row in connection.execute(select(*_WAIT).where(WaitRow.table_id == table)))
    known = {(wait.seat, wait.call): wait for wait in rows}
    if ended := [wait.id for key, wait in known.items() if key not in standing]:
        connection.execute(delete(WaitRow).where(col(WaitRow.id).in_(ended)))
    for (seat, call), alarms in standing.items():
        if (seat, call) not in known:
            fields = {"id": secrets.token_hex(8), "table_id": table, "seat": seat, "call": call, "since": now}
            connection.execute(insert(WaitRow), fields | alarms._asdict())
            continue
        wait, times = known[seat, call], {name: getattr(alarms, name) for name in reset}
        # A party's wait gains a deadline when another party starts to wait for it.
        if (wait.play_at is None) != (alarms.play_at is None):
            times["play_at"] = alarms.play_at
        if times:
            connection.execute(update(WaitRow).where(col(WaitRow.id) == wait.id).values(times))


class Waits:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def of_table(self, table: str) -> list[Wait]:
        with self._engine.connect() as connection:
            return [Wait(*row) for row in connection.execute(select(*_WAIT).where(WaitRow.table_id == table))]

    def next_due(self) -> float | None:
        with self._engine.connect() as connection:
            times = connection.execute(select(func.min(WaitRow.remind_at), func.min(WaitRow.play_at))).one()
        return min((time for time in times if time is not None), default=None)

    def queue_reminders(self, now: float) -> None:
        """Each once, as the transaction that queues it also clears its time."""
        due = select(WaitRow.id).where(col(WaitRow.remind_at) <= now).with_for_update(skip_locked=True)
        clearing = update(WaitRow).where(col(WaitRow.id).in_(due)).values(remind_at=None).returning(*_WAIT)
        with writing(self._engine) as connection:
            for wait in [Wait(*row) for row in connection.execute(clearing)]:
                calls = select(WaitRow.call).where(WaitRow.table_id == wait.table_id, WaitRow.seat == wait.seat)
                news = {wait.seat: SeatNews([wait.call], connection.scalars(calls).all())}
                for reach in (Reach.SEAT, Reach.MENTION):
                    queue_calls(connection, wait.table_id, reach, news, now, now, NoticeKind.REMINDER)

    def claim_overdue(self, now: float) -> list[Wait]:
        """Playing for someone ends their wait. If this server dies first, the wait falls due again."""
        due = select(WaitRow.id).where(col(WaitRow.play_at) <= now).with_for_update(skip_locked=True)
        claiming = update(WaitRow).where(col(WaitRow.id).in_(due)).values(play_at=now + LEASE_SECONDS)
        with writing(self._engine) as connection:
            return [Wait(*row) for row in connection.execute(claiming.returning(*_WAIT))]

    def drop_deadline(self, wait: Wait) -> None:
        with writing(self._engine) as connection:
            connection.execute(update(WaitRow).where(col(WaitRow.id) == wait.id).values(play_at=None))
