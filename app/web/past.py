"""Replays and catching up: a seat's moments, and the fragments that lead from one to another."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.engine.seats import Role, Seat
from app.render import screen
from app.views.table.moments import moments_among
from app.views.whole import cue_of
from app.web.access import Visit, Visitor
from app.web.moment_ids import BOOKMARK, marks_for

router = APIRouter(include_in_schema=False)
_MOST_MISSED = 100


def _has_bookmark(visit: Visit) -> bool:
    """Spectators share their seat, and neither a GM's look as someone else nor a replay is being there."""
    return visit.by == visit.seat and visit.seat.role is not Role.SPECTATOR and not visit.moment


def missed_moments(visit: Visit) -> list[str]:
    """The moment when the seat was last here and those since, if others have done anything that it could see."""
    if not _has_bookmark(visit):
        return []
    since = visit.services.hub.bookmarks.get(visit.room.table, visit.seat.id)
    if since is None or since >= visit.state.number:
        return []
    missed = moments_among(visit.room.history.entries(visit.state, since), visit.seat)
    # Whatever came before the seat's own last deed, it has seen.
    seen = max((entry.number for entry in missed if entry.seat == visit.seat.id), default=since)
    numbers = [seen, *(entry.number for entry in missed if entry.number > seen)]
    start, *rest = numbers[-_MOST_MISSED:]
    marks = marks_for(visit.services.host_key, visit.room.place(visit.seat.id))
    return [marks.of(start, BOOKMARK), *map(marks.of, rest)] if rest else []


@router.get("/ui/missed")
def list_missed(visit: Visitor) -> list[str]:
    return missed_moments(visit)


@router.post("/ui/seen", status_code=204)
def keep_bookmark(visit: Visitor) -> None:
    if _has_bookmark(visit):
        visit.services.hub.bookmarks.put(visit.room.table, visit.seat.id, visit.state.number)


@router.get("/ui/moments")
def list_moments(visit: Visitor) -> list[str]:
    entries = visit.room.history.entries(visit.state, 0)
    seat = visit.room.state.find(Seat, visit.seat.id) or visit.seat
    return [visit.mark(entry.number) for entry in moments_among(entries, seat)]


@router.get("/ui/moment", response_class=HTMLResponse)
def show_moment(visit: Visitor, shown: str = "", step: bool = False) -> Response:
    """The seat's place names the moment. `shown` is the one on the page, and `step` asks for the move to be played."""
    view = visit.view()
    if not shown:
        return HTMLResponse(screen.whole(visit.reader, view))
    # Whether the present or a bookmark ends in a move would tell whether anything hidden came after it.
    is_played = step and visit.moment and not visit.moment.startswith(BOOKMARK)
    cue = cue_of(visit.state, visit.room.history.change(visit.state.number), visit.seat) if is_played else None
    return HTMLResponse(screen.changes(visit.reader, visit.at(shown).view(), view, cue))
