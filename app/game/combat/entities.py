"""A fight on a scene: who is in it, whose turn it is, and who is hiding."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum

from app.engine.entities import Entity, Id, OnBoard, entity
from app.engine.seats import Side
from app.engine.state import State
from app.game.board.entities import Token
from app.grid.cells import Cell
from app.rules.cards import FULL_DECK, Card
from app.rules.movement import Going


class Action(StrEnum):
    ATTACK = "attack"
    RUN = "run"
    STAND = "stand"
    DRAW = "draw"
    RELOAD = "reload"
    HIDE = "hide"
    SEARCH = "search"
    TAUNT = "taunt"
    INTIMIDATE = "intimidate"
    TRICK = "trick"
    AIM = "aim"
    DEFEND = "defend"
    FULL_DEFENSE = "full_defense"
    OTHER = "other"

    @property
    def takes_the_turn(self) -> bool:
        return self in (Action.AIM, Action.DEFEND, Action.FULL_DEFENSE)

    @property
    def is_repeatable(self) -> bool:
        return self in (Action.ATTACK, Action.DRAW, Action.OTHER)


@dataclass(frozen=True)
class Turn:
    actor: Id
    declared: tuple[Action, ...] = ()
    done: tuple[Action, ...] = ()
    locked: bool = False
    """A die has been seen, so no action can be added."""
    going: Going = Going()
    moved: bool = False
    move_over: bool = False
    used: tuple[str, ...] = ()
    """The weapons that have attacked."""
    searched: bool = False
    provoked: tuple[Id, ...] = ()
    from_hiding: bool = False
    templates: tuple[Id, ...] = ()
    """Left on the board until the turn ends."""
    over: bool = False

    def is_owed(self, action: Action) -> bool:
        return self.declared.count(action) > self.done.count(action)

    def declared_with(self, action: Action) -> tuple[Action, ...]:
        return self.declared if self.is_owed(action) else (*self.declared, action)


@dataclass(frozen=True)
class Combatant:
    id: Id
    card: Card | None = None
    acted: bool = False
    holding: bool = False
    searched: bool = False
    """In the turn that was put on Hold."""
    cuts_in: bool = False
    """Goes next, having come off Hold too late to interrupt."""
    known_to: tuple[Id, ...] = ()
    """The seats that have seen this fighter during the fight."""


@entity("Fight")
class Fight(OnBoard):
    """At most one for each scene, under the scene's id."""

    round: int = 0
    rounds_began: tuple[int, ...] = ()
    """The number of each round's first change."""
    deck: tuple[Card, ...] = FULL_DECK
    reshuffle: bool = False
    combatants: tuple[Combatant, ...] = ()
    turn: Turn | None = None
    interrupted: tuple[Turn, ...] = ()
    excused: tuple[Id, ...] = ()
    called: tuple[Id, ...] = ()
    """Tokens that the GM keeps out of the fight, and brings in."""
    sides_before: tuple[tuple[Id, Side], ...] = ()
    """Of the seats that a free-for-all set against each other."""

    def combatant(self, token_id: str) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.id == token_id), None)

    def with_combatant(self, changed: Combatant) -> "Fight":
        return replace(self, combatants=tuple(changed if one.id == changed.id else one for one in self.combatants))

    @property
    def in_order(self) -> list[Combatant]:
        """Highest card first; without cards, as they joined."""
        return sorted(self.combatants, key=lambda combatant: 1 if combatant.card is None else -combatant.card)


@entity("Hiding")
class Hiding(OnBoard):
    """The token of this id is out of its enemies' views."""

    total: int
    """The Stealth roll, without the bonus for cover."""
    last_seen: Cell
    seen_by: tuple[Id, ...]


def fight_around(state: State, token_id: str) -> Fight | None:
    """The fight that this token takes part in."""
    return next((fight for fight in state.every(Fight) if fight.combatant(token_id)), None)


def turn_of(state: State, token_id: str) -> Turn | None:
    fight = fight_around(state, token_id)
    return fight.turn if fight and fight.turn and fight.turn.actor == token_id else None


def is_excused(state: State, token: Token) -> bool:
    """The GM keeps it out of the fight on its scene."""
    fight = state.find(Fight, token.scene)
    return fight is not None and token.id in fight.excused


def are_enemies(one: Token, other: Token) -> bool:
    return one.side is not other.side and Side.NEUTRAL not in (one.side, other.side)


@dataclass(frozen=True, kw_only=True)
class OffBoardFight(Entity, ABC):
    """A fight that has its own commands, so that the board's must leave its fighters alone."""

    @abstractmethod
    def holds(self, character_id: str) -> bool: ...


def is_fighting_off_board(state: State, character_id: str) -> bool:
    return any(fight.holds(character_id) for kind in OffBoardFight.__subclasses__() for fight in state.every(kind))
