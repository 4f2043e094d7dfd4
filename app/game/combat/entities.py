"""A fight: who is in it, whose turn it is, and who is hiding."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from app.engine.entities import Entity, Id, OnBoard, entity
from app.engine.seats import Side
from app.engine.state import State
from app.game.board.entities import Token
from app.grid.cells import Cell
from app.grid.lazy import cached_property
from app.rules.attack.choices import Use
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
    STABILISE = "stabilise"
    AIM = "aim"
    DEFEND = "defend"
    FULL_DEFENSE = "full_defense"
    TEST = "test"
    SUPPORT = "support"
    GRAPPLE = "grapple"
    CRUSH = "crush"
    ESCAPE = "escape"
    PUSH = "push"
    CAST = "cast"
    OTHER = "other"
    ANY = "any"
    """Counted in the declaration, and named when it is taken."""

    @property
    def takes_the_turn(self) -> bool:
        return self in (Action.AIM, Action.DEFEND, Action.FULL_DEFENSE)

    @property
    def is_repeatable(self) -> bool:
        return self in (Action.ATTACK, Action.DRAW, Action.OTHER, Action.ANY)


class Initiative(StrEnum):
    CARDS = "cards"
    """One fighter at a time; without cards, in the order in which they joined."""
    SIDES = "sides"
    """A party and its enemies alternate, and a side's fighters act in any order."""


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
    hands_used: tuple[str, ...] = ()
    """The hands that have attacked, and have drawn nothing since."""
    unrolled: int = 0
    """Other actions that were taken, and whose trait roll may yet follow."""
    searched: bool = False
    provoked: tuple[Id, ...] = ()
    from_hiding: bool = False
    templates: tuple[Id, ...] = ()
    """Left on the board until the turn ends."""
    over: bool = False
    by_itself: bool = False
    """The GM has left this turn to the referee."""

    def is_owed(self, action: Action) -> bool:
        return self.declared.count(action) > self.done.count(action)

    def declared_with(self, action: Action) -> tuple[Action, ...]:
        if self.is_owed(action):
            return self.declared
        named = tuple(one for one in self.declared if one is not Action.ANY)
        unnamed = 0 if action.takes_the_turn else len(self.declared) - len(named) - 1
        return (*named, action, *[Action.ANY] * unnamed)


@dataclass(frozen=True)
class LongClimb:
    """A climb that takes more than a turn. The token stays where it began until all of it is paid for."""

    start: Cell
    goal: Cell
    paid: int
    round: int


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
    group: str = ""
    """Extras with the same one share a card, and act in any order. Empty for someone who acts alone."""
    hostile: bool = False
    """Which side it is on, where sides alternate."""
    metres: int = 0
    """Its place, on a line."""
    surprises: tuple[Id, ...] = ()
    """Those whom its first attack catches unawares."""
    drop_on: tuple[Id, ...] = ()
    """Those against whom its first attack has the Drop."""
    uses: tuple[tuple[Use, int], ...] = ()
    """What it has done of the things that it may do only so often, each with its round."""
    spare_cards: tuple[Card, ...] = ()
    """A Tactician's, to give to followers."""
    climb: LongClimb | None = None
    seen_down_by: tuple[Id, ...] = ()
    """The seats for which it was out of the fight when they last saw it."""


@entity("Fight")
class Fight(Entity):
    scene: Id | None = None
    """None while it is fought on a line. A scene holds one fight at most."""
    initiative: Initiative = Initiative.CARDS
    round: int = 0
    rounds_began: tuple[int, ...] = ()
    """The number of each round's first change, on this scene."""
    deck: tuple[Card, ...] = FULL_DECK
    reshuffle: bool = False
    jokers_paid: tuple[tuple[int, Card], ...] = ()
    """Those that have brought their Bennies, each with its round."""
    redrawn_in: int = 0
    """The last round in which standing orders had their chance to draw another card."""
    combatants: tuple[Combatant, ...] = ()
    turns: tuple[Turn, ...] = ()
    """The open ones, with the one last played first."""
    interrupted: tuple[Turn, ...] = ()
    excused: tuple[Id, ...] = ()
    called: tuple[Id, ...] = ()
    """Tokens that the GM keeps out of the fight, and brings in."""
    sides_before: tuple[tuple[Id, Side], ...] = ()
    """Of the seats that a free-for-all set against each other."""

    hostile_turn: bool = False
    """Where sides alternate: the one that has the turn or, before the first round, goes first."""
    running_hampers: bool = True
    """Running counts against the turn's other actions."""
    asks_about_allies: bool = False
    """On a line, the GM says whether a blast catches each ally beside it."""
    levels: tuple[Id, ...] = ()
    """The other scenes that it has spread to, by stairs."""

    @property
    def scenes(self) -> tuple[str, ...]:
        return (self.scene, *self.levels) if self.scene else ()

    @property
    def group(self) -> str:
        return self.scene or ""

    @property
    def by_sides(self) -> bool:
        return self.initiative is Initiative.SIDES

    @cached_property
    def _by_id(self) -> dict[str, Combatant]:
        return {combatant.id: combatant for combatant in self.combatants}

    def combatant(self, token_id: str) -> Combatant | None:
        return self._by_id.get(token_id)

    def group_of(self, character_id: str) -> list[Combatant]:
        """Itself among them."""
        own = self.combatant(character_id)
        return [one for one in self.combatants if own and (one is own or (own.group and one.group == own.group))]

    def with_combatant(self, changed: Combatant) -> "Fight":
        return replace(self, combatants=tuple(changed if one.id == changed.id else one for one in self.combatants))

    @cached_property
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


def fight_on(state: State, scene: str) -> Fight | None:
    own = next(iter(state.by_id(Fight, scene).values()), None)
    return own or next((fight for fight in state.every(Fight) if scene in fight.levels), None)


def tokens_in(state: State, fight: Fight) -> Mapping[str, Token]:
    """On all its scenes, whether they fight or not. Cells of different scenes must never be compared."""
    if not fight.levels:
        return state.by_id(Token, fight.scene or "")
    return {key: token for scene in fight.scenes for key, token in state.by_id(Token, scene).items()}


def fight_around(state: State, character_id: str) -> Fight | None:
    """The fight that this character takes part in."""
    return next((fight for fight in state.every(Fight) if fight.combatant(character_id)), None)


def turn_of(state: State, character_id: str) -> Turn | None:
    return next((turn for fight in state.every(Fight) for turn in fight.turns if turn.actor == character_id), None)


def is_excused(state: State, token: Token) -> bool:
    """The GM keeps it out of the fight on its scene."""
    fight = fight_on(state, token.scene)
    return fight is not None and token.id in fight.excused


def are_enemies(one: Token, other: Token) -> bool:
    return one.side is not other.side and Side.NEUTRAL not in (one.side, other.side)
