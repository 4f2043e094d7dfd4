"""A change in the making: what a command reads from and writes to."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from app.engine import limits
from app.engine.entities import Entity
from app.engine.hand_dice import HandDice
from app.engine.log import Event, LogLine
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import Change, E, Edit, LinkChange, Ping, State, UndoCursor, Walk
from app.rules.dice import Dice
from app.rules.words import Objection, Refusal, Wording


def random_id() -> str:
    return secrets.token_hex(6)


def _no_history(number: int) -> Change:
    raise Refusal(Reason.NOT_FOUND)


@dataclass(frozen=True)
class Dependencies:
    """All that a command needs from outside, passed in so that deciding stays pure."""

    new_id: Callable[[], str] = random_id
    read_change: Callable[[int], Change] = _no_history
    chance: Random = field(default_factory=secrets.SystemRandom)


class Draft:
    """The state as one command has edited it so far. `decide` turns its edits into a `Change`."""

    def __init__(self, state: State, seat: Seat, dependencies: Dependencies) -> None:
        self.state = state
        self.seat = seat
        self.dependencies = dependencies
        self.new_id = dependencies.new_id
        entered = state.find(HandDice, HandDice.id)
        self.dice = Dice(dependencies.chance, entered.totals if entered else (), discreet=seat.role is not Role.GM)
        self.confirmed = False
        """The sender has seen the warning, and means it."""
        self.number = state.number + 1
        self.cursor: UndoCursor | None = None
        self.walk: Walk | None = None
        self.ping: Ping | None = None
        self.links: list[LinkChange] = []
        self._edits: dict[tuple[type[Entity], str], tuple[Edit, bool]] = {}
        """Each entity's edits joined into one, with whether that changes anything."""
        self._listed_edits: tuple[Edit, ...] | None = None
        self._lines_touched = 0
        self._handled: dict[object, tuple[Edit, ...]] = {}
        self.edits_since_sight: list[Edit] = []
        """What has happened since everyone last remembered what they see."""

    @property
    def is_gm(self) -> bool:
        return self.seat.role is Role.GM

    @property
    def edits(self) -> tuple[Edit, ...]:
        if self._listed_edits is None:
            self._listed_edits = tuple(edit for edit, is_a_change in self._edits.values() if is_a_change)
        return self._listed_edits

    def edits_new_to(self, rule: object) -> Sequence[Edit]:
        """The edits of the entities that were touched since this rule last asked. Upkeep may run many times.

        One that is back as it began counts too, as the rule may have acted on what it was in between.
        """
        touched = tuple(edit for edit, _ in self._edits.values())
        handled, self._handled[rule] = self._handled.get(rule, ()), touched
        if not handled:
            return self.edits
        known = set(map(id, handled))
        return [edit for edit in touched if id(edit) not in known and (edit.before or edit.after)]

    def apply(self, edits: Iterable[Edit]) -> None:
        edits = list(edits)
        for edit in edits:
            key = type(edit.subject), edit.subject.id
            joined = Edit(earlier[0].before, edit.after) if (earlier := self._edits.get(key)) else edit
            self._lines_touched += key[0] is LogLine and not earlier
            self._edits[key] = joined, joined.before != joined.after
        if edits:
            self._listed_edits = None
            self.edits_since_sight += edits
            self.state = self.state.edited(edits)

    def put(self, *entities: Entity) -> None:
        """One that equals what is there is left out, so that all that is cached from it stays valid."""
        latest = {(type(entity), entity.id): entity for entity in entities}
        self.apply(
            Edit(old, new) for key, new in latest.items() if (old := self.state.find(*key)) is not new and old != new
        )

    def add(self, entity: E, limit: int = limits.THINGS) -> E:
        if len(self.state.by_id(type(entity), entity.group)) >= limit:
            raise Refusal(Reason.TOO_MANY, limit=limit)
        self.put(entity)
        return entity

    def remove(self, *entities: Entity | None) -> None:
        self.apply(Edit(entity, None) for entity in entities if entity)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal takes back what was done inside, and leaves what came before."""
        before = self.state, self.walk, dict(self._edits), self._lines_touched, self.dice.by_hand.copy()
        try:
            yield
        except Refusal:
            self.state, self.walk, self._edits, self._lines_touched, self.dice.by_hand = before
            self._listed_edits, self._handled = None, {}
            raise

    def keep_unused_dice(self) -> None:
        if self.dice.by_hand:
            self.put(HandDice(totals=tuple(self.dice.by_hand)))
        else:
            self.remove(self.state.find(HandDice, HandDice.id))

    def player(self, seat_id: str) -> Seat:
        seat = self.state.get(Seat, seat_id)
        if seat.role is not Role.PLAYER:
            raise Refusal(Reason.NOT_FOUND)
        return seat

    def forbid(self, reason: Wording, *notes: Refusal, **details: str | int) -> None:
        """Refuses a player, and warns the GM."""
        if not self.is_gm:
            raise Refusal(reason, *notes, **details)
        self.warn(reason, *notes, **details)

    def warn(self, reason: Wording, *notes: Refusal, **details: str | int) -> None:
        if not self.confirmed:
            raise Objection(reason, *notes, **details)

    def log(self, event: Event, *, witnesses: Iterable[str] | None = None, text: str = "", to: str = "") -> LogLine:
        line = LogLine(
            id=self.new_id(),
            # Each change has a thousand places. Lines beyond share the last, or they would pass for later changes'.
            order=self.number * 1000 + min(self._lines_touched, 999),
            event=event,
            who=self.seat.name,
            text=text,
            to=to,
            witnesses=None if witnesses is None else tuple(witnesses),
        )
        self.put(line)
        return line
