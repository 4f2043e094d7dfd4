"""Fights with no map: everyone stands on one line, and a cell of it is a metre."""

from collections.abc import Iterable
from enum import StrEnum

from app.grid.areas import Shape
from app.rules import derived, traits
from app.rules.dice import Attempt, Handful, Modifier, Sum, listed, total_of
from app.rules.house import House
from app.rules.sheet import Sheet
from app.rules.survival.rulings import Racing, Rulings

_CAUGHT = {Shape.SMALL: Handful(1, 3), Shape.LARGE: Handful(2, 6)}


def stepped(start: int, metres: int, enemies: Iterable[int], home: int) -> int:
    """Toward the nearest enemy and no further, or away if `metres` is negative. `home` is the way back, 1 or -1.

    >>> stepped(0, 40, [30], home=-1), stepped(30, -6, [30], home=-1)
    (30, 24)
    """
    nearest = min(enemies, key=lambda place: abs(place - start))
    toward = -home if nearest == start else 1 if nearest > start else -1
    return start + toward * min(metres, abs(nearest - start))


def caught_by(shape: Shape) -> Sum:
    """How many enemies an area attack reaches."""
    return Sum((_CAUGHT.get(shape, Handful(2, 4)),))


def racing(sheet: Sheet, house: House, rulings: Rulings) -> Attempt | Sum:
    if rulings.racing is Racing.AGILITY:
        return derived.attempt(sheet, traits.AGILITY, house)
    pace = total_of(derived.pace(sheet, house)) * (rulings.racing is Racing.WITH_PACE)
    return Sum((Handful(1, derived.running_die(sheet)),), listed(Modifier(traits.PACE, pace)))


class Pursuit(StrEnum):
    TIRED = "tired"
    OUTRUN = "outrun"
    LEVEL = "level"
    GAINING = "gaining"

    @property
    def goes_on(self) -> bool:
        return self in (Pursuit.LEVEL, Pursuit.GAINING)


def pursuit(*, has_wind: bool, run: int, quarry_run: int) -> Pursuit:
    if not has_wind:
        return Pursuit.TIRED
    return Pursuit.OUTRUN if run < quarry_run else Pursuit.LEVEL if run == quarry_run else Pursuit.GAINING
