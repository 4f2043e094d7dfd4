"""Deluxe's breath, which is not aimed: only its victims roll."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.entities import Turn
from app.game.combat.monsters.messages import MonsterMessage
from app.rules.arms import arms_of
from app.rules.attack import Attack
from app.rules.dice import Modifier, Roll
from app.rules.figures.monsters import WITH_NO_ROLL
from app.rules.words import N_, Wording


class BreathRefusal(Wording):
    ONLY_ATTACK = N_("A Breath Weapon must be the only attack of the turn.")


def check_breath(draft: Draft, attack: Attack, turn: Turn) -> None:
    breaths = (arm for arm in arms_of(attack.attacker) if WITH_NO_ROLL in arm.weapon.trappings)
    has_breathed = any(used.startswith(f"{arm.place}:") for arm in breaths for used in turn.used)
    if has_breathed or (attack.needs_no_roll and (turn.used or turn.hands_used)):
        draft.forbid(BreathRefusal.ONLY_ATTACK)


def rolled_if_need_be(draft: Draft, attack: Attack, check: Check) -> Step:
    """The check itself, or else what follows its plain success."""
    if not (attack.needs_no_roll and check.then):
        return check
    tell(draft, MonsterMessage.BREATHES, check.who, term=attack.arm.name)
    return replace(check.then, roll=Roll((), (Modifier(attack.arm.name, attack.target_number),), summed=True))
