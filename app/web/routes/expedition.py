"""The expedition's page of a table, and its demo."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.live.demo_expedition import open_demo_expedition
from app.render.environment import page
from app.render.expedition_screen import EXPEDITION
from app.views.expedition.whole import expedition_view
from app.web.access import HOST_ONLY, CurrentVisit, language_of
from app.web.routes.lobby import open_table
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/t/{place}/expedition")
def expedition_page(visit: CurrentVisit, place: str) -> str:
    view = expedition_view(visit.state, visit.seat)
    parts, previewing = EXPEDITION.contents(visit.reader, view), visit.by != visit.seat
    return page(
        visit.language, "expedition/page.html", view=view, parts=parts, place=visit.reader.place, previewing=previewing
    )


@router.post("/ui/demo-expedition", dependencies=HOST_ONLY)
async def start_demo_expedition(request: Request, services: CurrentServices) -> Response:
    return await open_table(request, services, (await open_demo_expedition(services.hub, language_of(request))).id)
