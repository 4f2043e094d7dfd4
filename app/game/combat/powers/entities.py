"""Powers that are in effect, and the time that has passed for a caster or a patient."""

from dataclasses import dataclass

from app.engine.entities import Entity, Id, entity
from app.engine.seats import Side
from app.engine.state import State
from app.rules.bounds import Natural
from app.rules.conditions import is_stunned
from app.rules.house import House
from app.rules.powers.casting import Spell
from app.rules.sheet import Sheet

MOST_ACTIVE = 20
"""For one caster."""


@dataclass(frozen=True)
class Hurt:
    """How a caster was faring when last looked at, so that each new harm is noticed once."""

    shaken: bool = False
    stunned: bool = False
    wounds: int = 0
    fatigue: int = 0

    @classmethod
    def of(cls, sheet: Sheet) -> "Hurt":
        return cls(sheet.shaken, is_stunned(sheet), sheet.wounds, sheet.fatigue)

    def is_worse_than(self, before: "Hurt", house: House) -> bool:
        by_blows = self.shaken > before.shaken or self.wounds > before.wounds
        return by_blows or (house.is_adventure and (self.stunned > before.stunned or self.fatigue > before.fatigue))


@dataclass(frozen=True)
class Allegiance:
    """What a puppet gets back."""

    side: Side
    notes: str
    """Kept off the sheet, which the player who pulls the strings can read."""


@entity("power.active")
class ActivePower(Entity):
    """Effects on its targets' sheets carry its id."""

    caster: Id
    spell: Spell
    rounds: Natural
    """It runs out as this many of its caster's turns have begun. If it is shaken off: its target's turns of grace."""
    targets: tuple[Id, ...] = ()
    things: tuple[Id, ...] = ()
    """Its walls, light or darkness."""
    in_upkeep: bool = False
    """It has outlasted its duration."""
    hurt: Hurt = Hurt()
    damage_taken: int | None = None
    """The total of a blow on its caster, while that may still be Soaked."""
    allegiance: Allegiance | None = None
    order: int = 0

    @property
    def is_held(self) -> bool:
        """By its caster. Otherwise it lasts until its target shakes it off."""
        return not self.spell.use.shaken_off_with

    def upkeep(self, house: House) -> tuple[int, int] | None:
        """Its price and the rounds that this buys. A template costs as one target, however many it caught unseen."""
        use = self.spell.use
        if house.is_adventure:
            return 1, use.rounds
        return (use.upkeep, 1) if use.upkeep else None


@entity("power.clock")
class PowerClock(Entity):
    """For the character of this id."""

    recharge: Natural = 0
    """Towards the next Power Point: rounds of rest, times the points that an hour gives."""
    rounds: Natural = 0
    """Towards the hour after which wounds are old."""
    surged_in: int = 0
    """The round whose Joker has restored Power Points."""


def clock_of(state: State, who: str) -> PowerClock:
    return state.find(PowerClock, who) or PowerClock(id=who)


def active_powers(state: State) -> list[ActivePower]:
    return sorted(state.by_id(ActivePower).values(), key=lambda power: (power.order, power.spell.name, power.id))


def held_by(state: State, caster: str) -> list[ActivePower]:
    return [power for power in active_powers(state) if power.caster == caster and power.is_held]


def maintained_by(state: State, caster: str, house: House) -> list[ActivePower]:
    return [power for power in held_by(state, caster) if power.in_upkeep or house.maintained_from_casting]
