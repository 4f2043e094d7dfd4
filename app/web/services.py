"""What the routes share for as long as the server runs."""

from contextlib import ExitStack, closing
from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.live.hub import Hub
from app.live.imports import Importer
from app.live.notices.discord import DISCORD, Discord
from app.live.notices.notifier import Notifier
from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.poller import Poller
from app.live.notices.telegram.service import Telegram
from app.live.notices.web_push import WEB_PUSH, PushService
from app.live.workers import Workers
from app.store.database import disposing, is_shared, open_database
from app.store.locks import sole_use
from app.store.notes import ServerNotes
from app.web.rate_limits import RateLimiter
from app.web.settings import ServerSettings


class Services:
    def __init__(self, settings: ServerSettings) -> None:
        with ExitStack() as held:
            held.enter_context(sole_use(settings.database_url()))
            self.host_key = settings.resolve_host_key()
            engine = held.enter_context(disposing(open_database(settings.database_url(), settings.backups)))
            notes = ServerNotes(engine) if is_shared(engine) else None
            if notes and not settings.host_key:
                self.host_key = notes.agree("host key", self.host_key)
            workers = held.enter_context(closing(Workers()))
            self.hub = Hub(engine, settings.idle_seconds)
            self.notifier = Notifier(self.hub, engine)
            self.notifier.services[DISCORD] = Discord()
            if settings.push_contact:
                self.notifier.services[WEB_PUSH] = PushService(ServerNotes(engine), settings.push_contact)
            self.poller: Poller | None = None
            if token := settings.telegram_token:
                telegram = Telegram(token.get_secret_value(), ServerNotes(engine), self.notifier.channels)
                self.notifier.services[TELEGRAM] = telegram
                self.poller = Poller(self.hub, self.notifier, telegram, has_peers=is_shared(engine))
            self.importer = Importer(self.hub, workers, notes)
            self.rate_limiter = RateLimiter(settings.seat_share, settings.commands_per_second)
            self.close = held.pop_all().close


def services_of(connection: HTTPConnection) -> Services:
    return cast(Services, connection.app.state.services)


async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


CurrentServices = Annotated[Services, Depends(_services)]
