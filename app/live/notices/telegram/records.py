"""What the bot keeps between updates, where any server can read it. All of it expires."""

import secrets
from hashlib import blake2b
from typing import Literal

from pydantic import BaseModel

from app.render.messenger.replies import Button
from app.store.notes import ServerNotes

CODE_DAYS, BUTTON_DAYS = 7, 30
_DAY = 24 * 3600
_HANDLED_SECONDS = 2 * _DAY
"""Telegram repeats an update for a day at most."""
_KEPT_SECONDS = 365 * _DAY


def digest_of(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


class LinkCode(BaseModel):
    table: str
    seat: str
    """For a group, the GM who asked."""
    key_digest: str
    """Of that seat's key, so that revoking or reissuing its link ends the code too."""
    language: str
    is_own: bool = True
    """False if the GM made it for a player, who may speak another language."""
    scope: Literal["turn", "round"] | None = None
    """Only for a group."""


class Keyboard(BaseModel):
    """A message's buttons, whose commands don't fit in the 64 bytes that a press brings back."""

    chat: str
    channel: str
    rows: list[list[Button]]
    command_id: str
    """One for all of them, so that a message does one thing, once."""
    number: int
    """Of the change after which they were made."""
    occasions: dict[str, str]
    """By character."""
    typed: str = ""
    """The turn that they confirm."""
    shown: str = ""
    """The digest of its steps and odds."""


class BotStatus(BaseModel):
    username: str = ""
    problem: str = ""
    """The code of why the last poll failed."""


class BotRecords:
    def __init__(self, notes: ServerNotes, bot_id: str) -> None:
        self._notes, self._prefix = notes, f"telegram {bot_id}"

    def new_code(self, code: LinkCode) -> str:
        secret = secrets.token_urlsafe(18)
        self._notes.put(f"{self._prefix} code {digest_of(secret)}", code.model_dump_json(), CODE_DAYS * _DAY)
        return secret

    def take_code(self, secret: str) -> LinkCode | None:
        stored = self._notes.take(f"{self._prefix} code {digest_of(secret)}")
        return LinkCode.model_validate_json(stored) if stored else None

    def new_keyboard(self, keyboard: Keyboard) -> str:
        name = secrets.token_hex(12)
        self._notes.put(f"{self._prefix} keyboard {name}", keyboard.model_dump_json(), BUTTON_DAYS * _DAY)
        return name

    def keyboard(self, name: str) -> Keyboard | None:
        stored = self._notes.get(f"{self._prefix} keyboard {name}")
        return Keyboard.model_validate_json(stored) if stored else None

    def was_handled(self, update: int) -> bool:
        """By its own id, not the highest so far: after a quiet week the ids start again at random."""
        return self._notes.get(f"{self._prefix} update {update}") is not None

    def note_handled(self, update: int) -> None:
        self._notes.put(f"{self._prefix} update {update}", "", _HANDLED_SECONDS)

    def chosen_channel(self, chat: str) -> str | None:
        return self._notes.get(f"{self._prefix} chat {digest_of(chat)}")

    def choose_channel(self, chat: str, channel: str) -> None:
        if self.chosen_channel(chat) != channel:
            self._notes.put(f"{self._prefix} chat {digest_of(chat)}", channel, _KEPT_SECONDS)

    def status(self) -> BotStatus:
        return BotStatus.model_validate_json(self._notes.get(f"{self._prefix} status") or "{}")

    def note_status(self, **fields: str) -> None:
        if (status := self.status().model_copy(update=fields)) != self.status():
            self._notes.put(f"{self._prefix} status", status.model_dump_json(), _KEPT_SECONDS)

    def lease_polling(self, server: str, seconds: float) -> bool:
        return self._notes.lease(f"{self._prefix} poller", server, seconds)
