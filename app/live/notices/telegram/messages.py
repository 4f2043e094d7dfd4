"""A reply as Telegram's messages: escaped, split to fit, and with its picture and buttons on the last."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap

from app.live.notices.service import Outgoing
from app.live.notices.telegram.api import BotApi
from app.render.messenger.replies import Reply, Style, TextLine

TEXT_LENGTH, CAPTION_LENGTH = 4096, 1024
_LONGEST_PIECE = 2000
"""Characters of a long line, each of which may count as two."""
_LONGEST_LABEL = 64
_MOST_PICTURE_BYTES = 10_000_000
_TAGS = {Style.PLAIN: "{}", Style.HEADING: "<b>{}</b>", Style.HINT: "{}"}


def _inert(text: str) -> str:
    """Telegram makes a mention of @name, and a button of /command. A zero-width space stops both."""
    return re.sub(r"(@|(?<!\w)/)(?=\w)", "\\1\u200b", text)


def _pieces(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    for text, style in lines:
        for piece in wrap(text if style is Style.HINT else _inert(text), _LONGEST_PIECE) or [""]:
            yield TextLine(piece, style)


def _length(lines: Sequence[TextLine]) -> int:
    return len("\n".join(line.text for line in lines).encode("utf-16-le", "replace")) // 2


def _html(lines: Sequence[TextLine]) -> str:
    html = "\n".join(_TAGS[style].format(escape(text, quote=False)) for text, style in lines)
    return html.strip().encode(errors="replace").decode()


def _caption_start(lines: Sequence[TextLine]) -> int:
    """The caption is the whole text if that fits, and else its last paragraphs."""
    starts = [0, *(place for place, line in enumerate(lines) if not line.text), len(lines)]
    return next(start for start in starts if _length(lines[start:]) <= CAPTION_LENGTH)


def messages_for(
    api: BotApi, chat: str, reply: Reply, keyboard: str = "", picture: bytes | None = None
) -> list[Outgoing]:
    lines, parts = list(_pieces(reply.lines)), list[list[TextLine]]()
    picture = picture if picture and len(picture) <= _MOST_PICTURE_BYTES else None
    cut = _caption_start(lines) if picture else len(lines)
    for line in lines[:cut]:
        if parts and _length([*parts[-1], line]) <= TEXT_LENGTH:
            parts[-1].append(line)
        else:
            parts.append([line])
    texts = [text for part in parts if (text := _html(part))]
    contents: list[dict[str, object]] = [
        {"text": text, "link_preview_options": {"is_disabled": True}} for text in texts
    ]
    contents += [{"caption": _html(lines[cut:])}] * bool(picture)
    if reply.rows:
        contents[-1]["reply_markup"] = {"inline_keyboard": _inline_keyboard(reply, keyboard)}
    calls = []
    for content in contents:
        # The phone rings once, for the last.
        fields = {"chat_id": chat, "parse_mode": "HTML", "disable_notification": content is not contents[-1], **content}
        calls.append(
            api.call("sendPhoto", fields, picture) if "caption" in content else api.call("sendMessage", fields)
        )
    return calls


def _inline_keyboard(reply: Reply, keyboard: str) -> list[list[dict[str, str]]]:
    def label(text: str) -> str:
        return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"

    return [
        [
            {"text": label(button.label), "callback_data": f"{keyboard}:{row}:{place}"}
            for place, button in enumerate(buttons)
        ]
        for row, buttons in enumerate(reply.rows)
    ]
