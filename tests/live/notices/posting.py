"""A fight by post on servers in this process, whose clock moves only when a test moves it."""

import asyncio

from app.engine import codec
from app.game.commands import parse_command
from app.live.hub import Hub
from app.live.notices.discord import DISCORD, Discord, webhook_address
from app.live.notices.news import SETTLING_SECONDS
from app.live.notices.notifier import Notifier
from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.poller import Poller
from app.live.notices.telegram.service import Telegram
from app.live.notices.web_push import WEB_PUSH, PushService, PushSubscription
from app.render.prose import line_text
from app.store.notes import ServerNotes
from app.store.notices.channels import Channel, Reach
from app.views.table.panels import log_of
from tests.game.combat.pit import Pit
from tests.live.notices.mock_services import WEBHOOK
from tests.live.notices.telegram.mock_bot_api import BOT_TOKEN

HOUR = 3600


class PostGame:
    """Anna has the turn, then Boris, then the GM's Orc."""

    def __init__(self, engine, mock):
        self.engine, self.mock, self.now = engine, mock, 1_800_000_000.0
        self._runner, self._notifiers = asyncio.Runner(), []
        self.run = self._runner.run
        pit = Pit()
        self.anna, self.boris, self.orc = pit.hero("Anna", "B1"), pit.hero("Boris", "B3"), pit.extra("Orc", "F1")
        pit.start("A♠", "K♠", "Q♠")
        self.restart()
        self.seat_at(pit)

    def seat_at(self, played):
        """Stores a game that was played without a server, and goes on at its table."""
        history = [(change.seat, None, codec.dump_change(change)) for change in played.history]
        self.table = self.run(self.hub.restore(list(played.state.entities()), history, [])).id
        self.gm = played.gm

    def close(self):
        for notifier in self._notifiers:
            self.run(notifier.client.close())
        self._runner.close()

    def another_server(self, timeout=20):
        hub = Hub(self.engine, clock=lambda: self.now)
        notifier = Notifier(hub, self.engine, self.mock.client(timeout))
        notifier.services |= {DISCORD: Discord(), WEB_PUSH: PushService(ServerNotes(self.engine), "host@example.org")}
        notifier.services[TELEGRAM] = Telegram(BOT_TOKEN, ServerNotes(self.engine), notifier.channels)
        self._notifiers.append(notifier)
        return hub, notifier

    def restart(self, timeout=20):
        self.hub, self.notifier = self.another_server(timeout)
        self.poller = Poller(self.hub, self.notifier, self.notifier.services[TELEGRAM], has_peers=False)

    def poll(self):
        """Gives the seconds until the next poll, once all that came has been answered."""

        async def to_the_end():
            pause = await self.poller.poll()
            await self.poller.finish_updates()
            return pause

        return self.run(to_the_end())

    def race(self):
        """Three more servers look for what is due, at once."""

        async def together():
            await asyncio.gather(*(self.another_server()[1].do_what_is_due() for _ in range(3)))

        self.run(together())

    @property
    def live_table(self):
        return self.run(self.hub.live_table(self.table))

    @property
    def channels(self):
        return self.notifier.channels.of_table(self.table)

    @property
    def log(self):
        return [line_text("en", line) for line in log_of(self.live_table.state, self.gm.seat)]

    def do(self, person, kind, /, **fields):
        return self.run(self.live_table.submit(person.id, parse_command({"type": kind, **fields})))

    def act(self, fighter, kind="end_turn", /, **fields):
        return self.do(fighter.person, kind, token=fighter.id, **fields)

    def wait(self, seconds=SETTLING_SECONDS):
        self.now += seconds
        self.run(self.notifier.do_what_is_due())

    def link(self, service, reach, address, seat="", language="en", **fields):
        fields |= {"service": service, "reach": reach, "address": address, "seat": seat, "language": language}
        channel = Channel(table_id=self.table, **fields)
        self.run(self.notifier.link(self.live_table, seat or self.gm.id, channel, greet=False))

    def device_of(self, person, language="en"):
        device = self.mock.device(person.id)
        address = self.notifier.services[WEB_PUSH].address_of(PushSubscription(**device.subscription))
        self.link(WEB_PUSH, Reach.SEAT, address, person.id, language)
        return device

    def link_discord(self, scope="turn", webhook=WEBHOOK):
        self.link(DISCORD, Reach.GROUP, webhook_address(webhook), scope=scope)

    def look(self, person, seconds, tab="tab"):
        self.notifier.looks.put(self.table, person.id, tab, self.now + seconds)
