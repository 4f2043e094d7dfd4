"""Linking and unlinking the devices that get a seat's Web Push notices."""

import asyncio
from dataclasses import replace

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from app.live.notices.web_push import WEB_PUSH, PushRefusal, PushService, PushSubscription, subscription_of
from app.rules.words import Refusal
from app.store.notices.channels import Reach
from app.web.access import CurrentVisit
from app.web.routes.notices.window import channels_of, link_channel, notices_window, unlink_channels
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


class ReplacedSubscription(BaseModel):
    old: PushSubscription
    new: PushSubscription


class DeviceToForget(BaseModel):
    endpoint: str = ""
    """Empty for all of the seat's."""


@router.post("/ui/push")
async def link_device(visit: CurrentVisit, subscription: PushSubscription) -> str:
    visit.check_may_act()
    push = visit.services.notifier.services.get(WEB_PUSH)
    if not isinstance(push, PushService):
        raise Refusal(PushRefusal.PUSH_IS_OFF)
    await link_channel(
        visit, WEB_PUSH, Reach.SEAT, await asyncio.to_thread(push.address_of, subscription), visit.seat.id
    )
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
