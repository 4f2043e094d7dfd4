"""Telegram's Bot API: the calls that are made, what their answers mean, and the updates that come back."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from app.live.notices.service import DeliveryError, Outgoing, Problem, check_status, seconds_asked

if TYPE_CHECKING:
    from httpx import Response

TELEGRAM = "telegram"


@dataclass(frozen=True)
class BotApi:
    token: str = field(repr=False)

    @property
    def bot_id(self) -> str:
        """The part of the token that is no secret."""
        return self.token.partition(":")[0]

    def call(self, method: str, fields: Mapping[str, object], photo: bytes | None = None) -> Outgoing:
        url = f"https://api.telegram.org/bot{self.token}/{method}"
        spacing = _spacing(str(fields["chat_id"])) if method.startswith("send") else {}
        if photo is None:
            return Outgoing(url, {"json": fields}, spacing)
        form = {name: value if isinstance(value, str) else json.dumps(value) for name, value in fields.items()}
        return Outgoing(url, {"data": form, "files": {"photo": ("board.png", photo, "image/png")}}, spacing)


def _spacing(chat: str) -> dict[str, float]:
    """Telegram allows a message a second in a chat, 20 a minute in a group, whose id is negative, and 30 a second."""
    return {f"{TELEGRAM} {chat}": 3 if chat.startswith("-") else 1, TELEGRAM: 1 / 30}


def result_of(response: "Response") -> Any:
    """Raises `DeliveryError` unless the call worked."""
    answer: dict[str, Any] = {}
    advice: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        answer = dict(response.json())
        advice = dict(answer.get("parameters") or {})
    status = response.status_code
    if status == 429:
        raise DeliveryError(Problem.BUSY, seconds_asked(advice.get("retry_after")))
    if isinstance(moved := advice.get("migrate_to_chat_id"), int):
        raise DeliveryError(Problem.MOVED, new_address=str(moved))
    if status in (401, 404):
        # The host's to mend, and no reason to unlink anyone.
        raise DeliveryError(Problem.BAD_TOKEN)
    if status == 409:
        raise DeliveryError(Problem.BOT_IN_USE)
    # A proxy may say 403 too, but not in Telegram's form.
    if (status == 403 and "ok" in answer) or "chat not found" in str(answer.get("description")):
        raise DeliveryError(Problem.GONE)
    check_status(response)
    if not answer.get("ok"):
        raise DeliveryError(Problem.UNREACHABLE)
    return answer.get("result")


class Chat(BaseModel):
    id: int
    type: str


class Sender(BaseModel):
    language_code: str = ""


class IncomingMessage(BaseModel):
    message_id: int
    chat: Chat
    sender: Sender = Field(Sender(), alias="from")
    text: str = ""
    migrate_to_chat_id: int | None = None


class ButtonPress(BaseModel):
    id: str
    sender: Sender = Field(alias="from")
    message: IncomingMessage
    data: str = ""


class ChatUpdate(BaseModel):
    """An edited message is not asked for: its turn may have been taken already."""

    update_id: int
    message: IncomingMessage | None = None
    callback_query: ButtonPress | None = None

    @property
    def subject(self) -> IncomingMessage | None:
        return self.callback_query.message if self.callback_query else self.message
