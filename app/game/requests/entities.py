"""A request for rolls: who is asked, what each still owes, and what came of it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from app.engine.entities import Entity, Id, entity
from app.engine.reports import Readers, Report
from app.engine.state import State
from app.game.characters.entities import character_of, exists, sheet_of
from app.rules.cards import FULL_DECK, Card
from app.rules.dice import Attempt

MOST_REQUESTS, MOST_PARTICIPANTS, LONGEST_TRACK = 12, 40, 52
Tally = Annotated[int, Interval(ge=0, le=999)]


class RequestKind(StrEnum):
    TRAIT = "trait"
    FEAR = "fear"
    OPPOSED = "opposed"
    TASK = "task"
    CHASE = "chase"

    @property
    def has_rounds(self) -> bool:
        return self in (RequestKind.TASK, RequestKind.CHASE)


class Secrecy(StrEnum):
    OPEN = "open"
    PRIVATE = "private"
    """Each player knows only of their own roll."""
    BLIND = "blind"
    """And is not shown how it fell."""


class Due(StrEnum):
    ROLL = "roll"
    CARD = "card"
    """A choice among the cards drawn."""
    COMPLICATION = "complication"
    NOTHING = "nothing"


class RequestEnding(StrEnum):
    WON = "won"
    LOST = "lost"
    ESCAPED = "escaped"
    CAUGHT = "caught"


@dataclass(frozen=True)
class Participant:
    id: Id
    due: Due = Due.ROLL
    result: Report | None = None
    """The latest roll, which may be an earlier round's."""
    has_rolled: bool = False
    has_acted: bool = False
    """Both are of this round. In a chase, a free roll leaves the action."""
    card: Card | None = None
    drawn: tuple[Card, ...] = ()
    is_quarry: bool = False
    place: Annotated[int, Interval(ge=0, lt=LONGEST_TRACK)] = 0
    is_out: bool = False
    has_escaped: bool = False


@entity("request.rolls")
class RollRequest(Entity):
    kind: RequestKind
    order: int
    title: str = ""
    trait: str
    modifier: int = 0
    secrecy: Secrecy = Secrecy.OPEN
    participants: tuple[Participant, ...] = ()
    helpers: tuple[Id, ...] = ()
    """Those who have given their Support, this round."""

    gore: bool = False
    supernatural: bool = False

    opponent: Id | None = None
    """The participant who rolls first, and whom the others resist."""
    opponent_trait: str = ""
    opponent_attempt: Attempt | None = None
    """As it was rolled, for rolling a tie again."""

    round: Tally = 0
    rounds: Tally = 0
    """0 is no limit."""
    deck: tuple[Card, ...] = FULL_DECK
    reshuffle: bool = False
    successes: Tally = 0
    needed: Tally = 0
    track: tuple[Card, ...] = ()
    """Adventure Edition's row of cards. A chase without one is Deluxe's."""
    ending: RequestEnding | None = None

    def participant(self, character_id: str | None) -> Participant | None:
        return next((one for one in self.participants if one.id == character_id), None)

    def with_participant(self, changed: Participant) -> "RollRequest":
        return replace(self, participants=tuple(changed if one.id == changed.id else one for one in self.participants))

    def trait_of(self, character_id: str) -> str:
        return self.opponent_trait if character_id == self.opponent else self.trait

    @property
    def is_on_cards(self) -> bool:
        """Everyone is dealt a card as a round begins. In Deluxe's chase, cards are won by rolling."""
        return self.kind is RequestKind.TASK or bool(self.track)


def present(state: State, request: RollRequest) -> list[Participant]:
    """A request outlives a character who is removed from the table."""
    return [one for one in request.participants if exists(state, one.id)]


def in_play(state: State, request: RollRequest) -> list[Participant]:
    """Only someone who is on their feet works at a task or runs."""
    staying = (one for one in present(state, request) if not one.is_out and not one.has_escaped)
    return [one for one in staying if not request.kind.has_rounds or sheet_of(state, one.id).is_fit]


def awaited(state: State, request: RollRequest) -> list[Participant]:
    """Those who may roll, or choose a card, now."""
    owing = [one for one in in_play(state, request) if one.due is not Due.NOTHING and not request.ending]
    if request.opponent is None:
        return owing
    first = request.participant(request.opponent)
    if first is None or not exists(state, first.id):
        return []
    return [one for one in owing if (one is first) != bool(first.result and first.result.roll)]


def is_finished(state: State, request: RollRequest) -> bool:
    return request.ending is not None if request.kind.has_rounds else not awaited(state, request)


def witnesses_for(state: State, request: RollRequest, who: str) -> Readers:
    """For a `Check`: None leaves it to those who see the character."""
    if request.secrecy is Secrecy.OPEN:
        return None
    owner = character_of(state, who).owner
    return (owner,) if owner and request.secrecy is Secrecy.PRIVATE else ()
