"""Falling."""

from math import ceil

from app.game.combat.harm import RollDamage
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Sum
from app.rules.words import T_

_FALL = T_("Fall")
_MOST_DICE = 10


def fall(who: str, cells: int) -> RollDamage:
    count = min(_MOST_DICE, ceil(cells / 2))
    return RollDamage(who=who, damage=Damage(Sum((Handful(count, 6, aces=True),), (Modifier(_FALL, count),))))
