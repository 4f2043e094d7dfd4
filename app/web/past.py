"""The routes of replays and catching up."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.live import past
from app.render import screen
from app.web.access import Visit, Visitor
from app.web.moment_ids import BOOKMARK, marks_for

router = APIRouter(include_in_schema=False)


def _has_bookmark(visit: Visit) -> bool:
    """Neither a GM's look as someone else nor a replay is being there."""
    return visit.by == visit.seat and not visit.moment and past.can_catch_up(visit.seat)


def missed_moments(visit: Visit) -> list[str]:
    since = visit.services.hub.bookmarks.get(visit.room.table, visit.seat.id) if _has_bookmark(visit) else None
    numbers = past.missed_moments(visit.room, visit.seat, since) if since else []
    marks = marks_for(visit.services.host_key, visit.room.place(visit.seat.id))
    return [marks.of(numbers[0], BOOKMARK), *map(marks.of, numbers[1:])] if numbers else []


@router.get("/ui/missed")
def list_missed(visit: Visitor) -> list[str]:
    return missed_moments(visit)


@router.post("/ui/seen", status_code=204)
def keep_bookmark(visit: Visitor) -> None:
    if _has_bookmark(visit):
        visit.services.hub.bookmarks.put(visit.room.table, visit.seat.id, visit.state.number)


@router.get("/ui/moments")
def list_moments(visit: Visitor) -> list[str]:
    return list(map(visit.mark, past.replay_moments(visit.room, visit.seat.id)))


@router.get("/ui/moment", response_class=HTMLResponse)
def show_moment(visit: Visitor, shown: str = "", step: bool = False) -> Response:
    """The seat's place names the moment. `shown` is the one on the page, and `step` asks for the move to be played."""
    view = visit.view()
    if not shown:
        return HTMLResponse(screen.whole(visit.reader, view))
    is_listed = bool(visit.moment) and not visit.moment.startswith(BOOKMARK)
    cue = past.cue_at(visit.room, visit.state, visit.seat, is_listed=is_listed) if step else None
    return HTMLResponse(screen.changes(visit.reader, visit.at(shown).view(), view, cue))
