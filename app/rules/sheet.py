"""A character sheet. It is stored as it is: a new field needs a default."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, TypeVar

from annotated_types import Interval, MaxLen

from app.grid.areas import Shape
from app.grid.lazy import cached_property
from app.rules.bounds import MOST_DICE, Hands, Kilograms, Natural
from app.rules.dice import Modifier
from app.rules.figures.conditions import DIE_STEPS
from app.rules.figures.edges import ATHLETICS_BY_STRENGTH, GEAR_STRENGTH
from app.rules.figures.monsters import INVISIBLE
from app.rules.house import Edition
from app.rules.powers.parts import Power
from app.rules.survival.supplies import CLEAN, ItemKind, Taint
from app.rules.traits import ARMOUR, ATHLETICS, ATTRIBUTES, FIGHTING, LINKED_ATTRIBUTES, SMARTS, STRENGTH, Rank

Sides = Annotated[int, Interval(ge=2, le=20)]
RateOfFire = Annotated[int, Interval(ge=1, le=6)]
MOST_WOUNDS = 3


@dataclass(frozen=True)
class Bonus:
    to: str
    """A trait or a figure. A figure may be a number, such as Parry, or a knack that the referee looks for."""
    value: int
    when: tuple[str, ...] = ()
    """Circumstances that must all hold, such as a melee attack or not having moved."""

    def counts_for(self, subjects: tuple[str, ...]) -> bool:
        return self.to in subjects and all(circumstance in subjects for circumstance in self.when)


@dataclass(frozen=True)
class Trait:
    name: str
    sides: Sides
    plus: int = 0
    """As in d12+2."""
    linked: str | None = None

    @property
    def half(self) -> int:
        return (self.sides + self.plus) // 2

    def stepped(self, steps: int) -> "Trait":
        """Never below d4. Each step past d12 is +1.

        >>> [(die.sides, die.plus) for die in map(Trait("Vigor", 10).stepped, (-9, 1, 3))]
        [(4, 0), (12, 0), (12, 2)]
        """
        over = max(0, self.plus) * (self.sides == 12)
        place = max(0, (self.sides - 4) // 2 + over + steps)
        return replace(self, sides=min(12, 4 + 2 * place), plus=self.plus - over + max(0, place - 4))


class FeatureKind(StrEnum):
    EDGE = "edge"
    HINDRANCE = "hindrance"
    ABILITY = "ability"


@dataclass(frozen=True)
class Feature:
    name: str
    kind: FeatureKind = FeatureKind.EDGE
    rank: Rank = Rank.NOVICE
    bonuses: tuple[Bonus, ...] = ()
    note: str = ""
    id: str = ""
    """Its entry in the catalogue. The rest is copied from there, for the table's edition."""
    level: int | None = None
    """The number after its name, as in Fear (−2). For a Hindrance, 1 is Minor and 2 is Major."""
    detail: str = ""
    """The words after its name, as in Weakness (fire)."""
    edition: Edition = Edition.DELUXE
    """The one that it was copied for."""

    @property
    def is_played(self) -> bool:
        """Otherwise it is only a note."""
        return bool(self.bonuses)


class Condition(StrEnum):
    DISTRACTED = "distracted"
    VULNERABLE = "vulnerable"
    STUNNED = "stunned"
    ENTANGLED = "entangled"
    BOUND = "bound"
    GRAPPLED = "grappled"
    """Deluxe's one stage of a hold."""


@dataclass(frozen=True)
class Effect:
    """A temporary benefit or harm."""

    name: str
    bonuses: tuple[Bonus, ...] = ()
    turns: int | None = None
    """It ends as this many of its bearer's turns have begun; None lasts until the fight ends."""
    is_buff: bool = True
    invisible: bool = False
    foe: str | None = None
    """If set, it helps only the next action against this character."""
    to_turn_end: bool = False
    """It lasts through the turn with which `turns` comes to 0."""
    condition: Condition | None = None
    holder: str | None = None
    """The character whose grip keeps it on."""
    leader: str | None = None
    """The character whose leadership gives it, for as long as they are near."""
    casting: str = ""
    """The id of the active power that keeps it up, and ends it."""


