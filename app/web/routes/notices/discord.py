"""Setting a table's Discord webhook, and the ids by which its players are pinged."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.live.notices.discord import DISCORD, user_id, webhook_address
from app.rules.words import Refusal
from app.store.notices.channels import Reach
from app.web.access import CurrentVisit
from app.web.forms import fields_of
from app.web.routes.notices.window import channels_of, link_channel, notices_window, unlink_channels

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


class WebhookForm(BaseModel):
    webhook: str = ""
    scope: Literal["turn", "round"] = "turn"


@router.post("/ui/discord")
async def set_webhook(request: Request, visit: CurrentVisit) -> str:
    """With no address, the webhook stays, and only what it posts changes."""
    visit.check_may_act(as_gm=True)
    form = WebhookForm.model_validate(await fields_of(request))
    working = [one for one in await channels_of(visit, DISCORD, Reach.GROUP) if one.address]
    if working and not form.webhook.strip():
        await asyncio.to_thread(visit.services.notifier.channels.edit, working[0], scope=form.scope)
    else:
        await link_channel(visit, DISCORD, Reach.GROUP, webhook_address(form.webhook), scope=form.scope)
    return await notices_window(visit)


@router.post("/ui/discord/test")
async def try_webhook(visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    for group in await channels_of(visit, DISCORD, Reach.GROUP):
        if group.address:
            await visit.services.notifier.greet(group)
    return await notices_window(visit)


@router.delete("/ui/discord")
async def remove_webhook(visit: CurrentVisit) -> str:
    """The players' ids go with it."""
    visit.check_may_act(as_gm=True)
    channels = await asyncio.to_thread(visit.services.notifier.channels.of_table, visit.live_table.id)
    await unlink_channels(visit, [one for one in channels if one.service == DISCORD])
    return await notices_window(visit)


@router.post("/ui/discord/user")
async def set_discord_user(request: Request, visit: CurrentVisit) -> str:
    """A player's own, or anyone's for the GM. An empty id ends the pings."""
    visit.check_may_act()
    fields = await fields_of(request)
    wanted = fields.get("seat", visit.seat.id)
    if wanted != visit.seat.id and visit.seat.role is not Role.GM:
        raise Refusal(Reason.GM_ONLY)
    seat = visit.state.get(Seat, wanted)
    if seat.role is not Role.PLAYER or not await channels_of(visit, DISCORD, Reach.GROUP):
        raise Refusal(Reason.NOT_FOUND)
    if typed := fields.get("user", "").strip():
        await link_channel(visit, DISCORD, Reach.MENTION, user_id(typed), seat.id)
    else:
        await unlink_channels(visit, await channels_of(visit, DISCORD, Reach.MENTION, seat.id))
    return await notices_window(visit, "saved")
