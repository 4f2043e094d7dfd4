"""Telegram's Bot API, written from its documentation, with the chats as their people would see them."""

import json
import re
import threading
from collections import defaultdict, deque
from dataclasses import dataclass
from email import message_from_bytes
from html import unescape
from io import BytesIO
from itertools import count

from PIL import Image

BOT_TOKEN = "7000000001:s3cretBotToken_0123456789-abcdefghij"
USERNAME = "cornerwise_test_bot"


def failure(status, description, **parameters):
    return status, {"ok": False, "error_code": status, "description": description, "parameters": parameters}


def too_many(seconds):
    return failure(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


BLOCKED = failure(403, "Forbidden: bot was blocked by the user")
CONFLICT = failure(409, "Conflict: terminated by other getUpdates request")


@dataclass
class Shown:
    id: int
    text: str
    photo: bytes | None
    buttons: dict
    """The data of each, by its label."""


def _parsed(html, limit):
    bare = re.sub(r"<b>([^<>]*)</b>", r"\1", html)
    assert not re.search(r"[<>]|&(?!lt;|gt;|amp;)", bare), f"can't parse entities: {html}"
    assert len(unescape(bare).encode("utf-16-le")) // 2 <= limit
    return unescape(bare)


def _fields(kind, body):
    if not kind.startswith("multipart/"):
        return json.loads(body)
    parts = message_from_bytes(f"content-type: {kind}\n\n".encode() + body).get_payload()
    raw = {part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts}
    fields = {name: value if name == "photo" else value.decode() for name, value in raw.items()}
    return fields | {"reply_markup": json.loads(fields.get("reply_markup", "{}"))}


class MockBotApi:
    def __init__(self):
        self.chats, self.toasts, self.menus = defaultdict(list), {}, {}
        self.updates, self.update_ids, self.polls = [], count(500), 0
        self.answers = defaultdict(deque)
        """By method, for its next calls, as `MockServices.answers`."""
        self.barred = {}
        """By chat, the answer to every message."""
        self.longest_poll = 0
        self._ids, self._arrival = count(1), threading.Condition()

    def take(self, request, body):
        token, _, method = request.path.removeprefix("/bot").partition("/")
        if token != BOT_TOKEN:
            return failure(401, "Unauthorized")
        fields = _fields(request.headers["content-type"], body)
        if barred := self.barred.get(int(fields.get("chat_id", 0))):
            return barred
        return 200, {"ok": True, "result": getattr(self, "_" + re.sub("([A-Z])", r"_\1", method).lower())(fields)}

    def arrive(self, **update):
        with self._arrival:
            self.updates.append({"update_id": next(self.update_ids), **update})
            self._arrival.notify_all()
            return self.updates[-1]

    def message(self, chat, language="en", **content):
        sender = {"id": abs(chat), "is_bot": False, "first_name": "Someone", "language_code": language}
        where = {"id": chat, "type": "private" if chat > 0 else "group"}
        return {"message_id": next(self._ids), "date": 1, "chat": where, "from": sender, **content}

    def press(self, chat, shown, data):
        message, press = self.message(chat) | {"message_id": shown.id}, str(next(self._ids))
        self.toasts[press] = None
        return {"id": press, "from": message["from"], "message": message, "chat_instance": "1", "data": data}

    def _get_me(self, _):
        return {"id": 7000000001, "is_bot": True, "first_name": "Cornerwise", "username": USERNAME}

    def _set_my_commands(self, fields):
        for one in fields["commands"]:
            assert re.fullmatch(r"[a-z0-9_]{1,32}", one["command"])
            assert 0 < len(one["description"]) <= 256
        self.menus[fields["language_code"]] = fields["commands"]
        return True

    def _get_updates(self, fields):
        assert 0 < fields["timeout"] <= 50
        with self._arrival:
            self.polls += 1
            self.updates = [one for one in self.updates if one["update_id"] >= fields.get("offset", 0)]
            self._arrival.wait_for(lambda: self.updates, self.longest_poll)
            return self.updates[:100]

    def _show(self, fields, text, photo=None):
        assert fields["parse_mode"] == "HTML"
        buttons = [button for row in fields.get("reply_markup", {}).get("inline_keyboard", []) for button in row]
        assert len(buttons) <= 100
        assert all(one["text"] and 0 < len(one["callback_data"].encode()) <= 64 for one in buttons)
        shown = Shown(next(self._ids), text, photo, {one["text"]: one["callback_data"] for one in buttons})
        self.chats[int(fields["chat_id"])].append(shown)
        return {"message_id": shown.id}

    def _send_message(self, fields):
        assert fields["text"].strip()
        return self._show(fields, _parsed(fields["text"], 4096))

    def _send_photo(self, fields):
        sides = Image.open(BytesIO(fields["photo"])).size
        assert (sum(sides) <= 10_000, max(sides) <= 20 * min(sides)) == (True, True)
        return self._show(fields, _parsed(fields["caption"], 1024), fields["photo"])

    def _answer_callback_query(self, fields):
        assert len(fields["text"]) <= 200
        self.toasts[fields["callback_query_id"]] = fields["text"]
        return True

    def _edit_message_reply_markup(self, fields):
        for shown in self.chats[int(fields["chat_id"])]:
            if shown.id == fields["message_id"]:
                shown.buttons = {}
        return True
