"""The kinds of attack that a weapon or an Edge offers, and the dice and rounds that each takes."""

from collections.abc import Iterator

from app.rules.arms import Arm
from app.rules.attack.choices import Manoeuvre, Use
from app.rules.figures.attacks import CHANNELS_CHI, DOUBLE_TAPS, FRENZY_DICE, RAPID_FIRES, SWEEPS
from app.rules.house import House
from app.rules.sheet import Sheet, Weapon
from app.rules.traits import SHOOTING
from app.rules.words import T_

NAMES = {
    Manoeuvre.PLAIN: T_("Single attack"),
    Manoeuvre.FRENZY: T_("Frenzy"),
    Manoeuvre.SWEEP: T_("Sweep"),
    Manoeuvre.CHI: T_("Chi"),
    Manoeuvre.AUTOFIRE: T_("Automatic fire"),
    Manoeuvre.RAPID_FIRE: T_("Rapid Fire"),
    Manoeuvre.DOUBLE_TAP: T_("Double Tap"),
    Manoeuvre.BURST: T_("Three-round burst"),
    Manoeuvre.BOTH_BARRELS: T_("Both barrels"),
    Manoeuvre.SLUG: T_("Slug"),
}
USES = {
    Manoeuvre.FRENZY: Use.FRENZY,
    Manoeuvre.SWEEP: Use.SWEEP,
    Manoeuvre.CHI: Use.CHI,
    Manoeuvre.RAPID_FIRE: Use.RAPID_FIRE,
}
_ROUNDS = {Manoeuvre.DOUBLE_TAP: 2, Manoeuvre.BOTH_BARRELS: 2, Manoeuvre.BURST: 3}
_ROUNDS_BY_RATE = (1, 5, 10, 20, 40, 50)
_MOST_FRENZY_DICE = len(_ROUNDS_BY_RATE)


def offered(sheet: Sheet, arm: Arm, house: House) -> Iterator[Manoeuvre]:
    yield Manoeuvre.PLAIN
    weapon = arm.weapon
    if weapon.area:
        return
    if weapon.is_melee:
        offers = {
            Manoeuvre.FRENZY: sheet.figure(FRENZY_DICE) > 0,
            Manoeuvre.SWEEP: sheet.figure(SWEEPS) > 0,
            Manoeuvre.CHI: arm.is_bare and sheet.figure(CHANNELS_CHI) > 0,
        }
    else:
        repeats = weapon.skill == SHOOTING and (weapon.magazine > 2 or weapon.is_semi_automatic)
        may_hurry = repeats and weapon.rate_of_fire < len(_ROUNDS_BY_RATE)
        has_double_tap = repeats and not weapon.is_shotgun and sheet.figure(DOUBLE_TAPS) > 0
        offers = {
            Manoeuvre.AUTOFIRE: weapon.rate_of_fire > 1,
            Manoeuvre.RAPID_FIRE: may_hurry and sheet.figure(RAPID_FIRES) > 0,
            Manoeuvre.DOUBLE_TAP: has_double_tap or (weapon.is_semi_automatic and not house.is_adventure),
            Manoeuvre.BURST: weapon.has_burst,
            Manoeuvre.BOTH_BARRELS: house.is_adventure and weapon.is_shotgun and weapon.magazine == 2,
            Manoeuvre.SLUG: house.is_adventure and weapon.is_shotgun,
        }
    yield from (manoeuvre for manoeuvre, is_offered in offers.items() if is_offered)


def is_used_up(manoeuvre: Manoeuvre, sheet: Sheet, used: tuple[Use, ...]) -> bool:
    allowed = sheet.figure(RAPID_FIRES) if manoeuvre is Manoeuvre.RAPID_FIRE else 1
    return manoeuvre in USES and used.count(USES[manoeuvre]) >= allowed


def dice_for(manoeuvre: Manoeuvre, sheet: Sheet, weapon: Weapon, shots: int | None) -> int:
    """Skill dice, each of which is an attack."""
    match manoeuvre:
        case Manoeuvre.FRENZY:
            return min(_MOST_FRENZY_DICE, 1 + sheet.figure(FRENZY_DICE))
        case Manoeuvre.AUTOFIRE:
            return max(2, min(weapon.rate_of_fire, shots or weapon.rate_of_fire))
        case Manoeuvre.RAPID_FIRE:
            return weapon.rate_of_fire + 1
    return 1


def rounds_for(manoeuvre: Manoeuvre, dice: int, house: House) -> int:
    """
    >>> rounds_for(Manoeuvre.AUTOFIRE, 3, House())
    9
    """
    if manoeuvre in (Manoeuvre.AUTOFIRE, Manoeuvre.RAPID_FIRE):
        return _ROUNDS_BY_RATE[dice - 1] if house.is_adventure else dice * dice
    return _ROUNDS.get(manoeuvre, 1)
