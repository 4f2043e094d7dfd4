"""What the referee says of an event, kept as data. Each part says who may read it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from app.engine.entities import Id
from app.engine.tags import Tags
from app.rules.dice import Roll
from app.rules.words import Wording

Readers = tuple[Id, ...] | None
"""Seats, besides the GMs; None is everyone."""


MESSAGE_TAGS = Tags["LogMessage"]()


class LogMessage(Wording):
    """Each is its stored key, and a sentence that may hold {actor}, {other}, {term} and {number}."""

    _value_: str
    key: str

    def __new__(cls, key: str, sentence: str) -> Self:
        member = object.__new__(cls)
        member._value_, member.key = sentence, key
        return member

    def __init__(self, key: str, sentence: str) -> None:
        MESSAGE_TAGS.add(key, self)


def log_message(key: str) -> LogMessage:
    return MESSAGE_TAGS.by_tag[key]


class Showing(IntEnum):
    """Where an event happened, which decides whether delayed spectators and replays are shown it in full."""

    ELSEWHERE = 0
    """They get no more of it than the spectators saw."""
    FOLLOWED_SCENE = 1
    DELAYED_FIGHT = 2


@dataclass(frozen=True)
class Mention:
    name: str
    known_to: Readers = None


@dataclass(frozen=True, kw_only=True)
class Report:
    deed: str
    """What happened, as a `LogMessage`'s key. `outcome` is such a key too."""
    actor: Mention | None = None
    other: Mention | None = None
    term: str = ""
    number: int = 0
    outcome: str = ""
    roll: Roll | None = None
    roll_known_to: Readers = None
    target: int | None = None
    target_known_to: Readers = None
    was: str = ""
    now: str = ""
    """A changed value, before and after. Each is a number or a term."""
    showing: Showing = Showing.ELSEWHERE
