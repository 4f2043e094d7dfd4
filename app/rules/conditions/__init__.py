"""Distracted, Vulnerable, Stunned, Entangled and Bound. Each is an effect on a sheet, and so ends with the fight."""

from dataclasses import replace

from app.rules import traits
from app.rules.dice import Modifier
from app.rules.figures.conditions import (
    DISTRACTED,
    HELPLESS,
    IMMOBILE,
    PHYSICAL_SKILL,
    VULNERABLE,
    WINS_TIES,
    WITH_A_SKILL,
)
from app.rules.house import House
from app.rules.sheet import Bonus, Condition, Effect, Posture, Sheet
from app.rules.words import T_

NAMES = {
    Condition.DISTRACTED: T_("Distracted"),
    Condition.VULNERABLE: T_("Vulnerable"),
    Condition.STUNNED: T_("Stunned"),
    Condition.ENTANGLED: T_("Entangled"),
    Condition.BOUND: T_("Bound"),
    Condition.GRAPPLED: T_("Grappled"),
}
RESTRAINTS = (Condition.BOUND, Condition.GRAPPLED, Condition.ENTANGLED)
"""Worst first. A character has one at most."""
_VULNERABLE_TARGET = T_("Vulnerable target")


def _knacks(*figures: str) -> tuple[Bonus, ...]:
    return tuple(Bonus(figure, 1) for figure in figures)


_BONUSES = {
    Condition.DISTRACTED: _knacks(DISTRACTED),
    Condition.VULNERABLE: _knacks(VULNERABLE),
    Condition.STUNNED: _knacks(DISTRACTED, VULNERABLE, IMMOBILE, HELPLESS),
    Condition.ENTANGLED: _knacks(VULNERABLE, IMMOBILE),
    Condition.BOUND: _knacks(DISTRACTED, VULNERABLE, IMMOBILE),
    Condition.GRAPPLED: (Bonus(IMMOBILE, 1), Bonus(traits.ALL_TRAITS, -4, (WITH_A_SKILL,))),
}
_DELUXE_BONUSES = _BONUSES | {
    Condition.ENTANGLED: (Bonus(traits.PACE, -2), Bonus(traits.ALL_TRAITS, -2, (PHYSICAL_SKILL,))),
    Condition.BOUND: _knacks(IMMOBILE),
}
_NOTES = {
    _BONUSES[Condition.DISTRACTED]: T_("−2 on all trait rolls."),
    _BONUSES[Condition.VULNERABLE]: T_("Actions against them get +2."),
    _BONUSES[Condition.STUNNED]: T_("Distracted, Vulnerable and unable to move or act, until a Vigor roll succeeds."),
    _BONUSES[Condition.ENTANGLED]: T_("Vulnerable and unable to move, until they break free."),
    _BONUSES[Condition.BOUND]: T_("Distracted and Vulnerable, with no move and no physical action but breaking free."),
    _BONUSES[Condition.GRAPPLED]: T_("Unable to move and at −4 on skills, until they break free."),
    _DELUXE_BONUSES[Condition.ENTANGLED]: T_("−2 to Pace and physical skills, until they break free."),
    _DELUXE_BONUSES[Condition.BOUND]: T_("No move, and no physical action but breaking free."),
}


def note_on(condition: Effect) -> str:
    return _NOTES.get(condition.bonuses, "")


def effect_for(sheet: Sheet, *conditions: Condition) -> Effect | None:
    return next((effect for effect in sheet.effects if effect.condition in conditions), None)


def restraint_on(sheet: Sheet) -> Effect | None:
    return effect_for(sheet, *RESTRAINTS)


def without_condition(sheet: Sheet, *conditions: Condition) -> Sheet:
    return replace(sheet, effects=tuple(effect for effect in sheet.effects if effect.condition not in conditions))


def with_condition(
    sheet: Sheet, condition: Condition, house: House, *, holder: str | None = None, turns: int = 1
) -> Sheet:
    """Distracted and Vulnerable last until the end of the bearer's next turn or, with `turns=0`, of this one."""
    bonuses = (_BONUSES if house.is_adventure else _DELUXE_BONUSES)[condition]
    effect = Effect(NAMES[condition], bonuses, is_buff=False, condition=condition, holder=holder)
    if condition in RESTRAINTS:
        return without_condition(sheet, *RESTRAINTS).with_effect(effect)
    if condition is Condition.STUNNED:
        return replace(sheet, posture=Posture.PRONE).with_effect(effect)
    earlier = effect_for(sheet, condition)
    return sheet.with_effect(replace(effect, turns=max(turns, (earlier and earlier.turns) or 0), to_turn_end=True))


def is_stunned(sheet: Sheet) -> bool:
    return effect_for(sheet, Condition.STUNNED) is not None


def is_vulnerable(sheet: Sheet) -> bool:
    return sheet.figure(VULNERABLE) > 0


def may_move(sheet: Sheet) -> bool:
    return sheet.figure(IMMOBILE) <= 0


def may_act(sheet: Sheet) -> bool:
    """Being Shaken is apart from this, as a Benny ends it."""
    return sheet.figure(HELPLESS) <= 0


def may_strike(sheet: Sheet) -> bool:
    """Take a physical action, a free attack included."""
    return may_act(sheet) and effect_for(sheet, Condition.BOUND) is None


def against(target: Sheet) -> Modifier:
    """For any action against that character. It is 0 unless they are Vulnerable."""
    return Modifier(_VULNERABLE_TARGET, 2 * is_vulnerable(target))


def wins_ties(sheet: Sheet) -> bool:
    return sheet.figure(WINS_TIES) > 0


def plainly_against(target: Sheet) -> Modifier:
    """As `against`, by the conditions that anyone can see on the token."""
    return against(Sheet(effects=tuple(effect for effect in target.effects if effect.condition)))
