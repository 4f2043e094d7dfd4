"""The Notices window: who is awaited, this device, and Discord."""

import asyncio
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.game.by_post.entities import by_post_of
from app.live.notices.discord import DISCORD, user_id, webhook_address
from app.live.notices.overview import overview_of
from app.live.notices.web_push import WEB_PUSH, PushRefusal, PushService, PushSubscription, subscription_of
from app.render.environment import macro
from app.rules.words import Refusal
from app.store.notices.channels import Channel, Reach
from app.web.access import CurrentVisit, Visit
from app.web.forms import fields_of
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
LOOK_SECONDS = 75
"""A visible page says so every 30 seconds, so one lost request doesn't count as leaving."""


class WebhookForm(BaseModel):
    webhook: str = ""
    scope: Literal["turn", "round"] = "turn"


class ReplacedSubscription(BaseModel):
    old: PushSubscription
    new: PushSubscription


class DeviceToForget(BaseModel):
    endpoint: str = ""
    """Empty for all of the seat's."""


async def notices_window(visit: Visit, part: str = "window") -> str:
    live_table = visit.live_table
    overview = await asyncio.to_thread(
        overview_of, visit.services.notifier, live_table.id, live_table.state, visit.seat
    )
    return macro(visit.language, f"table/notices.{part}")(overview)


async def channels_of(visit: Visit, service: str, reach: Reach, seat: str = "") -> list[Channel]:
    channels = await asyncio.to_thread(visit.services.notifier.channels.of_table, visit.live_table.id)
    return [one for one in channels if (one.service, one.reach, one.seat) == (service, reach, seat)]


async def _link(visit: Visit, service: str, reach: Reach, address: str, seat: str = "", scope: str = "turn") -> None:
    table, language = visit.live_table.id, visit.language
    channel = Channel(
        table_id=table, service=service, reach=reach, seat=seat, address=address, language=language, scope=scope
    )
    await visit.services.notifier.link(visit.live_table, visit.seat.id, channel, greet=reach is not Reach.MENTION)


async def unlink_channels(visit: Visit, channels: list[Channel]) -> None:
    if channels:
        await asyncio.to_thread(visit.services.notifier.channels.remove, *channels)


@router.get("/ui/notices")
async def show_notices(visit: CurrentVisit, again: bool = False) -> str:
    """`again` gives only the parts that change by themselves."""
    visit.check_may_act()
    return await notices_window(visit, "refreshed" if again else "window")


@router.post("/ui/looking", status_code=204)
def note_looking(visit: CurrentVisit, tab: Annotated[str, Query(max_length=20)], visible: bool = True) -> None:
    if by_post_of(visit.state) is None or visit.by != visit.seat or visit.seat.role is Role.SPECTATOR:
        return
    notifier = visit.services.notifier
    notifier.looks.put(visit.live_table.id, visit.seat.id, tab, notifier.clock() + LOOK_SECONDS * visible)


@router.post("/ui/push")
async def link_device(visit: CurrentVisit, subscription: PushSubscription) -> str:
    visit.check_may_act()
    push = visit.services.notifier.services.get(WEB_PUSH)
    if not isinstance(push, PushService):
        raise Refusal(PushRefusal.PUSH_IS_OFF)
    await _link(visit, WEB_PUSH, Reach.SEAT, await asyncio.to_thread(push.address_of, subscription), visit.seat.id)
    return await notices_window(visit)


@router.post("/ui/push/renew", status_code=204)
def renew_device(services: CurrentServices, replaced: ReplacedSubscription) -> None:
    """For the service worker, which knows no seat. The old subscription's secret shows that it is the same browser."""
    push, channels = services.notifier.services.get(WEB_PUSH), services.notifier.channels
    if isinstance(push, PushService) and (linked := channels.at_address(WEB_PUSH, replaced.old.model_dump_json())):
        address = push.address_of(replaced.new)
        channels.remove(*linked)
        for channel in linked:
            channels.put(replace(channel, address=address))


@router.post("/ui/push/off")
async def unlink_devices(visit: CurrentVisit, device: DeviceToForget) -> str:
    visit.check_may_act()
    devices = await channels_of(visit, WEB_PUSH, Reach.SEAT, visit.seat.id)
    await unlink_channels(visit, [one for one in devices if device.endpoint in ("", subscription_of(one).endpoint)])
    return await notices_window(visit)


@router.post("/ui/discord")
async def set_webhook(request: Request, visit: CurrentVisit) -> str:
    """With no address, the webhook stays, and only what it posts changes."""
    visit.check_may_act(as_gm=True)
    form = WebhookForm.model_validate(await fields_of(request))
    working = [one for one in await channels_of(visit, DISCORD, Reach.GROUP) if one.address]
    if working and not form.webhook.strip():
        edit = visit.services.notifier.channels.edit
        await asyncio.to_thread(edit, working[0], scope=form.scope, parts_sent=0)
    else:
        await _link(visit, DISCORD, Reach.GROUP, webhook_address(form.webhook), scope=form.scope)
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
        await _link(visit, DISCORD, Reach.MENTION, user_id(typed), seat.id)
    else:
        await unlink_channels(visit, await channels_of(visit, DISCORD, Reach.MENTION, seat.id))
    return await notices_window(visit, "saved")
