"""What the referee tells of a deed, kept as data. Each part says who may read it."""

from dataclasses import dataclass
from functools import cache

from app.rules.dice import Roll
from app.rules.words import Wording
from app.table.entities import Id
from app.table.showing import Showing

Readers = tuple[Id, ...] | None
"""Seats, besides the GMs; None is everyone."""


class Telling(Wording):
    """Sentences that are stored by key. They may hold {actor}, {other}, {term}, {number}, {was} and {now}."""

    @property
    def key(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@cache
def telling(key: str) -> Telling:
    family, _, name = key.partition(".")
    return {kind.__name__: kind for kind in Telling.__subclasses__()}[family][name]


@dataclass(frozen=True)
class Mention:
    name: str
    known_to: Readers = None


@dataclass(frozen=True, kw_only=True)
class Report:
    deed: str
    """A `Telling`'s key, as is `outcome`."""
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
