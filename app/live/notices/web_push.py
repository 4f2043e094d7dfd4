"""“Your turn” on a device whose tab is closed. The library is imported only once the host has set a contact."""

import json
import re
from base64 import urlsafe_b64decode
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel, Field

from app.live.notices.service import Content, Greeting, Outgoing, SeatNotice, check_status
from app.render.notices import calls_text, greeting_text
from app.rules.words import N_, Refusal, Wording
from app.store.notes import ServerNotes
from app.store.notices.channels import Channel

if TYPE_CHECKING:
    from httpx import Response

WEB_PUSH = "push"
# The whole address is matched, so that no two parsers can disagree about its host.
_ENDPOINT = re.compile(
    r"https://(?:fcm\.googleapis\.com|android\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|(?:[a-z0-9-]+\.)+(?:push\.apple\.com|notify\.windows\.com))(?::443)?/[\w%/?&=:+.~-]+",
    re.ASCII,
)
_KEPT_SECONDS = 3 * 24 * 3600
"""By the push service, for a device that is switched off."""


class PushRefusal(Wording):
    PUSH_IS_OFF = N_("The host has not switched on notices for closed tabs.")
    UNKNOWN_PUSH_SERVICE = N_("This browser’s push service is not one that Cornerwise knows.")
    BAD_SUBSCRIPTION = N_("The browser’s subscription could not be read. Reload the page and try again.")


class SubscriptionKeys(BaseModel):
    p256dh: str = Field(max_length=200)
    auth: str = Field(max_length=50)


class PushSubscription(BaseModel):
    """As a browser gives it."""

    endpoint: str = Field(max_length=2000)
    keys: SubscriptionKeys


class VapidKeys(NamedTuple):
    private_pem: str
    public_pem: str
    for_browsers: str


def is_known_endpoint(endpoint: str) -> bool:
    return _ENDPOINT.fullmatch(endpoint) is not None


def subscription_of(channel: Channel) -> PushSubscription:
    return PushSubscription.model_validate_json(channel.address)


class PushService:
    def __init__(self, notes: ServerNotes, contact: str) -> None:
        self._notes, self._contact = notes, contact

    @cached_property
    def keys(self) -> VapidKeys:
        """The first pair that any server made. Blocks: call it from a worker thread."""
        from webpush.vapid import VAPID

        private, public, for_browsers = VAPID.generate_keys()
        offer = json.dumps([private.decode(), public.decode(), for_browsers])
        return VapidKeys(*json.loads(self._notes.agree("vapid keys", offer)))

    def address_of(self, subscription: PushSubscription) -> str:
        """For a channel, once it is sure that messages may go there and can be encrypted. Blocks."""
        if not is_known_endpoint(subscription.endpoint):
            raise Refusal(PushRefusal.UNKNOWN_PUSH_SERVICE)
        try:
            is_whole = len(urlsafe_b64decode(subscription.keys.auth + "==")) == 16
            self._encrypted(subscription, "")
        except ValueError:
            is_whole = False
        if not is_whole:
            raise Refusal(PushRefusal.BAD_SUBSCRIPTION)
        return subscription.model_dump_json()

    def _encrypted(self, subscription: PushSubscription, text: str) -> tuple[bytes, dict[str, str]]:
        from webpush import WebPush
        from webpush.types import WebPushSubscription

        keys = self.keys
        signer = WebPush(keys.private_pem.encode(), keys.public_pem.encode(), self._contact, _KEPT_SECONDS)
        message = signer.get(text, WebPushSubscription.model_validate(subscription.model_dump()))
        return message.encrypted, {name: str(value) for name, value in message.headers.items()}

    def requests(self, channel: Channel, content: Content) -> list[Outgoing]:
        match content:
            case SeatNotice():
                title = content.state.settings.name
                body = calls_text(channel.language, content.calls, is_reminder=content.is_reminder)
            case Greeting():
                title, body = content.table, greeting_text(channel.language, content.table)
            case _:
                return []
        subscription = subscription_of(channel)
        # Again, as the row may have come from a backup or an older list of hosts.
        if not is_known_endpoint(subscription.endpoint):
            return []
        payload = {"title": title, "body": body, "place": f"{channel.table_id}-{channel.seat}"}
        encrypted, headers = self._encrypted(subscription, json.dumps(payload, ensure_ascii=False))
        # With one topic, a notice replaces the one that still waits for the device.
        headers |= {"topic": channel.id, "urgency": "high", "content-type": "application/octet-stream"}
        return [Outgoing(subscription.endpoint, {"content": encrypted, "headers": headers})]

    def check(self, response: "Response") -> None:
        check_status(response)
