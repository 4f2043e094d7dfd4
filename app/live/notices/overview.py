"""What the Notices window shows to one seat. No address is among it."""

from hashlib import sha256
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.by_post.commands import has_default
from app.game.by_post.entities import ByPost, by_post_of
from app.live.notices.discord import DISCORD
from app.live.notices.news import all_calls
from app.live.notices.notifier import Notifier
from app.live.notices.service import Problem
from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.service import Telegram
from app.live.notices.web_push import WEB_PUSH, PushService, subscription_of
from app.store.notices.channels import Channel, Reach
from app.views.table.notices import Call


class AwaitedSeat(NamedTuple):
    seat: Seat
    call: Call
    seconds: float | None
    """For how long, if that was timed."""
    seconds_left: float | None
    may_be_played: bool
    services: tuple[str, ...]
    """Through which the seat is told."""


class ChannelStatus(NamedTuple):
    scope: str
    is_gone: bool
    seconds_ago: float | None
    """Since the last try."""
    problem: str
    """Its message, if that try failed."""


class TelegramOverview(NamedTuple):
    problem: str
    """Why the bot can't be polled, if it can't."""
    seats: tuple[tuple[Seat, int], ...]
    """Each with the number of its chats: a player's own; for a GM, every player's too."""
    group: ChannelStatus | None


class NoticesOverview(NamedTuple):
    me: Seat
    awaited: tuple[AwaitedSeat, ...]
    by_post: ByPost | None
    has_channels: bool
    """For a GM, as `awaited` and `discord` are."""
    push_key: str
    """Empty if the host has not switched Web Push on."""
    devices: dict[str, ChannelStatus]
    """The seat's own, by the SHA-256 of the endpoint, from which a browser can tell which it is."""
    discord: ChannelStatus | None
    discord_ids: tuple[tuple[Seat, str], ...]
    """A player's own; for a GM, every player's."""
    telegram: TelegramOverview | None
    """None if the host has given no token."""


def _problem_message(code: str) -> str:
    return next((one.value for one in Problem if one.code == code), "")


def _status(channel: Channel, now: float) -> ChannelStatus:
    problem = _problem_message(channel.problem)
    return ChannelStatus(channel.scope, not channel.address, channel.tried and max(0, now - channel.tried), problem)


def _awaited(notifier: Notifier, table: str, state: State, channels: list[Channel]) -> tuple[AwaitedSeat, ...]:
    """Each seat's most pressing call, with the longest wait first."""
    waits, now, rows = notifier.waits.of_table(table), notifier.clock(), []
    for seat_id, (call, *_) in all_calls(state).items():
        seat, own = state.get(Seat, seat_id), [wait for wait in waits if wait.seat == seat_id]
        rows.append(
            AwaitedSeat(
                seat,
                call,
                seconds=max((now - wait.since for wait in own), default=None),
                seconds_left=min((max(0, wait.play_at - now) for wait in own if wait.play_at), default=None),
                may_be_played=seat.role is Role.PLAYER and has_default(state, call),
                services=tuple(sorted({one.service for one in channels if one.seat == seat_id})),
            )
        )
    return tuple(sorted(rows, key=lambda row: (-(row.seconds or 0), row.seat.name)))


def _telegram(notifier: Notifier, channels: list[Channel], seat: Seat, players: list[Seat]) -> TelegramOverview | None:
    if not isinstance(telegram := notifier.services.get(TELEGRAM), Telegram):
        return None
    chats = [one for one in channels if one.service == TELEGRAM]
    group = next((one for one in chats if one.reach is Reach.GROUP and seat.role is Role.GM), None)
    return TelegramOverview(
        _problem_message(telegram.records.status().problem),
        tuple((one, sum(chat.seat == one.id for chat in chats)) for one in dict.fromkeys([*players, seat])),
        _status(group, notifier.clock()) if group else None,
    )


def overview_of(notifier: Notifier, table: str, state: State, seat: Seat) -> NoticesOverview:
    """Blocks: call it from a worker thread."""
    channels, now, is_gm = notifier.channels.of_table(table), notifier.clock(), seat.role is Role.GM
    push = notifier.services.get(WEB_PUSH)
    group = next((one for one in channels if one.service == DISCORD and one.reach is Reach.GROUP), None)
    ids = {one.seat: one.address for one in channels if one.service == DISCORD and one.reach is Reach.MENTION}
    players = sorted(state.seats(Role.PLAYER), key=lambda one: (one.name, one.id)) if is_gm else [seat]
    return NoticesOverview(
        me=seat,
        awaited=_awaited(notifier, table, state, channels) if is_gm else (),
        by_post=by_post_of(state),
        has_channels=is_gm and bool(channels),
        push_key=push.keys.for_browsers if isinstance(push, PushService) else "",
        devices={
            sha256(subscription_of(one).endpoint.encode()).hexdigest(): _status(one, now)
            for one in channels
            if one.service == WEB_PUSH and one.seat == seat.id
        },
        discord=_status(group, now) if group and is_gm else None,
        discord_ids=tuple((one, ids.get(one.id, "")) for one in players if group),
        telegram=_telegram(notifier, channels, seat, players),
    )
