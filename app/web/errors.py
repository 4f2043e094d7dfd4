"""Refusals as responses: JSON for programs, a toast for htmx, and a page for a browser's address bar."""

import logging
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException

from app.engine.invalid_fields import Invalid, refusal_for
from app.engine.refusals import Reason
from app.render.environment import explain, macro, page
from app.rules.words import Objection, Refusal
from app.store.database import UNREACHABLE
from app.web.access import language_of
from app.web.services import services_of

logger = logging.getLogger(__name__)
_COMMAND_PATHS = ("/ui/command", "/ui/gesture", "/ui/stat-blocks", "/ui/characters")
_STATUSES = {
    401: (Reason.NO_KEY, Reason.NO_HOST_KEY),
    403: (Reason.WRONG_ORIGIN, Reason.GM_ONLY, Reason.WATCHING_ONLY, Reason.NOT_YOURS),
    404: (Reason.NOT_FOUND,),
    409: (Reason.PAUSED, Reason.NO_WAY, Reason.OCCUPIED, Reason.DOOR_LOCKED, Reason.DOOR_TOO_FAR),
    413: (Reason.TOO_BIG,),
    429: (Reason.TOO_FAST,),
    503: (Reason.NOT_SAVED, Reason.NO_DATABASE),
}


def refuse(request: Request, refusal: Refusal, status: int | None = None) -> Response:
    is_warning = isinstance(refusal, Objection)
    status = (
        status
        or (409 if is_warning else None)
        or next((code for code, reasons in _STATUSES.items() if refusal.reason in reasons), 422)
    )
    language = language_of(request)
    message = explain(language, refusal).encode(errors="replace").decode()
    if "hx-request" in request.headers:
        return _toast(request.url.path, macro(language, "table/header.toast")(message, "refusal"), status)
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return HTMLResponse(page(language, "refused.html", message=message), status)
    body = {"code": refusal.reason.code, "message": message, **({"confirmable": True} if is_warning else {})}
    field = refusal.details.get("field")
    return JSONResponse(body, status, {"x-field": quote(str(field))} if field else None)


def _toast(path: str, html: str, status: int) -> Response:
    """A browser logs every error status, and being told no is an ordinary part of play."""
    if status in (404, 409, 422) and path in _COMMAND_PATHS:
        return HTMLResponse(html, headers={"x-result": "null"})
    if status == 422 and path == "/ui/preview":
        # Such as for a cell that is only half typed.
        return HTMLResponse("")
    return HTMLResponse(html, status)


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return refuse(request, refusal)

    @app.exception_handler(ValidationError)
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError | ValidationError) -> Response:
        return refuse(request, refusal_for(error.errors()[0]))

    @app.exception_handler(OSError)
    @app.exception_handler(SQLAlchemyError)
    async def unsaved(request: Request, error: Exception) -> Response:
        logger.error("The disk or the database failed: %s", error)
        is_cut_off = isinstance(error, UNREACHABLE) and services_of(request).hub.tables.is_shared
        return refuse(request, Refusal(Reason.NO_DATABASE if is_cut_off else Reason.NOT_SAVED))

    @app.exception_handler(HTTPException)
    async def unserved(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, Refusal):
            return refuse(request, error.__cause__)
        reason = Reason.NOT_FOUND if error.status_code == 404 else Invalid.UNREADABLE
        return refuse(request, Refusal(reason), error.status_code)
