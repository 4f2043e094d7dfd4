"""Minimum Strength, for ranged weapons and armour. A melee weapon's is in `Sheet.wielded`."""

from app.rules.dice import Modifier
from app.rules.figures.edges import GEAR_STRENGTH, WORN_GEAR_STRENGTH
from app.rules.house import House
from app.rules.sheet import Item, Sheet
from app.rules.traits import STRENGTH
from app.rules.words import T_

TOO_WEAK, _BURDEN = T_("Minimum Strength"), T_("Armour too heavy")


def strength_missing(sheet: Sheet, item: Item) -> int:
    """In die steps."""
    if not item.least_strength:
        return 0
    strength, help_ = sheet.die(STRENGTH), sheet.figure(GEAR_STRENGTH, *[WORN_GEAR_STRENGTH] * (not item.hands))
    return max(0, (item.least_strength - strength.sides) // 2 - max(0, strength.plus) - help_)


def armour_burden(sheet: Sheet, house: House) -> Modifier:
    """To Pace, Agility and its skills."""
    worn = (item for item in sheet.ready if not item.hands) if house.is_adventure else ()
    return Modifier(_BURDEN, -sum(strength_missing(sheet, item) for item in worn))