class Lasting(StrEnum):
    FOR_GOOD = "for_good"
    UNTIL_HEALED = "until_healed"
    A_DAY = "a_day"


@dataclass(frozen=True)
class Injury:
    name: str
    lasting: Lasting
    bonuses: tuple[Bonus, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """One way to attack with a thing."""

    skill: str = FIGHTING
    with_strength: bool = True
    dice: Annotated[tuple[Sides, ...], MaxLen(MOST_DICE)] = ()
    plus: int = 0
    piercing: int = 0
    accuracy: int = 0
    reach: Natural = 0
    """In melee; otherwise the short range. Medium is twice that, and long four times."""
    ammunition: str = ""
    magazine: Natural = 0
    """Shots between reloads; 0 is fed straight from the pack."""
    is_pistol: bool = False
    is_knuckles: bool = False
    area: Shape | None = None
    trappings: tuple[str, ...] = ()
    """Circumstances that its attacks bring, such as magical, and words such as silver."""
    rate_of_fire: RateOfFire = 1
    is_semi_automatic: bool = False
    """It can fire a Double Tap."""
    has_burst: bool = False
    is_shotgun: bool = False
    """It loses a damage die with each band of range."""
    allows_evasion: bool = False
    """For an area weapon, under the Adventure Edition."""
    ignores_range: bool = False
    """`reach` is all its range, and takes no penalty."""

    @property
    def is_melee(self) -> bool:
        return self.skill == FIGHTING


@dataclass(frozen=True)
class Item:
    """A pile of like pieces. `kilograms` is the weight of one; a piece of food is a gram, and of water a millilitre."""

    name: str
    kilograms: Kilograms = 0.0
    count: Natural = 1
    hands: Hands = 1
    """0 for what is worn or part of the body, and works without being held."""
    weapons: tuple[Weapon, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    loaded: Natural = 0
    kind: ItemKind = ItemKind.GEAR
    id: str = ""
    """Tells a carried supply from its namesakes. Gear needs none, as a sheet has one pile of each name."""
    treated: bool = False
    """Cooked or boiled."""
    taint: Taint = CLEAN
    """For the GM alone."""
    least_strength: Natural = 0
    """The sides of the Strength die that it needs. A melee weapon also needs its own damage die."""
    entry: str = ""
    """Its id in the catalogue."""

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def is_supply(self) -> bool:
        return self.kind not in (ItemKind.GEAR, ItemKind.MONEY)

    @property
    def is_money(self) -> bool:
        """Then its name is the currency, and `count` is in hundredths."""
        return self.kind is ItemKind.MONEY

    @property
    def is_body_part(self) -> bool:
        """Claws or a hide: a weapon or armour that weighs nothing and is not held."""
        is_armour = any(bonus.to == ARMOUR for bonus in self.bonuses)
        return not (self.hands or self.kilograms) and (is_armour or bool(self.weapons))

    @property
    def magazine(self) -> int:
        return max((weapon.magazine for weapon in self.weapons), default=0)


class Posture(StrEnum):
    STANDING = "standing"
    CROUCHED = "crouched"
    PRONE = "prone"


class Health(StrEnum):
    FIT = "fit"
    INCAPACITATED = "incapacitated"
    BLEEDING_OUT = "bleeding_out"
    DEAD = "dead"


@dataclass(frozen=True)
class Purchase:
    name: str
    sides: int | None
    """The die that it gave; None for an Edge."""
    points: tuple[Rank, ...]
    is_hindrance: bool = False
    """It was dropped, or made Minor."""


@dataclass(frozen=True)
class Ledger:
    advances: Natural = 0
    points: tuple[Rank, ...] = ()
    """Unspent, oldest first, each as the Rank at which it was earned."""
    purchases: tuple[Purchase, ...] = ()
    spare_xp: Natural = 0
    """Towards the next Advance, in Deluxe."""

    @property
    def rank(self) -> Rank:
        return Rank(min(self.advances // 4, Rank.LEGENDARY))


@dataclass(frozen=True, kw_only=True)
class Sheet:
    wild_card: bool = False
    traits: tuple[Trait, ...] = tuple(Trait(name, 6) for name in ATTRIBUTES)
    size: int = 0
    pace: Natural = 6
    features: tuple[Feature, ...] = ()
    gear: tuple[Item, ...] = ()
    hands: tuple[str | None, str | None] = (None, None)
    """The main hand and the off hand. A two-handed thing is in both."""
    ledger: Ledger = Ledger()
    notes: str = ""
    powers: tuple[Power, ...] = ()
    extra_power_points: int = 0
    """Besides those of its Edges."""

    power_points_spent: Natural = 0
    wounds: Natural = 0
    fatigue: Natural = 0
    bennies: Natural = 0
    shaken: bool = False
    posture: Posture = Posture.STANDING
    health: Health = Health.FIT
    injury: str = ""
    """In the GM's words. Those that the referee plays are in `injuries`."""
    injuries: tuple[Injury, ...] = ()
    old_wounds: Natural = 0
    """Those of `wounds` that are over an hour old."""
    tended_by: tuple[str, ...] = ()
    """The healers who have had their try at the present Wounds."""
    effects: tuple[Effect, ...] = ()
    circumstances: tuple[str, ...] = ()
    """Those that its player has ticked, as the referee can't know them."""

    @property
    def is_fit(self) -> bool:
        return self.health is Health.FIT

    @property
    def is_invisible(self) -> bool:
        by_nature = (bonus for feature in self.features for bonus in feature.bonuses if bonus.to == INVISIBLE)
        return any(effect.invisible for effect in self.effects) or any(bonus.value > 0 for bonus in by_nature)

    @property
    def rested(self) -> "Sheet":
        """As before any fight, but for gear and Bennies."""
        whole = replace(self, wounds=0, fatigue=0, shaken=False, posture=Posture.STANDING, health=Health.FIT)
        for_good = tuple(injury for injury in self.injuries if injury.lasting is Lasting.FOR_GOOD)
        return replace(
            whole, injury="", injuries=for_good, old_wounds=0, tended_by=(), effects=(), power_points_spent=0
        )

    @property
    def knocked_out(self) -> "Sheet":
        """Incapacitated, with no further Wound."""
        health = Health.INCAPACITATED if self.is_fit else self.health
        return replace(self, shaken=False, health=health, posture=Posture.PRONE)

    def trait(self, name: str) -> Trait | None:
        """As it is rolled now. What the character has bought is in `traits`."""
        trait, subjects = named(self.traits, name), (DIE_STEPS, name)
        sources: tuple[Feature | Injury | Effect, ...] = (*self.features, *self.injuries, *self.effects)
        bonuses = (bonus for source in sources for bonus in source.bonuses if bonus.to == DIE_STEPS)
        steps = sum(bonus.value for bonus in bonuses if bonus.counts_for(subjects))
        return trait.stepped(steps) if trait and steps else trait

    def die(self, attribute: str) -> Trait:
        return self.trait(attribute) or Trait(attribute, 4)

    def linked_attribute(self, name: str) -> str:
        trait = self.trait(name)
        if name == ATHLETICS and self.figure(ATHLETICS_BY_STRENGTH) > 0:
            return STRENGTH
        return name if name in ATTRIBUTES else (trait and trait.linked) or LINKED_ATTRIBUTES.get(name, SMARTS)

    def has(self, feature: str) -> bool:
        return named(self.features, feature) is not None

    def item(self, name: str | None) -> Item | None:
        """Gear by its name, or a supply by its id."""
        return next((item for item in self.gear if item.key == name), None)

    def with_item(self, item: Item) -> "Sheet":
        """In place of the one with its key, or else at the end."""
        if self.item(item.key) is None:
            return replace(self, gear=(*self.gear, item))
        return replace(self, gear=tuple(item if other.key == item.key else other for other in self.gear))

    @property
    def untainted(self) -> "Sheet":
        """As far as a player can tell."""
        return replace(self, gear=tuple(replace(item, taint=CLEAN) for item in self.gear))

    @property
    def ready(self) -> list[Item]:
        """What is held, worn or part of the body."""
        return [item for item in self.gear if item.count and (not item.hands or item.name in self.hands)]

    @property
    def wielding_die(self) -> int:
        """The sides of the Strength die, as they count for a melee weapon."""
        steps = sum(bonus.value for feature in self.features for bonus in feature.bonuses if bonus.to == GEAR_STRENGTH)
        return self.die(STRENGTH).sides + 2 * steps

    def is_too_weak_for(self, item: Item) -> bool:
        """It is a melee weapon whose die is bigger than the Strength die. What is worn or natural never is."""
        dice = (sides for weapon in item.weapons if weapon.is_melee and weapon.with_strength for sides in weapon.dice)
        return bool(item.hands) and any(sides > self.wielding_die for sides in dice)

    def wielded(self, item: Item) -> Item:
        """As it works for this character: with too little Strength a weapon keeps its drawbacks and nothing else."""
        if not self.is_too_weak_for(item):
            return item
        weapons = tuple(
            replace(weapon, reach=0, piercing=0, accuracy=min(0, weapon.accuracy)) if weapon.is_melee else weapon
            for weapon in item.weapons
        )
        return replace(item, weapons=weapons, bonuses=tuple(bonus for bonus in item.bonuses if bonus.value < 0))

    @cached_property
    def sources(self) -> tuple[Feature | Injury | Item | Effect, ...]:
        """All whose bonuses count."""
        effects = (effect for effect in self.effects if effect.foe is None)
        return (*self.features, *self.injuries, *map(self.wielded, self.ready), *effects)

    @cached_property
    def _affected(self) -> frozenset[str]:
        """All that it has a bonus to. The rules ask for hundreds of figures that most sheets lack."""
        return frozenset(bonus.to for source in self.sources for bonus in source.bonuses)

    def bonuses_to(self, *subjects: str) -> Iterator[Modifier]:
        """`subjects` are the traits and figures in question, and the circumstances that hold."""
        subjects += self.circumstances
        for source in () if self._affected.isdisjoint(subjects) else self.sources:
            if value := sum(bonus.value for bonus in source.bonuses if bonus.counts_for(subjects)):
                yield Modifier(source.name, value)

    def bonuses_only_to(self, figure: str, *circumstances: str) -> Iterator[Modifier]:
        """For a figure whose circumstances may be traits or figures, whose own bonuses must not count."""
        subjects = (figure, *circumstances, *self.circumstances)
        for source in self.sources:
            if value := sum(one.value for one in source.bonuses if one.to == figure and one.counts_for(subjects)):
                yield Modifier(source.name, value)

    def figure(self, *subjects: str) -> int:
        return sum(modifier.value for modifier in self.bonuses_to(*subjects))

    def with_effect(self, effect: Effect) -> "Sheet":
        others = (other for other in self.effects if (other.name, other.foe) != (effect.name, effect.foe))
        return replace(self, effects=(*others, effect))


Named = TypeVar("Named", bound=Trait | Feature | Item | Effect | Injury)


def named(things: tuple[Named, ...], name: str | None) -> Named | None:
    return next((thing for thing in things if thing.name == name), None)


def with_named(things: tuple[Named, ...], thing: Named) -> tuple[Named, ...]:
    """In place of its namesake, or else at the end."""
    if named(things, thing.name) is None:
        return (*things, thing)
    return tuple(thing if other.name == thing.name else other for other in things)


def without_named(things: tuple[Named, ...], name: str) -> tuple[Named, ...]:
    return tuple(thing for thing in things if thing.name != name)


def a_turn_later(sheet: Sheet) -> Sheet:
    aged = (effect if effect.turns is None else replace(effect, turns=effect.turns - 1) for effect in sheet.effects)
    kept = (effect for effect in aged if effect.turns is None or effect.turns + effect.to_turn_end > 0)
    return replace(sheet, effects=tuple(kept))


def after_its_turn(sheet: Sheet) -> Sheet:
    return replace(sheet, effects=tuple(effect for effect in sheet.effects if effect.turns != 0))
