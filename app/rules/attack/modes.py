"""The kinds of attack that a weapon or an Edge offers, and the dice and rounds that each takes."""

from collections.abc import Iterator

from app.rules.arms import Arm
from app.rules.attack.choices import AttackMode, Use
from app.rules.figures.attacks import CHANNELS_CHI, DOUBLE_TAPS, FRENZY_DICE, RAPID_FIRES, SWEEPS
from app.rules.house import House
from app.rules.sheet import Sheet, Weapon
from app.rules.traits import SHOOTING
from app.rules.words import T_

NAMES = {
    AttackMode.PLAIN: T_("Single attack"),
    AttackMode.FRENZY: T_("Frenzy"),
    AttackMode.SWEEP: T_("Sweep"),
    AttackMode.CHI: T_("Chi"),
    AttackMode.AUTOFIRE: T_("Automatic fire"),
    AttackMode.RAPID_FIRE: T_("Rapid Fire"),
    AttackMode.DOUBLE_TAP: T_("Double Tap"),
    AttackMode.BURST: T_("Three-round burst"),
    AttackMode.BOTH_BARRELS: T_("Both barrels"),
    AttackMode.SLUG: T_("Slug"),
}
USES = {
    AttackMode.FRENZY: Use.FRENZY,
    AttackMode.SWEEP: Use.SWEEP,
    AttackMode.CHI: Use.CHI,
    AttackMode.RAPID_FIRE: Use.RAPID_FIRE,
}
_ROUNDS = {AttackMode.DOUBLE_TAP: 2, AttackMode.BOTH_BARRELS: 2, AttackMode.BURST: 3}
_ROUNDS_BY_RATE = (1, 5, 10, 20, 40, 50)
_MOST_FRENZY_DICE = len(_ROUNDS_BY_RATE)


def offered(sheet: Sheet, arm: Arm, house: House) -> Iterator[AttackMode]:
    yield AttackMode.PLAIN
    weapon = arm.weapon
    if weapon.area:
        return
    if weapon.is_melee:
        offers = {
            AttackMode.FRENZY: sheet.figure(FRENZY_DICE) > 0,
            AttackMode.SWEEP: sheet.figure(SWEEPS) > 0,
            AttackMode.CHI: arm.is_bare and sheet.figure(CHANNELS_CHI) > 0,
        }
    else:
        repeats = weapon.skill == SHOOTING and (weapon.magazine > 2 or weapon.is_semi_automatic)
        may_hurry = repeats and weapon.rate_of_fire < len(_ROUNDS_BY_RATE)
        has_double_tap = repeats and not weapon.is_shotgun and sheet.figure(DOUBLE_TAPS) > 0
        offers = {
            AttackMode.AUTOFIRE: weapon.rate_of_fire > 1,
            AttackMode.RAPID_FIRE: may_hurry and sheet.figure(RAPID_FIRES) > 0,
            AttackMode.DOUBLE_TAP: has_double_tap or (weapon.is_semi_automatic and not house.is_adventure),
            AttackMode.BURST: weapon.has_burst,
            AttackMode.BOTH_BARRELS: house.is_adventure and weapon.is_shotgun and weapon.magazine == 2,
            AttackMode.SLUG: house.is_adventure and weapon.is_shotgun,
        }
    yield from (mode for mode, is_offered in offers.items() if is_offered)


def is_used_up(mode: AttackMode, sheet: Sheet, used: tuple[Use, ...]) -> bool:
    allowed = sheet.figure(RAPID_FIRES) if mode is AttackMode.RAPID_FIRE else 1
    return mode in USES and used.count(USES[mode]) >= allowed


def dice_for(mode: AttackMode, sheet: Sheet, weapon: Weapon, shots: int | None) -> int:
    """Skill dice, each of which is an attack."""
    match mode:
        case AttackMode.FRENZY:
            return min(_MOST_FRENZY_DICE, 1 + sheet.figure(FRENZY_DICE))
        case AttackMode.AUTOFIRE:
            return max(2, min(weapon.rate_of_fire, shots or weapon.rate_of_fire))
        case AttackMode.RAPID_FIRE:
            return weapon.rate_of_fire + 1
    return 1


def rounds_for(mode: AttackMode, dice: int, house: House) -> int:
    """
    >>> rounds_for(AttackMode.AUTOFIRE, 3, House())
    9
    """
    if mode in (AttackMode.AUTOFIRE, AttackMode.RAPID_FIRE):
        return _ROUNDS_BY_RATE[dice - 1] if house.is_adventure else dice * dice
    return _ROUNDS.get(mode, 1)
