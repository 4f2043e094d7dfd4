"""What an item is good for on an expedition, and what may be wrong with it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from app.rules.survival.rulings import Rulings

Percent = Annotated[int, Interval(ge=0, le=100)]
GRAM = 0.001
"""In kilograms. Food is counted in grams and water in millilitres, so this is what one of either weighs."""


class ItemKind(StrEnum):
    FOOD = "food"
    WATER = "water"
    LIGHTER = "lighter"
    FLAMMABLE = "flammable"
    VESSEL = "vessel"
    MEDKIT = "medkit"
    PICK = "pick"
    GEAR = "gear"
    OTHER = "other"
    MONEY = "money"

    @property
    def is_consumed(self) -> bool:
        return self in (ItemKind.FOOD, ItemKind.WATER)


class Illness(StrEnum):
    POISON = "poison"
    DISEASE = "disease"

    def period(self, rulings: Rulings) -> int:
        return int(getattr(rulings, f"{self}_hours"))


@dataclass(frozen=True)
class Taint:
    """What nobody can tell by looking."""

    dose: int = 0
    """Radiation, for each portion consumed."""
    glow: int = 0
    """Radiation, for each hour that the whole pile is carried."""
    illness: Illness = Illness.DISEASE
    raw_risk: Percent = 0
    treated_risk: Percent = 0
    """Both for one meal or drink, of any size."""


CLEAN = Taint()
