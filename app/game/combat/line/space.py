"""Who stands where on a line."""

from dataclasses import dataclass, replace

from app.engine.state import State
from app.game.combat.entities import Combatant, Fight, fight_around
from app.game.combat.refusals import FightRefusal
from app.game.combat.spaces import Space
from app.game.combat.turns import standing
from app.grid.areas import CONE_AXIS, CONE_RADIUS, LINE_LENGTH, Shape
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner, Situation
from app.rules.attack.modifiers import defences_of
from app.rules.dice import total_of
from app.rules.words import Refusal

TEMPLATE_LENGTHS = {Shape.CONE: round(CONE_AXIS + CONE_RADIUS), Shape.LINE: LINE_LENGTH}


@dataclass(frozen=True)
class Line(Space[Combatant]):
    fight: Fight

    def fighter(self, character_id: str) -> Combatant:
        if (found := self.fight.combatant(character_id)) is None:
            raise Refusal(FightRefusal.NO_FIGHT)
        return found

    def opponents(self, fighter: Combatant) -> list[Combatant]:
        """Those still standing, nearest first."""
        others = standing(self.state, self.fight, hostile=not fighter.hostile)
        return sorted(others, key=lambda other: gap_between(fighter, other))

    def opponent(self, fighter: Combatant, wanted: str | None) -> Combatant:
        if (found := next((other for other in self.opponents(fighter) if other.id == wanted), None)) is None:
            raise Refusal(FightRefusal.NO_TARGET)
        return found

    def threats_to(self, fighter: Combatant) -> list[Combatant]:
        return [other for other in self.opponents(fighter) if not gap_between(fighter, other)]

    def are_allies(self, one: Combatant, other: Combatant) -> bool:
        return one.hostile == other.hostile

    def near(self, fighter: Combatant, reach: int = 0) -> list[Combatant]:
        everyone = (one for hostile in (False, True) for one in standing(self.state, self.fight, hostile=hostile))
        return [one for one in everyone if one.id != fighter.id and gap_between(fighter, one) <= reach]

    def between(self, attacker: Combatant, arm: Arm, target: Combatant) -> Situation:
        """A cone or a line starts at its user, so whatever it reaches is at no range."""
        gap = gap_between(attacker, target)
        return Situation(distance=0 if gap <= template_length(arm) else gap, on_line=True)

    def attack(self, attacker: Combatant, arm: Arm, target: Combatant, actions: int, manner: Manner) -> Attack:
        """A target's knack for dodging goes into the target number, as a line in the breakdown would betray it."""
        attack = super().attack(attacker, arm, target, actions, manner)
        if attack.situation.names_defences or manner.target_number is not None or not (defences := defences_of(attack)):
            return attack
        evasion = -total_of(defence for defence in defences if defence.label not in manner.waived)
        waived = (*manner.waived, *(defence.label for defence in defences))
        return replace(
            attack, manner=replace(attack.manner, waived=waived, target_number=attack.target_number + evasion)
        )


def gap_between(one: Combatant, other: Combatant) -> int:
    return abs(one.metres - other.metres)


def template_length(arm: Arm) -> int:
    return TEMPLATE_LENGTHS.get(arm.weapon.area, 0) if arm.weapon.area else 0


def line_of(state: State, character_id: str) -> Line | None:
    fight = fight_around(state, character_id)
    return Line(state, fight) if fight and fight.scene is None else None
