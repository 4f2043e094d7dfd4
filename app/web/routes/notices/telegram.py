"""Links that open the Telegram bot, for a seat or a group, and unlinking either."""

import asyncio
from typing import Literal

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic import BaseModel

from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.linking import LinkRefusal, deep_link
from app.live.notices.telegram.records import CODE_DAYS
from app.live.notices.telegram.service import Telegram
from app.render.environment import macro
from app.rules.words import Refusal
from app.store.notices.channels import Reach
from app.web.access import CurrentVisit, Visit
from app.web.forms import fields_of
from app.web.routes.notices.window import channels_of, notices_window, unlink_channels

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


class TelegramGroupForm(BaseModel):
    scope: Literal["turn", "round"] = "turn"


def _link_dialog(visit: Visit, seat: Seat, scope: Literal["turn", "round"] | None = None) -> str:
    telegram, is_own = visit.services.notifier.services.get(TELEGRAM), seat.id == visit.seat.id
    if not isinstance(telegram, Telegram):
        raise Refusal(LinkRefusal.NO_BOT)
    address = deep_link(telegram, visit.live_table, seat.id, visit.language, is_own=is_own, scope=scope)
    code = Markup(segno.make(address).svg_inline(omitsize=True, border=2, light="#fff"))
    reader = "group" if scope else "own" if is_own else "other"
    return macro(visit.language, "table/telegram.link")(reader, seat.name, address, code, CODE_DAYS)


def _seat_asked_for(visit: Visit, wanted: str) -> Seat:
    """One's own, or anyone's for a GM."""
    visit.check_may_act(as_gm=wanted not in ("", visit.seat.id))
    seat = visit.state.get(Seat, wanted or visit.seat.id)
    if seat.role is Role.SPECTATOR:
        raise Refusal(Reason.WATCHING_ONLY)
    return seat


@router.post("/ui/telegram")
async def make_seat_link(visit: CurrentVisit, of: Reference = "") -> str:
    return await asyncio.to_thread(_link_dialog, visit, _seat_asked_for(visit, of))


@router.delete("/ui/telegram")
async def unlink_chats(visit: CurrentVisit, of: Reference = "") -> str:
    await unlink_channels(visit, await channels_of(visit, TELEGRAM, Reach.SEAT, _seat_asked_for(visit, of).id))
    return await notices_window(visit)


@router.post("/ui/telegram/group")
async def set_group(request: Request, visit: CurrentVisit) -> str:
    """Makes a link for a group. If one is linked already, it only changes what is posted there."""
    visit.check_may_act(as_gm=True)
    scope = TelegramGroupForm.model_validate(await fields_of(request)).scope
    for group in await channels_of(visit, TELEGRAM, Reach.GROUP):
        if group.address:
            await asyncio.to_thread(visit.services.notifier.channels.edit, group, scope=scope)
            return await notices_window(visit)
    return await asyncio.to_thread(_link_dialog, visit, visit.seat, scope)


@router.delete("/ui/telegram/group")
async def unlink_group(visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    await unlink_channels(visit, await channels_of(visit, TELEGRAM, Reach.GROUP))
    return await notices_window(visit)
