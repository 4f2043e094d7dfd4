"""The routes of replays and catching up."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.live import past
from app.render import screen
from app.views.table.effects import effects_between
from app.web.access import CurrentVisit, Visit
from app.web.moment_ids import BOOKMARK, moment_ids_for

router = APIRouter(include_in_schema=False)


def _has_bookmark(visit: Visit) -> bool:
    """A GM who views as this seat, or someone in a replay, doesn't move the seat's bookmark."""
    return visit.by == visit.seat and not visit.moment and past.can_catch_up(visit.seat)


def missed_moments(visit: Visit) -> list[str]:
    since = visit.services.hub.bookmarks.get(visit.live_table.id, visit.seat.id) if _has_bookmark(visit) else None
    numbers = past.missed_moments(visit.live_table, visit.seat, since) if since else []
    moment_ids = moment_ids_for(visit.services.host_key, visit.live_table.place(visit.seat.id))
    return [moment_ids.of(numbers[0], BOOKMARK), *map(moment_ids.of, numbers[1:])] if numbers else []


@router.get("/ui/missed")
def list_missed(visit: CurrentVisit) -> list[str]:
    return missed_moments(visit)


@router.post("/ui/seen", status_code=204)
def keep_bookmark(visit: CurrentVisit) -> None:
    if _has_bookmark(visit):
        visit.services.hub.bookmarks.put(visit.live_table.id, visit.seat.id, visit.state.number)


@router.get("/ui/moments")
def list_moments(visit: CurrentVisit) -> list[str]:
    return list(map(visit.moment_id, past.replay_moments(visit.live_table, visit.seat.id)))


@router.get("/ui/moment", response_class=HTMLResponse)
def show_moment(visit: CurrentVisit, shown: str = "", step: bool = False) -> Response:
    """The moment's id comes with the seat's. `shown` is the moment on the page, and `step` plays its cues."""
    view, is_listed = visit.view(), bool(visit.moment) and not visit.moment.startswith(BOOKMARK)
    lines = past.lines_at(visit.live_table, visit.state, view) if is_listed else []
    caption = screen.partial("moment-lines", "innerHTML", " ".join(lines))
    if not shown:
        return HTMLResponse(screen.whole(visit.reader, view) + caption)
    cue = past.cue_at(visit.live_table, visit.state, visit.seat, is_listed=is_listed) if step else None
    before = visit.at(shown).view()
    effects = effects_between(before, view) if step else None
    changes = screen.changes(visit.reader, before, view, cue)
    return HTMLResponse(changes + caption + screen.played(visit.reader, effects))
