"""Healing and natural healing, at a table that keeps no clock of its own."""

from dataclasses import replace

from app.rules import derived, traits
from app.rules.dice import Attempt, Modifier
from app.rules.figures.conditions import DYING, HEALING_DAYS, NATURAL_HEALING, TIPSY
from app.rules.house import House
from app.rules.powers.parts import ROUNDS_IN_AN_HOUR
from app.rules.sheet import MOST_WOUNDS, Effect, Health, Sheet
from app.rules.words import T_

_PATIENT_WOUNDS, _NO_KIT = T_("Patient's wounds"), T_("No healer's kit")
NATURAL_DAYS = 5
ROUNDS_IN_A_DAY = 24 * ROUNDS_IN_AN_HOUR


def fresh_wounds(sheet: Sheet) -> int:
    """Those under an hour old, which alone a healer can treat."""
    return max(0, sheet.wounds - sheet.old_wounds)


def is_dying(sheet: Sheet) -> bool:
    return sheet.health is Health.BLEEDING_OUT or sheet.figure(DYING) > 0


def effects_without(sheet: Sheet, figure: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in sheet.effects if all(bonus.to != figure for bonus in effect.bonuses))


def an_hour_later(sheet: Sheet) -> Sheet:
    return replace(sheet, old_wounds=sheet.wounds, tended_by=(), effects=effects_without(sheet, TIPSY))


def after_rest(sheet: Sheet, hours: int) -> Sheet:
    """An hour takes away a level of Fatigue. Someone who collapsed from it needs the first to come round."""
    if hours and sheet.health is Health.INCAPACITATED and sheet.fatigue >= 2 and sheet.wounds < MOST_WOUNDS:
        sheet, hours = replace(sheet, health=Health.FIT), hours - 1
    return sheet if sheet.health is Health.DEAD else replace(sheet, shaken=False, fatigue=max(0, sheet.fatigue - hours))


def healing_attempt(healer: Sheet, patient: Sheet, house: House, *, has_kit: bool) -> Attempt:
    return derived.attempt(healer, traits.HEALING, house).with_modifiers(
        Modifier(_PATIENT_WOUNDS, -min(MOST_WOUNDS, patient.wounds) * house.patients_wounds_count),
        Modifier(_NO_KIT, 0 if has_kit else -house.no_kit),
    )


def natural_attempt(sheet: Sheet, house: House) -> Attempt:
    return derived.attempt(sheet, traits.VIGOR, house, NATURAL_HEALING)


def days_to_heal(sheet: Sheet) -> int:
    return max(1, NATURAL_DAYS + sheet.figure(HEALING_DAYS))


def healed(sheet: Sheet, wounds: int) -> Sheet:
    """Any Wound that is healed ends Incapacitation."""
    if not wounds or sheet.health is Health.DEAD:
        return sheet
    return replace(sheet, wounds=max(0, sheet.wounds - wounds), health=Health.FIT)
