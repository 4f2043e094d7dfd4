"""Everyone who is looking at one table on this server, and sending them its changes."""

import logging
import time
from collections import Counter
from collections.abc import Callable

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
Messages = dict[Audience, str | None]
"""None for an audience whose view could not be brought up to date."""


class Viewers:
    def __init__(self, state: Callable[[], State], share: Callable[[Headcount], None]) -> None:
        self._state = state
        self.audiences: dict[Reader, Audience] = {}
        self.presence = Presence(self._count_heads, self._show_presence, share)
        self.last_left = 0.0

    @property
    def everyone(self) -> list[Viewer]:
        return [viewer for audience in self.audiences.values() for viewer in audience.viewers]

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

    def _latest_shown_to(self, audience: Audience) -> int:
        seat = self._state().find(Seat, audience.seat)
        return latest_shown(self._state(), seat) if seat else audience.number

    def is_live(self, audience: Audience, change: Change) -> bool:
        return audience.number + 1 == change.number == self._latest_shown_to(audience)

    def lagging(self) -> list[Audience]:
        return [audience for audience in self.audiences.values() if audience.number != self._latest_shown_to(audience)]

    def tell(self, change: Change, messages: Messages) -> None:
        ended, seats = {link.seat for link in change.links}, self._state().by_id(Seat)
        for viewer in self.everyone:
            if viewer.by in ended or viewer.by not in seats or viewer.seat not in seats:
                viewer.dismiss(CloseReason.NO_LONGER_WELCOME)
                self.leave(viewer)
        self.deliver(messages)

    def deliver(self, messages: Messages) -> None:
        for audience, message in messages.items():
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


def try_advance(audience: Audience, state: State, change: Change, seat: Seat | None = None) -> str | None:
    """The audience's message, or None if drawing failed: the change stays saved, and these viewers reconnect."""
    try:
        return audience.advance(state, change, seat)
    except Exception:
        logger.exception("A view could not be brought up to date")
        return None
