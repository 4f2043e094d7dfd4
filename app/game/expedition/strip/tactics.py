"""What an enemy does on the strip when it acts alone."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step, step
from app.game.expedition.strip.fighters import (
    FighterStep,
    Stance,
    can_reload,
    stance_of,
    usable_arms,
)
from app.game.expedition.strip.manoeuvres import (
    Advance,
    attack_with,
    reload,
    run,
    take_posture,
)
from app.rules import arms
from app.rules.attack import Manner
from app.rules.sheet import Posture


@step("Tactics")
class Tactics(FighterStep):
    """An enemy's turn without the GM: attack the nearest explorer if it can, and otherwise close in."""

    moved: bool = False

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step]:
        sheet, target = stance.sheet, stance.opponents[0]
        may_act = not sheet.shaken and not stance.fighter.used
        attacks = (stance.attack(arm, target, Manner()) for arm in usable_arms(sheet))
        attack = next((attack for attack in attacks if attack.obstacle is None), None)
        gap = stance.gap_to(target)
        if sheet.posture is not Posture.STANDING:
            take_posture(draft, stance, Posture.STANDING)
            yield self
        elif attack and may_act:
            yield attack_with(draft, stance, attack, target)
        elif may_act and gap and can_reload(sheet):
            reload(draft, stance)
        elif not self.moved:
            if may_act and gap - arms.melee_arm(sheet).weapon.reach > stance.metres_left:
                run(draft, stance)
            yield Advance(who=self.who, metres=(stance_of(draft.state, self.who) or stance).metres_left)
            yield replace(self, moved=True)
