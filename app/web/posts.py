"""The board as a picture, and turns and rounds for posting on a forum."""

import re
from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.refusals import Reason, Refusal
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import Scene
from app.grid.cells import Cell
from app.render.environment import macro
from app.render.language import translate
from app.render.picture import Sources, board_picture, close_up
from app.render.posts import Format, picture_text, post_text
from app.rules.words import N_, Wording
from app.views.board.tiles import Tile
from app.views.table.moments import moments_among
from app.views.table.posts import Moment, log_in_common, may_post_for_spectators, post_of
from app.views.whole import View, view_of
from app.web.access import Visit, Visitor
from app.web.forms import Span
from app.web.pictures import load_tile
from app.web.services import Running

router = APIRouter()
_PNG = {"content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}


class NoPost(Wording):
    NOTHING_YET = N_("Nothing has happened there that could be posted.")
    NOT_YOUR_VIEW = N_("Here the spectators may be shown what you don't know. Post your own view, or ask the GM.")
    NOT_POSTED_HERE = N_("This is not the address of a picture that was posted from this table.")


class PostWanted(BaseModel):
    scope: Literal["picture", "turn", "round"] = Field(
        "picture", description="The board now, or the latest turn or round in which anything was done."
    )
    format: Format = "text"
    view: Literal["spectators", "mine"] = Field("spectators", description="Whose knowledge it may hold.")
    back: int = Field(0, ge=0, le=limits.POSTS_BACK, description="That many turns or rounds earlier.")


class PostOut(BaseModel):
    text: str
    picture: str = Field(description="An address that needs no key, and shows this moment until a GM withdraws it.")


def _drawn(visit: Visit, state: State, view: View, corners: tuple[Cell, Cell] | None) -> bytes:
    art, pictures, table = state.get(Scene, view.frame.scene).art, visit.services.hub.pictures, visit.room.table

    def cut(tile: Tile) -> bytes:
        if art is None:
            raise Refusal(Reason.NO_PICTURE)
        return load_tile(pictures, table, art, tile)

    return board_picture(view, visit.language, Sources(cut, partial(pictures.load, table)), corners)


@router.get("/api/board.png", response_class=Response, responses={200: _PNG})
def get_board_picture(
    visit: Visitor,
    start: Annotated[str | None, Query(alias="from", description="With `to`: opposite corners of a part.")] = None,
    end: Annotated[str | None, Query(alias="to")] = None,
) -> Response:
    """The board as the seat knows it, cropped to the known ground."""
    span = Span.model_validate({"from": start or "", "to": end or ""}) if start or end else None
    corners = (span.start, span.end) if span else None
    return Response(_drawn(visit, visit.state, visit.view(), corners), media_type="image/png")


def _moments(visit: Visit, state: State, seat: Seat) -> Iterator[Moment]:
    """Newest first."""
    room = visit.room
    for entry in reversed(moments_among(room.history.entries(state, 0), seat)):
        after, seated = room.as_of(room.state.get(Seat, seat.id), entry.number)
        before = room.history.state_at(room.state, entry.number - 1)
        if seat.id != visit.seat.id and not all(_may_borrow(visit, then) for then in (before, after)):
            return
        yield Moment(before, room.history.change(entry.number), after, seated)


def _may_borrow(visit: Visit, state: State) -> bool:
    seat = state.find(Seat, visit.seat.id)
    return visit.seat.role is Role.GM or bool(seat and may_post_for_spectators(state, seat))


def _kept(visit: Visit, picture: bytes) -> str:
    """Named by its content, so that asking again stores nothing more, and by a secret, so that it can't be guessed."""
    name = blake2b(visit.services.host_key.encode() + picture, digest_size=16).hexdigest()
    visit.services.hub.pictures.keep(visit.room.table, f"posted_{name}", picture)
    return name


@router.post("/api/posts")
def make_post(request: Request, visit: Visitor, wanted: PostWanted) -> PostOut:
    """Text for a forum or a messenger, with a link to a picture of the board."""
    state, seat = visit.state, visit.seat
    if visit.moment and seat.role is Role.SPECTATOR:
        raise Refusal(Reason.WATCHING_ONLY)
    visit.services.spend_command(visit.room.place(seat.id))
    if wanted.view == "spectators" and seat.role is not Role.SPECTATOR:
        if not _may_borrow(visit, state):
            raise Refusal(NoPost.NOT_YOUR_VIEW)
        state, seat = visit.room.as_of(state.seats(Role.SPECTATOR)[0], state.number)
    post = None
    if wanted.scope != "picture":
        log = log_in_common(state, seat, visit.seat)
        if not (post := post_of(_moments(visit, state, seat), log, wanted.scope, wanted.back)):
            raise Refusal(NoPost.NOTHING_YET)
        state, seat = post.state, post.seat
    view = view_of(state, seat)
    name = _kept(visit, _drawn(visit, state, view, close_up(view)))
    address = f"{request.base_url}posted/{visit.room.table}/{name}.png"
    text = post_text(visit.language, post, wanted.format, address) if post else picture_text(wanted.format, address)
    return PostOut(text=text, picture=address)


@router.delete("/api/posts", status_code=204)
def withdraw_picture(
    visit: Visitor, picture: Annotated[str, Query(description="Its address, or the post that holds it.")]
) -> None:
    """For a GM: the address of a posted picture stops working."""
    visit.check_may_act(as_gm=True)
    pictures, table = visit.services.hub.pictures, visit.room.table
    if not (address := re.search(rf"/posted/{table}/([0-9a-f]+)\.png", picture)):
        raise Refusal(NoPost.NOT_POSTED_HERE)
    pictures.load(table, f"posted_{address[1]}")  # Refuses a mistyped address, which must not pass for withdrawn.
    pictures.discard(table, [f"posted_{address[1]}"])


@router.delete("/ui/posts", include_in_schema=False, response_class=HTMLResponse)
def withdraw_pasted(visit: Visitor, picture: str) -> str:
    withdraw_picture(visit, picture)
    return macro(visit.language, "table/header.toast")(translate(visit.language, N_("The picture is withdrawn.")))


@router.api_route("/posted/{table}/{name}.png", methods=["GET", "HEAD"], include_in_schema=False)
def posted_picture(services: Running, table: str, name: str) -> Response:
    if not re.fullmatch(r"[0-9a-f]+", table + name):
        raise Refusal(Reason.NOT_FOUND)
    # Not for good, or caches would go on showing a picture that was withdrawn.
    headers = {"cache-control": "public, max-age=3600"}
    return Response(services.hub.pictures.load(table, f"posted_{name}"), media_type="image/png", headers=headers)
