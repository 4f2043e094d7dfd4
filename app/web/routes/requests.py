"""The form in which the GM asks for rolls."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.game.requests.entities import RequestKind
from app.render.environment import macro
from app.views.requests.form import request_form
from app.web.access import CurrentVisit

router = APIRouter(include_in_schema=False)


@router.get("/ui/ask", response_class=HTMLResponse)
def show_request_form(visit: CurrentVisit, kind: RequestKind = RequestKind.TRAIT) -> str:
    return macro(visit.language, "requests/form.dialog")(request_form(visit.state, visit.seat), kind)
