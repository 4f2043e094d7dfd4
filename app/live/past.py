"""Replays and catching up: which moments a seat is shown, and how one leads to the next."""

from itertools import islice

from app.engine.log import LogLine
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.live.live_table import LiveTable
from app.views.table.moments import latest_shown
from app.views.whole import Cue, View, cue_of

_MOST_MISSED = 100


def replay_moments(live_table: LiveTable, seat_id: str) -> list[int]:
    """Oldest first, and as far as the seat may be shown."""
    now = live_table.state
    seat = now.get(Seat, seat_id)
    latest = latest_shown(now, seat)
    return [number for number, _ in live_table.history.moments(now, seat) if number <= latest][::-1]


def can_catch_up(seat: Seat) -> bool:
    """Spectators share their seat, so there is no telling what one of them has missed."""
    return seat.role is not Role.SPECTATOR


def missed_moments(live_table: LiveTable, seat: Seat, since: int) -> list[int]:
    """The change at which the seat left off and the moments since, if others have done anything that it could see."""
    numbers = []
    for number, doer in islice(live_table.history.moments(live_table.state, seat, after=since), _MOST_MISSED):
        numbers.append(number)
        if doer == seat.id:
            # Whatever came before the seat's own last action, it has seen.
            break
    else:
        numbers = [*numbers, since][:_MOST_MISSED]
    return numbers[::-1] if len(numbers) > 1 else []


def cue_at(live_table: LiveTable, state: State, seat: Seat, *, is_listed: bool) -> Cue | None:
    """The move that led to a past state, if that is one of the seat's listed moments.

    Whether the present or a bookmark ends in a move would tell whether anything hidden came after it.
    """
    return cue_of(state, live_table.history.change_at(live_table.state, state.number), seat) if is_listed else None


def lines_at(live_table: LiveTable, state: State, view: View) -> list[str]:
    """The ids of the view's log lines that the last change of this past state wrote."""
    edits = live_table.history.change_at(live_table.state, state.number).edits
    written = {after.id for before, after in edits if before is None and isinstance(after, LogLine)}
    return [line.id for line in view.log if line.id in written]
