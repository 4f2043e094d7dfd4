"""A post in a forum's markup. Every sentence is escaped whole, as any of them may hold someone's own text."""

import re
from collections.abc import Callable, Iterator
from textwrap import wrap
from typing import Literal, NamedTuple

from app.render.language import translate
from app.render.prose import line_text
from app.rules.words import N_
from app.views.table.posts import Post

Format = Literal["bbcode", "markdown", "discord", "text"]
DISCORD_LENGTH = 2000
"""Of one message, counted in UTF-16 units to be safe."""
_DISCORD_PIECE = 850
"""Characters of a long line. Escaping, or being an emoji, at most doubles each."""


class Markup(NamedTuple):
    escape: Callable[[str], str]
    heading: str
    item: str
    picture: str


def _for_bbcode(text: str) -> str:
    # BBCode has no escape that all forums know, but none reads a tag that begins with a zero-width space.
    return text.replace("[", "[\u200b")


def _for_markdown(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$^]", r"\\\g<0>", text)
    # A backslash doesn't stop @everyone, but a zero-width space does.
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped).replace("@", "@\u200b")


def for_discord(text: str) -> str:
    """An address stays text too: as a link it would take in the backslashes, and unfold into a preview."""
    return _for_markdown(text).replace("://", "\\://")


_MARKUPS: dict[Format, Markup] = {
    "bbcode": Markup(_for_bbcode, "[b]{}[/b]", "• {}", "[img]{}[/img]"),
    "markdown": Markup(_for_markdown, "### {}", "- {}", "![]({})"),
    "discord": Markup(for_discord, "**{}**", "• {}", "{}"),
    "text": Markup(str, "{}", "• {}", "{}"),
}


def picture_text(kind: Format, address: str) -> str:
    return _MARKUPS[kind].picture.format(address)


def turn_sentences(language: str, post: Post) -> Iterator[tuple[str, list[str]]]:
    """Each turn's heading, which may be empty, and its sentences."""
    round_name = "" if post.round is None else translate(language, N_("Round {number}"), {"number": post.round})
    for actor, lines in post.turns:
        yield " · ".join(filter(None, (round_name, actor))), [line_text(language, line) for line in lines]


def post_parts(language: str, post: Post, kind: Format, picture: str) -> list[str]:
    """The messages to send, of which only Discord's may be several."""
    if kind == "discord":
        return discord_messages(language, post, picture)
    markup, blocks = _MARKUPS[kind], []
    for heading, sentences in turn_sentences(language, post):
        items = [markup.item.format(markup.escape(sentence)) for sentence in sentences]
        blocks.append("\n".join([markup.heading.format(markup.escape(heading))] * bool(heading) + items))
    return ["\n\n".join((*blocks, picture_text(kind, picture)) if picture else blocks)]


def discord_messages(language: str, post: Post, picture: str = "") -> list[str]:
    """Split between lines, and within a line only if it is long. A heading stays with its first line."""
    markup, pieces = _MARKUPS["discord"], []
    for heading, sentences in turn_sentences(language, post):
        opening = "\n" + (markup.heading.format(markup.escape(heading)) + "\n") * bool(heading)
        for sentence in sentences:
            # Cut before it is escaped, so that no backslash is parted from what it guards.
            first, *rest = map(markup.escape, wrap(sentence, _DISCORD_PIECE, break_on_hyphens=False) or [""])
            pieces += [opening + markup.item.format(first), *rest]
            opening = ""
    messages: list[str] = []
    for piece in pieces + [f"\n{picture}"] * bool(picture):
        if messages and len(f"{messages[-1]}\n{piece}".encode("utf-16-le", "replace")) // 2 <= DISCORD_LENGTH:
            messages[-1] += f"\n{piece}"
        else:
            messages.append(piece.lstrip("\n"))
    return messages
