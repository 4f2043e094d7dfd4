"""A draft on which a turn is tried, step after step, with only what the seat knows. Nothing of it is saved."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from app.engine.draft import Dependencies
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Status, Token
from app.game.combat.commands.script import TurnCommand
from app.game.combat.entities import are_enemies
from app.game.combat.loot.places import ground_items_seen
from app.grid.cells import Cell
from app.grid.paths import Stride
from app.rules.dice import Attempt, Dice
from app.rules.words import N_, Refusal, Wording
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import TokenFace
from app.vision.knowledge import TrialDraft, knowledge_of


class TurnWarning(Wording):
    NEEDS_RUN = N_("This needs {number} on the running die. With less, the turn stops where the run does.")
    BEYOND_DOOR = N_("The way is worked out once the door is open.")


class RehearsedStep(NamedTuple):
    verb: Verb
    command: TurnCommand
    target: TokenFace | None = None
    cell: Cell | None = None
    term: str = ""
    details: tuple[Detail, ...] = ()
    path: Sequence[Stride] = ()
    attempt: Attempt | None = None
    chance: float | None = None
    is_guess: bool = False
    warnings: tuple[Refusal, ...] = ()
    extras: tuple[str, ...] = ()
    """A power's modifiers, and the trait that it changes."""
    height: int | None = None
    """Where a flight up or down ends."""


def is_foe(token: Token, actor: Token) -> bool:
    return are_enemies(token, actor) and Status.DOWN not in token.statuses


class Rehearsal(TrialDraft):
    """The actor walks only in what the seat already knows, so that trying a move shows nothing new."""

    def __init__(self, state: State, seat: Seat, who: str) -> None:
        super().__init__(state, seat, Dependencies(chance=Random(0)))
        self.dice = Dice(self.dependencies.chance)
        self.knowledge = knowledge_of(state, seat)
        self.ground_items = ground_items_seen(state, self.knowledge)
        self.who = who
        self.has_opened_a_door = False
        self.last_named: str | None = None
        """The token that the latest step was about."""
        self.run_totals: Sequence[int] = ()
        """Once the actor runs: what each face of the running die would come to."""
        self._warnings: list[Refusal] = []

    @property
    def actor(self) -> Token:
        return self.knowledge.tokens[self.who]

    @property
    def foes(self) -> list[Token]:
        return [token for token in self.knowledge.tokens.values() if is_foe(token, self.actor)]

    def warn(self, reason: Wording, *notes: Refusal, **details: str | int) -> None:
        self._warnings.append(Refusal(reason, *notes, **details))

    def take_warnings(self) -> tuple[Refusal, ...]:
        warnings, self._warnings = {warning.reason: warning for warning in self._warnings}, []
        return tuple(warnings.values())

    def step_to(self, cell: Cell) -> None:
        # The lamp stays behind in the state, where it would light unseen ground, and is carried here as sight.
        moved = self.actor.moved_to(self.knowledge.known_map.layout.heights, cell)
        self.put_actor(replace(moved, night_vision=max(moved.night_vision, moved.light)))

    def put_actor(self, moved: Token) -> None:
        self.knowledge = replace(self.knowledge, tokens={**self.knowledge.tokens, self.who: moved})
