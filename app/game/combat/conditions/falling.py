"""Falling."""

from math import ceil

from app.game.combat.harm import RollDamage
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Sum
from app.rules.house import House
from app.rules.words import T_

_FALL = T_("Fall")


def fall(who: str, cells: int, house: House) -> RollDamage:
    count = min(house.most_fall_dice, ceil(cells / house.cells_per_fall_die))
    return RollDamage(who=who, damage=Damage(Sum((Handful(count, 6, aces=True),), (Modifier(_FALL, count),))))
