"""A fighter on the strip, for reading: whom it faces, and what it could do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import Step
from app.game.characters.entities import house_of, sheet_of
from app.game.expedition.context import rulings_of
from app.game.expedition.parties import Fighter, Skirmish
from app.game.expedition.strip.turns import opponents, standing
from app.rules import arms, movement, traits
from app.rules.armoury import reloadable
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner, Situation
from app.rules.dice import total_of
from app.rules.sheet import Posture, Sheet
from app.rules.words import Refusal

RUN, TRICK = "run", "trick"
TESTS_OF_WILL, TRICKS = (traits.TAUNT, traits.INTIMIDATION), (traits.AGILITY, traits.SMARTS)


@dataclass(frozen=True)
class Stance:
    """A fighter in its fight."""

    state: State
    skirmish: Skirmish
    fighter: Fighter

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.state, self.fighter.id)

    @property
    def opponents(self) -> list[Fighter]:
        return opponents(self.state, self.skirmish, self.fighter)

    @property
    def in_melee_with(self) -> list[Fighter]:
        return [other for other in self.opponents if other.metres == self.fighter.metres]

    @property
    def metres_left(self) -> int:
        return self.fighter.going.cells_left(self.sheet, house_of(self.state))

    @property
    def hampering_actions(self) -> int:
        """How many of the turn's actions count against a roll."""
        return self.fighter.actions - (RUN in self.fighter.used and not rulings_of(self.state).running_hampers)

    def gap_to(self, other: Fighter) -> int:
        return abs(other.metres - self.fighter.metres)

    def cost_of(self, posture: Posture) -> int:
        return movement.posture_cost(self.sheet.posture, posture, house_of(self.state))

    def attack(self, arm: Arm, target: Fighter, manner: Manner, *, free: bool = False) -> Attack:
        fighter = self.fighter
        allies = standing(self.state, self.skirmish, hostile=fighter.hostile)
        situation = Situation(
            distance=self.gap_to(target),
            gang=sum(ally.metres == target.metres and ally.id != fighter.id for ally in allies),
            engaged=bool(self.in_melee_with),
            from_hiding=target.id in fighter.surprises and arm.weapon.is_melee,
            actions=1 if free else self.hampering_actions,
            foe=target.id,
        )
        victim = None if arm.weapon.area else sheet_of(self.state, target.id)
        return _without_tells(Attack(house_of(self.state), self.sheet, arm, victim, situation, manner))

    def put(self, draft: Draft, fighter: Fighter) -> None:
        draft.put(self.skirmish.with_fighters(fighter))


def stance_of(state: State, character_id: str) -> Stance | None:
    found = ((fight, fight.fighter(character_id)) for fight in state.every(Skirmish) if fight.scene is None)
    return next((Stance(state, fight, fighter) for fight, fighter in found if fighter), None)


@dataclass(frozen=True, kw_only=True)
class FighterStep(Step):
    """Skipped once `who` is down, or the fight is over."""

    def run(self, draft: Draft) -> Iterator[Step]:
        stance = stance_of(draft.state, self.who)
        if stance and stance.sheet.is_fit and stance.opponents:
            yield from self.act(draft, stance) or ()

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step] | None:
        raise NotImplementedError


def _without_tells(attack: Attack) -> Attack:
    """A target's knack for dodging goes into the target number, as a line in the breakdown would betray it."""
    if attack.target is None or attack.arm.weapon.is_melee:
        return attack
    evasion = total_of(attack.target.bonuses_to(traits.EVASION))
    manner = replace(attack.manner, waived=("Evasive target",), target_number=attack.target_number + evasion)
    return replace(attack, manner=manner)


def _is_usable(sheet: Sheet, arm: Arm) -> bool:
    try:
        arms.after_using(sheet, arm)
    except Refusal:
        return False
    return True


def usable_arms(sheet: Sheet) -> list[Arm]:
    return [arm for arm in arms.arms_of(sheet) if _is_usable(sheet, arm)]


def can_reload(sheet: Sheet) -> bool:
    found = reloadable(sheet)
    return found is not None and (not found[1].ammunition or sheet.item(found[1].ammunition) is not None)
