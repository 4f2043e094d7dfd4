"""A post in a forum's markup. Every sentence is escaped whole, as any of them may hold someone's own text."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from app.render.language import translate
from app.render.prose import line_text
from app.rules.words import N_
from app.views.table.posts import Post

Format = Literal["bbcode", "markdown", "text"]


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
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)


_MARKUPS: dict[Format, Markup] = {
    "bbcode": Markup(_for_bbcode, "[b]{}[/b]", "• {}", "[img]{}[/img]"),
    "markdown": Markup(_for_markdown, "### {}", "- {}", "![]({})"),
    "text": Markup(str, "{}", "• {}", "{}"),
}


def picture_text(kind: Format, address: str) -> str:
    return _MARKUPS[kind].picture.format(address)


def post_text(language: str, post: Post, kind: Format, picture: str) -> str:
    markup, blocks = _MARKUPS[kind], []
    round_name = "" if post.round is None else translate(language, N_("Round {number}"), {"number": post.round})
    for actor, lines in post.turns:
        heading = " · ".join(filter(None, (round_name, actor)))
        items = [markup.item.format(markup.escape(line_text(language, line))) for line in lines]
        blocks.append("\n".join([markup.heading.format(markup.escape(heading))] * bool(heading) + items))
    return "\n\n".join((*blocks, picture_text(kind, picture)) if picture else blocks)
