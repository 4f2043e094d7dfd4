"""A table's turns or rounds, posted through a Discord webhook."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from app.live.notices.service import (
    Content,
    DeliveryError,
    Greeting,
    GroupPost,
    MentionNotice,
    Outgoing,
    Problem,
    check_status,
    seconds_asked,
)
from app.render.notices import calls_text, greeting_text
from app.render.posts import discord_messages, for_discord
from app.rules.words import N_, Refusal, Wording
from app.store.notices.channels import Channel

if TYPE_CHECKING:
    from httpx import Response

DISCORD = "discord"
_WEBHOOK = re.compile(
    r"(?:https://)?(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<secret>\d{5,25}/[\w-]{20,200})/?(?:\?(?P<query>[\w=&-]*))?",
    re.ASCII | re.IGNORECASE,
)
_USER = re.compile(r"(?:<@!?|@)?(\d{15,22})>?", re.ASCII)
_PASTED_AROUND = " \t\r\n\u00a0\ufeff\"'"
_NEEDS_THREAD = 220001
_MOST_PICTURE_BYTES = 10 << 20


class DiscordRefusal(Wording):
    NOT_A_WEBHOOK = N_("That is not a Discord webhook. Its address begins with https://discord.com/api/webhooks/.")
    NOT_A_USER_ID = N_("A Discord user id is a long number, not a name. Copy it from the profile, in Developer Mode.")


def webhook_address(pasted: str) -> str:
    """Only the id, the token and a thread are kept, so nothing else that was pasted can say where messages go."""
    if not (found := _WEBHOOK.fullmatch(pasted.strip(_PASTED_AROUND + "<>"))):
        raise Refusal(DiscordRefusal.NOT_A_WEBHOOK)
    thread = re.search(r"(?:^|&)thread_id=(\d{5,25})(?:&|$)", found["query"] or "")
    return f"{found['secret']}?wait=true" + (f"&thread_id={thread[1]}" if thread else "")


def user_id(pasted: str) -> str:
    if not (found := _USER.fullmatch(pasted.strip(_PASTED_AROUND))):
        raise Refusal(DiscordRefusal.NOT_A_USER_ID)
    return found[1]


def _message(webhook: Channel, text: str, ping: str = "", picture: bytes | None = None) -> Outgoing:
    url = f"https://discord.com/api/webhooks/{webhook.address}"
    payload = {"content": text, "allowed_mentions": {"parse": [], "users": [ping] if ping else []}}
    if picture is None or len(picture) > _MOST_PICTURE_BYTES:
        return Outgoing(url, {"json": payload})
    files = {"files[0]": ("board.png", picture, "image/png")}
    return Outgoing(url, {"data": {"payload_json": json.dumps(payload)}, "files": files})


class Discord:
    def requests(self, channel: Channel, content: Content) -> list[Outgoing]:
        language = channel.language
        match content:
            case GroupPost():
                *first, last = discord_messages(language, content.post)
                return [*(_message(channel, text) for text in first), _message(channel, last, "", content.picture())]
            case MentionNotice():
                text = calls_text(content.group.language, content.calls, is_reminder=content.is_reminder)
                return [_message(content.group, f"<@{channel.address}> {for_discord(text)}", channel.address)]
            case Greeting():
                return [_message(channel, for_discord(greeting_text(language, content.table)))]
        # A webhook can't write to one person.
        return []

    def check(self, response: "Response") -> None:
        answer = {}
        with suppress(ValueError, TypeError):
            answer = dict(response.json())
        if response.status_code == 429 and (wait := seconds_asked(answer.get("retry_after"))):
            raise DeliveryError(Problem.BUSY, wait)
        if response.status_code == 401:
            # The token is wrong, and Discord bars an address that keeps trying one.
            raise DeliveryError(Problem.GONE)
        if answer.get("code") == _NEEDS_THREAD:
            raise DeliveryError(Problem.NEEDS_THREAD)
        check_status(response)
