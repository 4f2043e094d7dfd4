"""Everyone who is looking at one table on this server, and sending them its changes."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.live.audience import Audience, CloseReason, Viewer
from app.live.presence import Headcount, Presence
from app.render import screen
from app.render.environment import macro
from app.render.screen import Reader
from app.views.table.moments import latest_shown
from app.views.table.panels import people_of

logger = logging.getLogger(__name__)


class Update(NamedTuple):
    message: str | None
    """None if the audience's view could not be brought up to date."""
    advanced: Audience | None = None
    """A copy of the audience that has been shown the change. The audience becomes it when the message is sent."""


Updates = dict[Audience, Update]


class Viewers:
    def __init__(self, state: Callable[[], State], share: Callable[[Headcount], None]) -> None:
        self._state = state
        self.audiences: dict[Reader, Audience] = {}
        self.presence = Presence(self._count_heads, self._show_presence, share)
        self.last_left = 0.0

    @property
    def everyone(self) -> list[Viewer]:
        return [viewer for audience in self.audiences.values() for viewer in audience.viewers]

    @property
    def listed(self) -> list[Audience]:
        return list(self.audiences.values())

    def admit(self, viewer: Viewer, audience: Audience) -> None:
        audience.viewers.add(viewer)
        self.audiences[viewer.reader] = audience
        self.presence.announce()

    def leave(self, viewer: Viewer) -> None:
        audience = self.audiences.get(viewer.reader)
        if audience and viewer in audience.viewers:
            audience.viewers.remove(viewer)
            if not audience.viewers:
                del self.audiences[viewer.reader]
            self.last_left = time.monotonic()
            self.presence.announce()

    def lagging(self) -> list[Audience]:
        state = self._state()
        return [
            audience for audience in self.audiences.values() if audience.number != _latest_shown_to(audience, state)
        ]

    def tell(self, change: Change, updates: Updates) -> None:
        ended, seats = {link.seat for link in change.links}, self._state().by_id(Seat)
        for viewer in self.everyone:
            if viewer.by in ended or viewer.by not in seats or viewer.seat not in seats:
                viewer.dismiss(CloseReason.NO_LONGER_WELCOME)
                self.leave(viewer)
        self.deliver(updates)

    def deliver(self, updates: Updates) -> None:
        for audience, (message, advanced) in updates.items():
            if advanced:
                vars(audience).update(vars(advanced))
            for viewer in list(audience.viewers):
                if message is None:
                    viewer.dismiss(CloseReason.FELL_BEHIND)
                    self.leave(viewer)
                elif message:
                    viewer.send(message)

    def _count_heads(self) -> Headcount:
        return Counter(viewer.seat for viewer in self.everyone if viewer.by == viewer.seat)

    def _show_presence(self, present: Headcount) -> None:
        people = [(person, present.get(person.id, 0)) for person in people_of(self._state())]
        shown = [(person, count) for person, count in people if count or person.role is not Role.SPECTATOR]
        for reader, audience in self.audiences.items():
            if reader.is_program or not any(person.id == audience.seat for person, _ in people):
                continue
            message = screen.partial("presence", "innerMorph", macro(reader.language, "table/header.presence")(shown))
            for viewer in audience.viewers:
                viewer.send(message)


def _latest_shown_to(audience: Audience, state: State) -> int:
    seat = state.find(Seat, audience.seat)
    return latest_shown(state, seat) if seat else audience.number


def draw_updates(audiences: Iterable[Audience], state: State, change: Change) -> Updates:
    """For those that are shown this change at once. `state` is the one after it."""
    live = (one for one in audiences if one.number + 1 == change.number == _latest_shown_to(one, state))
    return {audience: draw_update(audience, state, change) for audience in live}


def draw_update(audience: Audience, state: State, change: Change, seat: Seat | None = None) -> Update:
    """Leaves the audience as it is. If drawing fails, the change is saved all the same, and these viewers reconnect."""
    advanced = copy(audience)
    try:
        return Update(advanced.advance(state, change, seat), advanced)
    except Exception:
        logger.exception("A view could not be brought up to date")
        return Update(None)
