"""A character as another program's file states it: names and figures, not yet matched to the catalogue."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.rules.figures.attacks import AT_A_LEG, AT_AN_ARM, AT_THE_HEAD
from app.rules.sheet import FeatureKind
from app.rules.traits import DICE

TORSO = "torso"
BODY_PARTS = {"torso": TORSO, "head": AT_THE_HEAD, "arms": AT_AN_ARM, "legs": AT_A_LEG}
MOST_PIECES = 100_000
MOST_POUNDS = 100_000


class ListedTrait(NamedTuple):
    name: str
    sides: int
    plus: int = 0
    attribute: str = ""
    slug: str = ""
    """Here and below, an English name that the file keeps beside a translated or custom one."""
    shown_plus: int | None = None
    """What the other program adds to its rolls, if that is not part of the die."""


class ListedFeature(NamedTuple):
    name: str
    kind: FeatureKind
    slug: str = ""
    is_major: bool | None = None


class ListedPower(NamedTuple):
    name: str
    slug: str = ""


class ListedAttack(NamedTuple):
    damage: str
    range: str = ""
    skill: str = ""
    piercing: int = 0
    rate_of_fire: int = 1
    shots: int = 0
    reach: int = 0
    accuracy: int = 0
    is_heavy: bool = False
    also_in_melee: bool = False


@dataclass(frozen=True)
class ListedItem:
    name: str
    slug: str = ""
    count: int = 1
    pounds: float = 0
    """Of one piece."""
    in_use: bool = False
    is_natural: bool = False
    is_shield: bool = False
    is_two_handed: bool = False
    least_strength: int = 0
    parry: int = 0
    armour: int = 0
    covers: tuple[str, ...] = ()
    attacks: tuple[ListedAttack, ...] = ()


@dataclass
class Outline:
    name: str
    wild_card: bool
    size: int = 0
    advances: int = 0
    money: float = 0
    is_animal: bool = False
    arcane_skill: str = ""
    traits: list[ListedTrait] = field(default_factory=list)
    features: list[ListedFeature] = field(default_factory=list)
    powers: list[ListedPower] = field(default_factory=list)
    items: list[ListedItem] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)
    """Final, with every bonus counted."""
    unread: list[str] = field(default_factory=list)

    @property
    def entry_count(self) -> int:
        return len(self.traits) + len(self.features) + len(self.powers) + len(self.items) + len(self.unread)


def die_of(sides: int) -> tuple[int, int]:
    """Foundry counts on past d12 in twos.

    >>> die_of(8), die_of(16), die_of(2)
    ((8, 0), (12, 2), (4, 0))
    """
    return max(DICE[0], min(DICE[-1], sides - sides % 2)), max(0, sides - DICE[-1]) // 2


def armour_shares(items: list[ListedItem], part: str) -> dict[int, int]:
    """What each thing, by its place, adds on that part: the best layer in full, the next by half, a hide in full."""
    covering = [(place, one) for place, one in enumerate(items) if part in one.covers and one.in_use]
    layers = sorted((each for each in covering if not each[1].is_natural), key=lambda each: -each[1].armour)
    worn = {place: one.armour // divisor for (place, one), divisor in zip(layers, (1, 2), strict=False)}
    return worn | {place: one.armour for place, one in covering if one.is_natural}
