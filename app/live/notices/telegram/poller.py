"""Asking Telegram for updates, so that the server needs no public address. Only one server may, so it takes a lease."""

import asyncio
import logging
import secrets
from collections import Counter
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from pydantic import ValidationError

from app.live.hub import Hub
from app.live.notices.notifier import Notifier
from app.live.notices.service import DeliveryError
from app.live.notices.telegram.api import ChatUpdate, IncomingMessage, result_of
from app.live.notices.telegram.chats import BotChat
from app.live.notices.telegram.service import Telegram
from app.live.notices.telegram.updates import handle
from app.render.language import DEFAULT_LANGUAGE, LANGUAGES, translate
from app.render.messenger.help import MENU
from app.store.database import UNREACHABLE

logger = logging.getLogger(__name__)
POLLER_LEASE_SECONDS = 60
"""Longer than a poll and the wait for its updates. After it, another server takes over from one that has died."""
_POLL_SECONDS, _POLL_TIMEOUT_SECONDS = 25, 35
_HANDLING_SECONDS = 5
"""The next poll tells Telegram to forget the updates, so it waits for them. But a slow chat must not stop the rest."""
_STANDBY_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 60
_MOST_WAITING = 30
"""Of one chat's updates. A flood beyond that is dropped."""


class Poller:
    def __init__(self, hub: Hub, notifier: Notifier, telegram: Telegram, *, has_peers: bool) -> None:
        self._hub, self._notifier, self._telegram = hub, notifier, telegram
        # A server that has its database to itself need not wait for the lease of its own last run.
        self._server = secrets.token_hex(8) if has_peers else "the only one"
        self._offset: int | None = None
        self._is_introduced = False
        self._failures = 0
        self._last: dict[int, asyncio.Task[None]] = {}
        """By chat, whose updates are handled in order."""
        self._waiting: Counter[int] = Counter()

    async def run(self) -> None:
        """Runs for as long as the server does."""
        try:
            while True:
                pause: float = _STANDBY_SECONDS
                try:
                    pause = await self.poll()
                except UNREACHABLE:
                    pass
                except Exception:
                    logger.exception("Telegram's updates could not be read")
                await asyncio.sleep(pause)
        finally:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HANDLING_SECONDS):
                    await self.finish_updates()
            with suppress(*UNREACHABLE):
                await asyncio.to_thread(self._telegram.records.lease_polling, self._server, 0)

    async def poll(self) -> float:
        """One poll, if this server is the one to make it. Gives the seconds until the next."""
        records = self._telegram.records
        if not await asyncio.to_thread(records.lease_polling, self._server, POLLER_LEASE_SECONDS):
            self._offset = None
            return _STANDBY_SECONDS
        try:
            await self._introduce()
            asked = {"timeout": _POLL_SECONDS, "allowed_updates": ["message", "callback_query"]}
            updates = await self._call("getUpdates", asked | ({"offset": self._offset} if self._offset else {}))
        except DeliveryError as error:
            self._failures += 1
            if self._failures == 1:
                logger.warning("Telegram could not be polled: %s", error.problem.value)
            await asyncio.to_thread(records.note_status, problem=error.problem.code)
            return error.wait or min(2 ** min(self._failures, 10), _LONGEST_PAUSE_SECONDS)
        self._failures = 0
        await asyncio.to_thread(records.note_status, problem="")
        # An offset is sent once. Kept for longer, it would hide the ids that start again after a quiet week.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        if started := [task for update in updates if (task := self._start(update))]:
            await asyncio.wait(started, timeout=_HANDLING_SECONDS)
        return 0

    async def finish_updates(self) -> None:
        await asyncio.gather(*self._last.values())

    async def _call(self, method: str, fields: dict[str, Any]) -> Any:
        seconds = _POLL_TIMEOUT_SECONDS if method == "getUpdates" else None
        return result_of(await self._notifier.client.post(self._telegram.api.call(method, fields), seconds))

    async def _introduce(self) -> None:
        """Learns the bot's name, for links, and gives it its menu."""
        if self._is_introduced:
            return
        me = await self._call("getMe", {})
        await asyncio.to_thread(self._telegram.records.note_status, username=me["username"], problem="")
        for language in LANGUAGES:
            menu = [{"command": name, "description": translate(language, meaning)} for name, meaning in MENU.items()]
            audience = {
                "scope": {"type": "all_private_chats"},
                "language_code": language * (language != DEFAULT_LANGUAGE),
            }
            with suppress(DeliveryError):
                await self._call("setMyCommands", {"commands": menu, **audience})
        self._is_introduced = True

    def _start(self, fields: object) -> asyncio.Task[None] | None:
        try:
            update = ChatUpdate.model_validate(fields)
        except ValidationError:
            return None
        if (message := update.subject) is None or self._waiting[message.chat.id] >= _MOST_WAITING:
            return None
        chat = message.chat.id
        self._waiting[chat] += 1
        self._last[chat] = asyncio.create_task(self._handle_after(self._last.get(chat), update, message))
        return self._last[chat]

    async def _handle_after(
        self, earlier: asyncio.Task[None] | None, update: ChatUpdate, message: IncomingMessage
    ) -> None:
        records, chat = self._telegram.records, message.chat.id
        try:
            if earlier:
                await earlier
            if not await asyncio.to_thread(records.was_handled, update.update_id):
                await handle(self._chat_of(update, message), update, message)
                await asyncio.to_thread(records.note_handled, update.update_id)
        except Exception:
            logger.exception("A Telegram update could not be handled")
            if message.chat.type == "private":
                await self._chat_of(update, message).apologise()
        finally:
            self._waiting[chat] -= 1
            if not self._waiting[chat]:
                del self._waiting[chat], self._last[chat]

    def _chat_of(self, update: ChatUpdate, message: IncomingMessage) -> BotChat:
        press, secret = update.callback_query, blake2b(self._telegram.api.token.encode()).digest()
        language = (press or message).sender.language_code[:2].lower()
        source = f"{message.chat.id} {message.message_id} {press.id if press else ''}"
        command_id = blake2b(source.encode(), key=secret, digest_size=12).hexdigest()
        address = str(message.chat.id)
        return BotChat(
            self._hub, self._notifier, self._telegram, address, language * (language in LANGUAGES), command_id
        )
