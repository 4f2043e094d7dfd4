"""What lets a seat's page be installed to a home screen. None of it holds a key."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse

from app.engine.refusals import Reason
from app.render.environment import page, static_prefix
from app.resources import STATIC
from app.rules.words import Refusal
from app.web.access import CurrentVisit, language_of, visit_of
from app.web.forms import fields_of
from app.web.routes.lobby import join, redirect_to_seat
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False)
_BACKGROUND = "#111318"


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """At an address that no release changes, or each would lose the browser's subscription."""
    return FileResponse(STATIC / "js/common/service-worker.js", headers={"cache-control": "no-cache"})


@router.get("/t/{place}/manifest.json")
async def manifest(visit: CurrentVisit, place: str) -> Response:
    start = f"/t/{visit.live_table.place(visit.seat.id)}/open"
    icons = [
        {
            "src": f"{static_prefix()}/images/icon-{side}.png",
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {"id": start, "start_url": start, "scope": "/", "name": visit.state.settings.name, "icons": icons}
    looks = {"display": "standalone", "background_color": _BACKGROUND, "theme_color": _BACKGROUND}
    return JSONResponse(fields | looks, media_type="application/manifest+json")


@router.get("/t/{place}/open")
async def open_installed(request: Request, place: str) -> Response:
    """An installed page may have cookies of its own, and so none at first. It then asks for the seat's link, once."""
    try:
        visit = await visit_of(request)
    except Refusal:
        return HTMLResponse(page(language_of(request), "paste_link.html"))
    return redirect_to_seat(request, visit.live_table, visit.by.id, visit.key)


@router.post("/ui/join")
async def join_by_pasted_link(request: Request, services: CurrentServices) -> Response:
    pasted = (await fields_of(request)).get("link", "")
    if not (found := re.search(r"(?:/join/|^)([\w-]{20,})", pasted.strip(), re.ASCII)):
        raise Refusal(Reason.NO_KEY)
    return await join(request, services, found[1])
