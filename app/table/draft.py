"""A change in the making: what a command reads from and writes to."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from app.grid.cells import Cell, Square
from app.rules.dice import Dice
from app.rules.sheet import Sheet
from app.rules.words import Objection, Wording
from app.table import limits, memory
from app.table.characters import Character, HandDice, character_of
from app.table.entities import Drawing, Entity, OnBoard, Role, Scene, Seat, Settings, Template, Token
from app.table.fights import Turn, fight_around
from app.table.knowledge import Knowledge, knowledge_of, minds_admitted_to, scene_of, witnesses_of
from app.table.log import Event, Line
from app.table.refusals import Reason, Refusal
from app.table.state import Change, Cursor, E, Edit, LinkOrder, Ping, State, Walk

Authored = TypeVar("Authored", Template, Drawing)


def random_id() -> str:
    return secrets.token_hex(6)


def _no_history(number: int) -> Change:
    raise Refusal(Reason.NOT_FOUND)


@dataclass(frozen=True)
class World:
    """All that a command needs from outside, passed in so that deciding stays pure."""

    new_id: Callable[[], str] = random_id
    recall: Callable[[int], Change] = _no_history
    chance: Random = field(default_factory=secrets.SystemRandom)


class Draft:
    def __init__(self, state: State, seat: Seat, world: World) -> None:
        self.state = state
        self.seat = seat
        self.world = world
        self.new_id = world.new_id
        entered = state.find(HandDice, HandDice.id)
        self.dice = Dice(world.chance, entered.totals if entered else (), discreet=seat.role is not Role.GM)
        self.confirmed = False
        """The sender has seen the warning, and means it."""
        self.number = state.number + 1
        self.cursor: Cursor | None = None
        self.walk: Walk | None = None
        self.ping: Ping | None = None
        self.links: list[LinkOrder] = []
        self._edits: dict[tuple[type[Entity], str], Edit] = {}
        self._stirred: set[str] = set()

    @property
    def is_gm(self) -> bool:
        return self.seat.role is Role.GM

    @property
    def scene(self) -> Scene:
        """Commands act on the scene that their seat is looking at."""
        return scene_of(self.state, self.seat)

    @property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.state, self.seat)

    @property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(edit for edit in self._edits.values() if edit.before != edit.after)

    def apply(self, edits: Iterable[Edit]) -> None:
        edits = list(edits)
        for edit in edits:
            key = type(edit.subject), edit.subject.id
            self._edits[key] = Edit(self._edits.get(key, edit).before, edit.after)
            self._stirred.update(entity.scene for entity in edit if isinstance(entity, OnBoard))
            if _reaches_every_scene(edit):
                self._stirred.update(self.state.shelf(Scene))
        if edits:
            self.state = self.state.edited(edits)

    def put(self, *entities: Entity) -> None:
        self.apply(Edit(self.state.find(type(entity), entity.id), entity) for entity in entities)

    def add(self, entity: E, limit: int = limits.THINGS) -> E:
        if len(self.state.shelf(type(entity), entity.shelf)) >= limit:
            raise Refusal(Reason.TOO_MANY, limit=limit)
        self.put(entity)
        return entity

    def add_own(self, entity: Authored, limit: int = limits.THINGS) -> Authored:
        """Counts only the seat's own, as a limit on everyone's would betray hidden ones."""
        others = self.state.shelf(type(entity), entity.shelf).values()
        if sum(other.author == entity.author for other in others) >= limit:
            raise Refusal(Reason.TOO_MANY, limit=limit)
        self.put(entity)
        return entity

    def remove(self, *entities: Entity | None) -> None:
        self.apply(Edit(entity, None) for entity in entities if entity)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal takes back what was done inside, and leaves what came before."""
        before = self.state, self.walk, dict(self._edits), self.dice.by_hand.copy()
        try:
            yield
        except Refusal:
            self.state, self.walk, self._edits, self.dice.by_hand = before
            raise

    def look_around(self) -> None:
        """Lets everyone remember what they now see, wherever something changed."""
        for scene in self.state.shelf(Scene).values():
            if scene.id in self._stirred:
                self.apply(memory.look_around(self.state, scene, minds_admitted_to(self.state, scene)))
        self._stirred.clear()

    def keep_unused_dice(self) -> None:
        if self.dice.by_hand:
            self.put(HandDice(totals=tuple(self.dice.by_hand)))
        else:
            self.remove(self.state.find(HandDice, HandDice.id))

    def own_token(self, token_id: str) -> Token:
        """A token that the seat can't see is refused just as one that doesn't exist."""
        token = self.state.find(Token, token_id)
        if token and (self.is_gm or token.owner == self.seat.id):
            return token
        raise Refusal(Reason.NOT_YOURS if token_id in self.knowledge.tokens else Reason.NOT_FOUND)

    def player(self, seat_id: str) -> Seat:
        seat = self.state.get(Seat, seat_id)
        if seat.role is not Role.PLAYER:
            raise Refusal(Reason.NOT_FOUND)
        return seat

    def own_character(self, character_id: str) -> Character:
        character = self.state.find(Character, character_id)
        if character and character.is_played_by(self.seat):
            return character
        return character_of(self.state, self.own_token(character_id).id)

    def put_sheet(self, character_id: str, sheet: Sheet) -> None:
        self.put(replace(character_of(self.state, character_id), sheet=sheet))

    def put_turn(self, turn: Turn) -> None:
        if fight := fight_around(self.state, turn.actor):
            self.put(replace(fight, turn=turn))

    def forbid(self, reason: Wording, **details: str | int) -> None:
        """Refuses a player, and warns the GM."""
        if not self.is_gm:
            raise Refusal(reason, **details)
        self.warn(reason, **details)

    def warn(self, reason: Wording, **details: str | int) -> None:
        if not self.confirmed:
            raise Objection(reason, **details)

    def log(self, event: Event, *, witnesses: Iterable[str] | None = None, text: str = "", to: str = "") -> Line:
        line = Line(
            id=self.new_id(),
            order=self.number * 1000 + sum(kind is Line for kind, _ in self._edits),
            event=event,
            who=self.seat.name,
            text=text,
            to=to,
            witnesses=None if witnesses is None else tuple(witnesses),
        )
        self.put(line)
        return line

    def log_deed(self, event: Event, token: Token) -> None:
        line = self.log(event, witnesses=witnesses_of(self.state, token))
        self.put(replace(line, who=token.name if token.name_known else None))


def _reaches_every_scene(edit: Edit) -> bool:
    """Players follow tokens, so one that comes, goes or changes hands may open another scene to them."""
    if isinstance(edit.subject, Token):
        before, after = (
            (token.scene, token.owner, token.side, token.hidden) if isinstance(token, Token) else None for token in edit
        )
        return before != after
    return isinstance(edit.subject, Scene | Seat | Settings)


def check_on_board(scene: Scene, cell: Cell, size: int = 1) -> Square:
    if not scene.holds(Square(cell, size)):
        raise Refusal(Reason.OFF_BOARD, cell=cell.name if min(cell) >= 0 else "?")
    return Square(cell, size)
