"""The board as a picture, and turns and rounds for posting on a forum."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.refusals import Reason
from app.grid.cells import Cell
from app.live.posted_pictures import PostedPictureRefusal, PostedPictures
from app.live.posts import BoardSnapshot, PostMaker, board_of, picture_of
from app.render.environment import macro
from app.render.language import translate
from app.render.picture import close_up
from app.render.posts import Format, picture_text, post_parts
from app.rules.words import N_, Refusal
from app.web.access import CurrentVisit, Visit
from app.web.forms import CellSpan
from app.web.services import CurrentServices

router = APIRouter()
_PNG = {"content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}


class PostWanted(BaseModel):
    scope: Literal["picture", "turn", "round"] = Field(
        "picture", description="The board now, or the latest turn or round in which anything was done."
    )
    format: Format = "text"
    view: Literal["spectators", "mine"] = Field(
        "spectators", description="What the spectators and all the players know, or all that the author knows."
    )
    back: int = Field(0, ge=0, le=limits.POSTS_BACK, description="That many turns or rounds earlier.")


class PostOut(BaseModel):
    text: str
    picture: str = Field(
        description="An address that needs no key, and shows this moment until a GM withdraws it. Empty if one has."
    )
    parts: list[str] = Field(description="The text as messages: for `discord`, as many as it takes; otherwise one.")


def _drawn(visit: Visit, board: BoardSnapshot, corners: tuple[Cell, Cell] | None) -> bytes:
    return picture_of(visit.services.hub.pictures, visit.live_table.id, board, visit.language, corners)


@router.get("/api/board.png", response_class=Response, responses={200: _PNG})
def get_board_picture(
    visit: CurrentVisit,
    start: Annotated[str | None, Query(alias="from", description="With `to`: opposite corners of a part.")] = None,
    end: Annotated[str | None, Query(alias="to")] = None,
) -> Response:
    """The board as the seat knows it, cropped to the known ground."""
    span = CellSpan.model_validate({"from": start or "", "to": end or ""}) if start or end else None
    corners = (span.start, span.end) if span else None
    return Response(_drawn(visit, board_of(visit.state, visit.seat), corners), media_type="image/png")


@router.post("/api/posts")
def make_post(request: Request, visit: CurrentVisit, wanted: PostWanted) -> PostOut:
    """Text for a forum or a messenger, with a link to a picture of the board."""
    services, table = visit.services, visit.live_table.id
    services.rate_limiter.spend_command(visit.live_table.place(visit.seat.id))
    moment = visit.state.number if visit.moment else None
    poster = PostMaker(visit.live_table, visit.seat.id, is_own_view=wanted.view == "mine", moment=moment)
    post, board = poster.post(wanted.scope, wanted.back)
    picture = _drawn(visit, board, close_up(board.view))
    name = PostedPictures(services.hub.pictures, table).publish(picture, services.host_key, visit.by)
    if name is None and post is None:
        raise Refusal(PostedPictureRefusal.WITHDRAWN)
    address = f"{request.base_url}posted/{table}/{name}.png" if name else ""
    kind = wanted.format
    parts = post_parts(visit.language, post, kind, address) if post else [picture_text(kind, address)]
    return PostOut(text="\n\n".join(parts), picture=address, parts=parts)


@router.delete("/api/posts", status_code=204)
def withdraw_picture(
    visit: CurrentVisit, picture: Annotated[str, Query(description="Its address, or the post that holds it.")]
) -> None:
    """For a GM: the address of a posted picture stops working for good."""
    visit.check_may_act(as_gm=True)
    table = visit.live_table.id
    if not (address := re.search(rf"/posted/{table}/([0-9a-f]+)\.png", picture)):
        raise Refusal(PostedPictureRefusal.NOT_POSTED_HERE)
    PostedPictures(visit.services.hub.pictures, table).withdraw(address[1])


@router.delete("/ui/posts", include_in_schema=False, response_class=HTMLResponse)
def withdraw_pasted(visit: CurrentVisit, picture: str) -> str:
    withdraw_picture(visit, picture)
    return macro(visit.language, "table/header.toast")(translate(visit.language, N_("The picture is withdrawn.")))


@router.api_route("/posted/{table}/{name}.png", methods=["GET", "HEAD"], include_in_schema=False)
def posted_picture(request: Request, services: CurrentServices, table: str, name: str) -> Response:
    if not re.fullmatch(r"[0-9a-f]+", table + name):
        raise Refusal(Reason.NOT_FOUND)
    picture = PostedPictures(services.hub.pictures, table).load(name)
    # A cache must ask each time, or it would go on showing a picture that was withdrawn.
    headers = {"cache-control": "no-cache", "etag": f'"{name}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(picture, media_type="image/png", headers=headers)
