"""What the routes share for as long as the server runs."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.live.hub import Hub
from app.live.imports import Importer
from app.live.workers import Workers
from app.store.database import is_shared, open_database
from app.store.notes import Notes
from app.table.refusals import Reason, Refusal
from app.web.pacing import Pacer
from app.web.settings import Settings

_BURST_SECONDS = 2


class Services:
    def __init__(self, settings: Settings) -> None:
        self.host_key = settings.resolve_host_key()
        self._engine = open_database(settings.database_url(), settings.backups)
        notes = Notes(self._engine) if is_shared(self._engine) else None
        if notes and not settings.host_key:
            self.host_key = notes.agree("host key", self.host_key)
        self._workers = Workers()
        self.hub = Hub(self._engine, settings.idle_seconds)
        self.importer = Importer(self.hub, self._workers, notes)
        self.pacer = Pacer(settings.seat_share)
        self._interval = 1 / settings.commands_per_second
        self._booked_until: Callable[[str], list[float]] = lru_cache(10_000)(lambda _place: [0.0])

    def spend_command(self, place: str) -> None:
        """Each command books a slice of its seat's time, and a seat may book only a little ahead."""
        booking, now = self._booked_until(place), time.monotonic()
        if booking[0] - now > _BURST_SECONDS - self._interval and booking[0] > now:
            raise Refusal(Reason.TOO_FAST)
        booking[0] = max(booking[0], now) + self._interval

    def close(self) -> None:
        self._workers.close()
        self._engine.dispose()


def services_of(connection: HTTPConnection) -> Services:
    return cast(Services, connection.app.state.services)


async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


Running = Annotated[Services, Depends(_services)]
