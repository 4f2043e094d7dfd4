"""Where a fight is fought. The grid and the line say who stands where; what follows from that is said once, here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.entities import Combatant, Turn, fight_around
from app.game.combat.hiding import acts_from_hiding
from app.game.combat.sightlines import are_adjacent, true_layout
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner, Situation

Placed = TypeVar("Placed", Token, Combatant)


@dataclass(frozen=True)
class Space(ABC, Generic[Placed]):
    state: State

    @abstractmethod
    def threats_to(self, fighter: Placed) -> list[Placed]:
        """Enemies in the open, on their feet or not, who are next to it."""

    @abstractmethod
    def are_allies(self, one: Placed, other: Placed) -> bool: ...

    @abstractmethod
    def between(self, attacker: Placed, arm: Arm, target: Placed) -> Situation:
        """The distance, cover and light."""

    def for_attacker(self, situation: Situation, attacker: Placed, actions: int) -> Situation:
        return replace(
            situation,
            engaged=bool(self.threats_to(attacker)),
            from_hiding=acts_from_hiding(self.state, attacker.id),
            actions=actions,
        )

    def attack(self, attacker: Placed, arm: Arm, target: Placed, actions: int, manner: Manner) -> Attack:
        state, fight = self.state, fight_around(self.state, attacker.id)
        combatant = (fight and fight.combatant(attacker.id)) or Combatant(attacker.id)
        gang = (one for one in self.threats_to(target) if self.are_allies(one, attacker) and one.id != attacker.id)
        situation = replace(
            self.for_attacker(self.between(attacker, arm, target), attacker, actions),
            gang=len(list(gang)),
            surprise=target.id in combatant.surprises,
            foe=target.id,
        )
        manner = replace(manner, drop=manner.drop or target.id in combatant.drop_on)
        victim = None if arm.weapon.area else sheet_of(state, target.id)
        return Attack(house_of(state), sheet_of(state, attacker.id), arm, victim, situation, manner)


def gets_free_attack(state: State, foe: str, turn: Turn) -> bool:
    """On whoever has this turn, when they leave its side."""
    return foe not in turn.provoked and not sheet_of(state, foe).shaken


def are_beside(state: State, one: str, other: str) -> bool:
    """Within arm's reach, on a line or on a scene."""
    if (fight := fight_around(state, one)) and fight.scene is None:
        here, there = fight.combatant(one), fight.combatant(other)
        return bool(here and there and here.metres == there.metres)
    first, second = state.find(Token, one), state.find(Token, other)
    if not (first and second and first.scene == second.scene):
        return False
    return are_adjacent(true_layout(state, first), first.square, second.square)
