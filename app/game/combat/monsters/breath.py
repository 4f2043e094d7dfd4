"""Deluxe's breath, which is not aimed: only its victims roll."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.monsters.messages import MonsterMessage
from app.rules.attack import Attack
from app.rules.dice import Modifier, Roll


def rolled_if_need_be(draft: Draft, attack: Attack, check: Check) -> Step:
    """The check itself, or else what follows its plain success."""
    if not (attack.needs_no_roll and check.then):
        return check
    tell(draft, MonsterMessage.BREATHES, check.who, term=attack.arm.name)
    return replace(check.then, roll=Roll((), (Modifier(attack.arm.name, attack.target_number),), summed=True))
