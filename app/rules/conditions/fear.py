"""The Fear table of each edition."""

from enum import Enum, auto

from app.rules.house import House


class Fright(Enum):
    ADRENALINE = auto()
    DISTRACTED = auto()
    VULNERABLE = auto()
    SHAKEN = auto()
    STUNNED = auto()
    HESITANT = auto()
    PANIC = auto()
    MINOR_PHOBIA = auto()
    MAJOR_PHOBIA = auto()
    MARKED = auto()
    HEART_ATTACK = auto()


_DELUXE = {
    4: Fright.ADRENALINE,
    8: Fright.SHAKEN,
    12: Fright.PANIC,
    16: Fright.MINOR_PHOBIA,
    18: Fright.MAJOR_PHOBIA,
    20: Fright.MARKED,
}
_ADVENTURE = {
    3: Fright.ADRENALINE,
    6: Fright.DISTRACTED,
    9: Fright.VULNERABLE,
    12: Fright.SHAKEN,
    13: Fright.STUNNED,
    15: Fright.HESITANT,
    17: Fright.PANIC,
    19: Fright.MINOR_PHOBIA,
    21: Fright.MAJOR_PHOBIA,
}
"""By the highest total that gives each."""


def fright_of(total: int, house: House) -> Fright:
    table = _ADVENTURE if house.is_adventure else _DELUXE
    return next((fright for highest, fright in table.items() if total <= highest), Fright.HEART_ATTACK)
