"""The Notices window, and what the services' routes share."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from app.engine.seats import Role
from app.game.by_post.entities import by_post_of
from app.live.notices.overview import overview_of
from app.render.environment import macro
from app.store.notices.channels import Channel, Reach
from app.web.access import CurrentVisit, Visit

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
LOOK_SECONDS = 75
"""A visible page says so every 30 seconds, so one lost request doesn't count as leaving."""


async def notices_window(visit: Visit, part: str = "window") -> str:
    live_table = visit.live_table
    overview = await asyncio.to_thread(
        overview_of, visit.services.notifier, live_table.id, live_table.state, visit.seat
    )
    return macro(visit.language, f"table/notices.{part}")(overview)


async def channels_of(visit: Visit, service: str, reach: Reach, seat: str = "") -> list[Channel]:
    channels = await asyncio.to_thread(visit.services.notifier.channels.of_table, visit.live_table.id)
    return [one for one in channels if (one.service, one.reach, one.seat) == (service, reach, seat)]


async def link_channel(
    visit: Visit, service: str, reach: Reach, address: str, seat: str = "", scope: str = "turn"
) -> None:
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
