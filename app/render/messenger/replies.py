"""What a reply is made of, and the words that all its parts use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from app.render.environment import signed, term
from app.render.language import translate
from app.rules.dice import Attempt, total_of
from app.rules.words import N_

_MOST_BUTTONS = 60


class Style(Enum):
    PLAIN = auto()
    HEADING = auto()
    HINT = auto()
    """The bot's own words, and nobody's text, so a /command in it may be pressed."""


class TextLine(NamedTuple):
    text: str
    style: Style = Style.PLAIN


class Button(NamedTuple):
    label: str
    command: Mapping[str, object] | None = None
    typed: str = ""
    """Without a command, a press is the same as typing this."""
    channel: str = ""
    """The seat's, if it is not the one whose reply this is."""


@dataclass(frozen=True)
class Reply:
    lines: tuple[TextLine, ...] = ()
    rows: tuple[tuple[Button, ...], ...] = ()

    def __add__(self, other: "Reply") -> "Reply":
        return Reply(self.lines + other.lines, self.rows + other.rows)

    def __bool__(self) -> bool:
        return bool(self.lines or self.rows)


def plain(*texts: str) -> Reply:
    return Reply(tuple(TextLine(text) for text in texts if text))


def heading(text: str) -> Reply:
    return Reply((TextLine(text, Style.HEADING),))


def hint(*texts: str) -> Reply:
    return Reply(tuple(TextLine(text, Style.HINT) for text in texts))


def buttons(every: Iterable[Button]) -> Reply:
    """Two to a row where both labels fit a phone's width. Of too many the last is kept, as it ends the turn."""
    rows: list[tuple[Button, ...]] = []
    offered = list(every)
    for button in offered[:-1][:_MOST_BUTTONS] + offered[-1:]:
        if rows and len(rows[-1]) == 1 and max(len(rows[-1][0].label), len(button.label)) <= 18:
            rows[-1] += (button,)
        else:
            rows.append((button,))
    return Reply(rows=tuple(rows))


def paragraphs(*parts: Reply) -> Reply:
    whole = Reply()
    for part in parts:
        whole += Reply((TextLine(""),)) + part if whole.lines and part.lines else part
    return whole


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def listed(label: str, names: Sequence[str]) -> str:
    return f"{label}: {', '.join(names)}" if names else ""


@dataclass(frozen=True)
class Translator:
    """Named `_` where it is used, so that its messages are collected."""

    language: str

    def __call__(self, message: str, **details: object) -> str:
        return translate(self.language, message, details)

    def term(self, name: str) -> str:
        return term(self.language, name)

    def name(self, name: str | None) -> str:
        return name or self(N_("Stranger"))

    def formula(self, attempt: Attempt) -> str:
        plus = total_of(attempt.modifiers)
        return self(N_("d{sides}"), sides=attempt.sides) + (signed(plus) if plus else "")
