"""What a power is made of. A sheet stores its powers as they are: a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen, MinLen

from app.grid.areas import Shape
from app.rules.bounds import AnySides, Natural
from app.rules.traits import Rank

ROUNDS_IN_A_MINUTE = 10
ROUNDS_IN_AN_HOUR = 60 * ROUNDS_IN_A_MINUTE
DamageDice = Annotated[tuple[AnySides, ...], MaxLen(20)]


class PowerRange(StrEnum):
    SELF = "self"
    TOUCH = "touch"
    SMARTS = "smarts"
    DOUBLE_SMARTS = "double_smarts"
    BANDS = "bands"
    """Short, medium and long, as a bow has."""


class PowerCondition(StrEnum):
    SHAKEN = "shaken"
    DISTRACTED = "distracted"
    VULNERABLE = "vulnerable"
    STUNNED = "stunned"
    ENTANGLED = "entangled"
    BOUND = "bound"
    ASLEEP = "asleep"


class PowerAction(StrEnum):
    """What a power does besides damage, bonuses and conditions. Each says what the use's `amount` means to it."""

    NONE = "none"
    HEAL = "heal"
    """Wounds."""
    TRAIT_STEPS = "trait_steps"
    """Die steps, up or down, of a trait that the caster names."""
    FEAR = "fear"
    """The modifier of the Fear check."""
    THROW = "throw"
    """The number of d6 of cells."""
    INVISIBILITY = "invisibility"
    CONTROL = "control"
    DISPEL = "dispel"
    LIGHT = "light"
    DARKNESS = "darkness"
    """The penalty inside it."""
    BARRIER = "barrier"
    """Its length in cells."""
    TELEPORT = "teleport"
    """Cells."""


@dataclass(frozen=True)
class PowerBonus:
    to: str
    """A trait or a figure."""
    value: int
    with_raise: int
    """In place of `value`."""
    when: tuple[str, ...] = ()


@dataclass(frozen=True)
class PowerModifier:
    """Something more that the caster may pay for."""

    name: str
    cost: Natural
    most: Annotated[int, Interval(ge=1, le=20)] = 1
    """How many times it can be bought."""
    group: str = ""
    """Modifiers of one group exclude each other."""
    area: Shape | None = None
    dice: DamageDice = ()
    """Added to the damage."""
    shots: Annotated[int, Interval(ge=0, le=4)] = 0
    """More casting dice, each a hit of its own."""
    amount: int = 0
    amount_with_raise: int = 0
    upkeep: Natural = 0


@dataclass(frozen=True, kw_only=True)
class PowerUse:
    """One way to cast a power, as light is of light and darkness."""

    name: str = ""
    """Empty if it is the power's only one."""
    cost: Natural = 1
    range: PowerRange = PowerRange.SMARTS
    short_range: Natural = 0
    area: Shape | None = None
    """None for one target."""
    rounds: Natural = 0
    """0 is instant."""
    upkeep: Natural = 0
    """Points for each further round, in Deluxe. With none it can't be kept up there."""

    harmful: bool = False
    resisted_with: str = ""
    """A trait."""
    opposed: bool = False
    """The target rolls against the casting total, and not against 4."""
    resistance: int = 0
    resistance_with_raise: int = 0
    """Modifiers of the target's roll."""
    shaken_off_with: tuple[str, ...] = ()
    """It lasts until its target succeeds with the best of these traits, which they try each turn."""

    damage: DamageDice = ()
    raise_die: bool = True
    """A raise adds a d6 to the damage."""
    bonuses: tuple[PowerBonus, ...] = ()
    conditions: tuple[PowerCondition, ...] = ()
    conditions_with_raise: tuple[PowerCondition, ...] = ()
    """In place of `conditions`, if there are any."""
    conditions_regardless: tuple[PowerCondition, ...] = ()
    """Even on a target who resists."""
    action: PowerAction = PowerAction.NONE
    amount: int = 0
    amount_with_raise: int = 0
    modifiers: tuple[PowerModifier, ...] = ()

    @property
    def is_played(self) -> bool:
        has_conditions = bool(self.conditions or self.conditions_with_raise or self.conditions_regardless)
        return bool(self.damage or self.bonuses) or has_conditions or self.action is not PowerAction.NONE


@dataclass(frozen=True)
class Power:
    name: str
    uses: Annotated[tuple[PowerUse, ...], MinLen(1)] = (PowerUse(),)
    rank: Rank = Rank.NOVICE
    note: str = ""
    id: str = ""
    """Its entry in the catalogue. The rest is copied from there, for the table's edition."""
    trapping: str = ""
    """What it looks like, as in Bolt (fire)."""

    @property
    def is_played(self) -> bool:
        """Otherwise the referee only takes its points and rolls for it."""
        return any(use.is_played for use in self.uses)
