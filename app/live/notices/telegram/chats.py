"""Writing to one chat, in answer to an update."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from app.live.hub import Hub
from app.live.notices.notifier import Notifier
from app.live.notices.service import DeliveryError, Outgoing, Problem
from app.live.notices.telegram.api import TELEGRAM, result_of
from app.live.notices.telegram.messages import messages_for
from app.live.notices.telegram.service import Telegram
from app.render.language import DEFAULT_LANGUAGE
from app.render.messenger.replies import Reply, Translator, hint
from app.store.notices.channels import Channel

logger = logging.getLogger(__name__)
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class BotChat:
    hub: Hub
    notifier: Notifier
    telegram: Telegram
    address: str
    language: str
    """Of the sender's Telegram, for when no seat says otherwise."""
    command_id: str
    """The same for a repeat of the update. Commands keep it in the history, so it can't be traced to the chat."""

    async def channels(self) -> list[Channel]:
        return await asyncio.to_thread(self.notifier.channels.at_address, TELEGRAM, self.address)

    async def say(self, reply: Reply) -> None:
        await self.send(messages_for(self.telegram.api, self.address, reply))

    async def send(self, messages: Sequence[Outgoing]) -> bool:
        """False if any was lost. What they told of the game then goes with the next reply or notice."""
        try:
            for message in messages:
                await self._send_patiently(message)
        except DeliveryError as error:
            logger.warning("A reply did not reach Telegram: %s", error.problem.code)
            if error.problem is Problem.GONE:
                await asyncio.to_thread(self.notifier.channels.remove, *await self.channels())
            return False
        return True

    async def _send_patiently(self, message: Outgoing) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                result_of(await self.notifier.client.post(message))
            except DeliveryError as error:
                if not error.is_passing or attempt == _ATTEMPTS or error.wait > _LONGEST_WAIT_SECONDS:
                    raise
                await asyncio.sleep(error.wait or attempt - 1)
            else:
                return

    async def apologise(self) -> None:
        _ = Translator(self.language or DEFAULT_LANGUAGE)
        apology = hint(_("Something went wrong on the server. Send /look to see how things stand."))
        with suppress(DeliveryError):
            await self._send_patiently(*messages_for(self.telegram.api, self.address, apology))

    async def try_call(self, method: str, **fields: object) -> None:
        """For what only tidies the chat."""
        with suppress(DeliveryError):
            await self.notifier.client.post(self.telegram.api.call(method, fields))
