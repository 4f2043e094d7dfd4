"""Where a fight is fought. The grid and the line say who stands where; what follows from that is said once, here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.combat.entities import Action, Combatant, Turn, fight_around, turn_of
from app.game.combat.hiding import acts_from_hiding
from app.game.combat.sightlines import are_adjacent, true_layout
from app.game.combat.strikes.uses import as_second_hand, uses_of
from app.rules.arms import Arm
from app.rules.attack import Attack, AttackMode, Manner, Situation
from app.rules.cards import is_joker
from app.rules.conditions import is_stunned, may_strike
from app.rules.figures.attacks import SPARES_ALLIES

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

    @abstractmethod
    def near(self, fighter: Placed, reach: int = 0) -> list[Placed]:
        """Everyone else within that distance who is in the open and in the fight, friend or foe."""

    def in_the_way(self, attacker: Placed, target: Placed) -> list[Placed]:
        """Those whom a shot has to pass."""
        return []

    def for_attacker(self, situation: Situation, attacker: Placed, actions: int) -> Situation:
        fight, turn = fight_around(self.state, attacker.id), turn_of(self.state, attacker.id) or Turn(attacker.id)
        combatant = fight and fight.combatant(attacker.id)
        return replace(
            situation,
            engaged=bool(self.threats_to(attacker)),
            from_hiding=acts_from_hiding(self.state, attacker.id),
            actions=actions,
            attacker=attacker.id,
            moved=turn.moved,
            cells_moved=turn.going.spent * turn.moved,
            ran=bool(fight and fight.running_hampers and Action.RUN in turn.declared),
            has_acted=any(action is not Action.RUN for action in turn.done),
            has_joker=bool(combatant and is_joker(combatant.card)),
            used=uses_of(self.state, attacker.id),
        )

    def _helpers(self, fighter: Placed, against: Placed) -> list[Placed]:
        """The fighter's allies who are next to that foe."""
        allies = (one for one in self.threats_to(against) if self.are_allies(one, fighter) and one.id != fighter.id)
        return [ally for ally in allies if not is_stunned(sheet_of(self.state, ally.id))]

    def attack(self, attacker: Placed, arm: Arm, target: Placed, actions: int, manner: Manner) -> Attack:
        state, fight, house = self.state, fight_around(self.state, attacker.id), house_of(self.state)
        combatant = (fight and fight.combatant(attacker.id)) or Combatant(attacker.id)
        gang = self._helpers(attacker, target)
        guards = self._helpers(target, attacker) if gang and house.is_adventure else []
        situation = replace(
            self.for_attacker(self.between(attacker, arm, target), attacker, actions),
            gang=len(gang),
            guards=sum(one in guards for one in self.near(target)) if guards else 0,
            surprise=target.id in combatant.surprises,
            foe=target.id,
            names_defences=house.ruleset.is_by_the_book and _reads_both(state, attacker.id, target.id),
        )
        manner = replace(manner, drop=manner.drop or target.id in combatant.drop_on)
        victim = None if arm.weapon.area else sheet_of(state, target.id)
        return as_second_hand(state, Attack(house, sheet_of(state, attacker.id), arm, victim, situation, manner))

    def further_attacks(
        self, attacker: Placed, attack: Attack, target: Placed, also: list[Placed], manner: Manner
    ) -> tuple[Attack, ...]:
        """What the same roll does besides: a Sweep's other victims, or the dice after the first, aimed at `also`."""
        if attack.mode is AttackMode.SWEEP:
            spares = attack.attacker.figure(SPARES_ALLIES) > 0
            around = (one for one in self.near(attacker, attack.reach) if one.id != target.id)
            victims = [one for one in around if not (spares and self.are_allies(one, attacker))]
        else:
            victims = [also[die] if die < len(also) else target for die in range(attack.dice - 1)]
        # The GM's Drop and target number are for the one victim.
        manner, actions = replace(manner, drop=False, target_number=None), attack.situation.actions
        return tuple(
            attack if one.id == target.id else self.attack(attacker, attack.arm, one, actions, manner)
            for one in victims
        )


def _reads_both(state: State, roller: str, other: str) -> bool:
    """Whoever may read the one's dice may read the other's sheet."""
    one, another = character_of(state, roller), character_of(state, other)
    return another.open or (not one.open and one.owner in (None, another.owner))


def gets_free_attack(state: State, foe: str, turn: Turn) -> bool:
    """On whoever has this turn, when they leave its side."""
    sheet = sheet_of(state, foe)
    return foe not in turn.provoked and not sheet.shaken and may_strike(sheet)


def are_beside(state: State, one: str, other: str) -> bool:
    """Within arm's reach, on a line or on a scene."""
    if (fight := fight_around(state, one)) and fight.scene is None:
        here, there = fight.combatant(one), fight.combatant(other)
        return bool(here and there and here.metres == there.metres)
    first, second = state.find(Token, one), state.find(Token, other)
    if not (first and second and first.scene == second.scene):
        return False
    return are_adjacent(true_layout(state, first), first.square, second.square)
