"""Linking a seat or a group with a one-time code, which a deep link brings as `/start CODE`."""

import asyncio
from contextlib import suppress
from typing import Literal

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.live.live_table import LiveTable
from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.chats import BotChat
from app.live.notices.telegram.records import LinkCode, digest_of
from app.live.notices.telegram.service import Telegram
from app.rules.words import N_, Refusal, Wording
from app.store.notices.channels import Channel, Reach


class LinkRefusal(Wording):
    NO_BOT = N_("The host has not set up a Telegram bot, or the server has not reached Telegram yet.")
    USED_CODE = N_("That link has been used, or is too old. Ask for a new one.")
    CODE_FOR_A_GROUP = N_("That link was for a group. Make a new one, and choose a group when Telegram asks.")
    CODE_FOR_A_SEAT = N_("That link was for one player’s own chat, and no longer works. Only a GM can link a group.")
    NO_LINK = N_("That seat’s link was revoked. Give it a new link first.")


def deep_link(
    telegram: Telegram,
    live_table: LiveTable,
    seat: str,
    language: str,
    *,
    is_own: bool = True,
    scope: Literal["turn", "round"] | None = None,
) -> str:
    """With `scope`, for a group. Blocks: call it from a worker thread."""
    if not (username := telegram.records.status().username):
        raise Refusal(LinkRefusal.NO_BOT)
    if not (key := live_table.links.get(seat)):
        raise Refusal(LinkRefusal.NO_LINK)
    code = LinkCode(
        table=live_table.id, seat=seat, key_digest=digest_of(key), language=language, is_own=is_own, scope=scope
    )
    return f"https://t.me/{username}?{'startgroup' if scope else 'start'}={telegram.records.new_code(code)}"


async def link_chat(chat: BotChat, secret: str, *, is_group: bool) -> Channel:
    """A code is spent even in the wrong place, as a whole group may have read it."""
    code, live_table = await asyncio.to_thread(chat.telegram.records.take_code, secret), None
    with suppress(Refusal):
        live_table = await chat.hub.live_table(code.table) if code else None
    if not (code and live_table) or digest_of(live_table.links.get(code.seat, "")) != code.key_digest:
        raise Refusal(LinkRefusal.USED_CODE)
    if is_group != bool(code.scope):
        raise Refusal(LinkRefusal.CODE_FOR_A_SEAT if is_group else LinkRefusal.CODE_FOR_A_GROUP)
    if is_group and live_table.state.get(Seat, code.seat).role is not Role.GM:
        raise Refusal(Reason.GM_ONLY)
    channel = Channel(
        table_id=code.table,
        service=TELEGRAM,
        reach=Reach.GROUP if is_group else Reach.SEAT,
        seat="" if is_group else code.seat,
        address=chat.address,
        language=code.language if code.is_own else chat.language or code.language,
        scope=code.scope or "turn",
    )
    return await chat.notifier.link(live_table, code.seat, channel, greet=is_group)
