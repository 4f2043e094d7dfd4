"""A new character as the choices made so far. Its sheet is worked out from them, so it follows a change of rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.rules.armoury import given, holding
from app.rules.bounds import Natural
from app.rules.catalogue.money import with_money
from app.rules.catalogue.on_sheets import has_feature
from app.rules.editions.creation import Creation, Points, points_of
from app.rules.editions.prices import price_of
from app.rules.editions.requirements import Obstacle, as_taken_by, unmet_requirements, with_detail
from app.rules.editions.skills import in_edition, suited_to
from app.rules.figures.powers import POWERS_KNOWN
from app.rules.house import House
from app.rules.powers.parts import Power
from app.rules.powers.points import ARCANE_SKILLS
from app.rules.sheet import Feature, FeatureKind, Item, Sheet, Trait, with_named
from app.rules.traits import ATTRIBUTES, DICE, Rank
from app.rules.words import N_, Wording


class BuildStep(StrEnum):
    NAME = "name"
    HINDRANCES = "hindrances"
    ATTRIBUTES = "attributes"
    SKILLS = "skills"
    EDGES = "edges"
    POWERS = "powers"
    GEAR = "gear"
    REVIEW = "review"


class BuildFault(Wording):
    NO_NAME = N_("The character has no name yet.")
    OVERSPENT = N_(
        "You have spent {number:# Hindrance point|# Hindrance points} too many. Take a Hindrance, or give something up."
    )
    NEEDS_POINTS = N_("It takes {number:# Hindrance point|# Hindrance points}, and too few are left.")
    NOT_FOR_NOVICES = N_("It requires {term} Rank.")
    TOO_MANY_POWERS = N_("You have {number:# power|# powers} more than your Edges give.")
    NO_POWER_LEFT = N_("Every power that the Edges give is chosen.")
    IN_DEBT = N_("The gear costs ${number} more than there is.")
    TOO_DEAR = N_("It takes ${number} more than is left.")


class BuildReminder(Wording):
    ATTRIBUTE_POINTS = N_("{number:# attribute point is|# attribute points are} not spent.")
    SKILL_POINTS = N_("{number:# skill point is|# skill points are} not spent.")
    HINDRANCE_POINTS = N_("{number:# Hindrance point is|# Hindrance points are} not spent.")
    FREE_EDGE = N_("The free Edge is not chosen.")
    POWERS = N_("{number:# power is|# powers are} not chosen.")
    NO_ARCANE_SKILL = N_("Casting needs {term}, which the character has not learnt.")


@dataclass(frozen=True)
class BuildChoice:
    key: str
    """The id of a feature or a power, or else the name."""
    level: int | None = None
    detail: str = ""
    count: Natural = 1
    price: Natural | None = None
    """Of one, for gear that is on no list."""
    is_typed: bool = False
    """A Hindrance that is on no list, and so only a note."""


@dataclass(frozen=True)
class BuildChoices:
    name: str = ""
    traits: tuple[Trait, ...] = ()
    features: tuple[BuildChoice, ...] = ()
    powers: tuple[BuildChoice, ...] = ()
    gear: tuple[BuildChoice, ...] = ()
    funds: Natural = 0
    """Hindrance points spent on money."""


class BuildStock(NamedTuple):
    """What a table offers to whoever is building, by key."""

    house: House
    features: dict[str, Feature]
    powers: dict[str, Power]
    gear: dict[str, Item]


class BoughtGear(NamedTuple):
    item: Item
    price: int
    piles: int


class BuildNote(NamedTuple):
    step: BuildStep
    obstacle: Obstacle
    subject: str = ""
    """The Edge or power that it is about."""


def key_of(thing: Feature | Power) -> str:
    return thing.id or thing.name


def money_for_a_point(house: House) -> int:
    return house.starting_money * (2 if house.is_adventure else 1)


def rank_obstacles(thing: Feature | Power) -> tuple[Obstacle, ...]:
    return (Obstacle(BuildFault.NOT_FOR_NOVICES, thing.rank.term),) * (thing.rank > Rank.NOVICE)


def edge_obstacles(sheet: Sheet, edge: Feature, house: House) -> tuple[Obstacle, ...]:
    return *rank_obstacles(edge), *unmet_requirements(sheet, edge, house)


def traits_of(choices: BuildChoices, house: House) -> tuple[Trait, ...]:
    traits = tuple(Trait(name, DICE[0]) for name in ATTRIBUTES)
    for trait in choices.traits:
        traits = with_named(traits, trait)
    return suited_to(in_edition(Sheet(traits=traits), house.edition)[0], house).traits


def _armed(sheet: Sheet) -> Sheet:
    """With the dearest weapon in hand, and a shield if that leaves a hand free."""
    held = sorted((item for item in sheet.gear if item.hands), key=lambda item: -(price_of(item) or 0))
    weapon = next((item for item in held if item.weapons), None)
    shield = next((item for item in held if item.bonuses and not item.weapons), None)
    sheet = holding(sheet, 1, shield.name) if shield else sheet
    return holding(sheet, 0, weapon.name) if weapon else sheet


class BuiltCharacter:
    """What the choices come to. One that the table no longer offers is left out."""

    def __init__(self, choices: BuildChoices, stock: BuildStock) -> None:
        self.choices, self.house = choices, stock.house
        self.gear = tuple(
            BoughtGear(item, (price_of(item) or 0) if one.price is None else one.price, one.count)
            for one in choices.gear
            if (item := stock.gear.get(one.key) if one.price is None else Item(one.key))
        )
        funds = self.house.starting_money + choices.funds * money_for_a_point(self.house)
        self.money = Points(sum(one.price * one.piles for one in self.gear), funds)
        self.sheet = self._sheet(stock)
        self.points = self.points_with(self.sheet)
        self.powers = Points(len(self.sheet.powers), self.sheet.figure(POWERS_KNOWN))

    def _sheet(self, stock: BuildStock) -> Sheet:
        powers = (
            replace(stock.powers[one.key], trapping=one.detail)
            for one in self.choices.powers
            if one.key in stock.powers
        )
        sheet = Sheet(wild_card=True, traits=traits_of(self.choices, self.house), powers=tuple(powers))
        for one in self.choices.features:
            feature = Feature(one.key, FeatureKind.HINDRANCE) if one.is_typed else stock.features.get(one.key)
            if feature and not has_feature(sheet, feature):
                taken = as_taken_by(sheet, with_detail(feature, one.level, one.detail))
                sheet = replace(sheet, features=(*sheet.features, taken))
        for item, _, piles in self.gear:
            sheet = given(sheet, replace(item, count=item.count * piles))
        return with_money(_armed(sheet), self.money.left)

    def points_with(self, sheet: Sheet) -> Creation:
        points = points_of(sheet, self.house)
        return points._replace(
            hindrances=points.hindrances._replace(spent=points.hindrances.spent + self.choices.funds)
        )

    def hindrance_cost(self, changed: Sheet) -> int:
        return self.points_with(changed).hindrances.spent - self.points.hindrances.spent

    def cost_obstacles(self, hindrance_points: int) -> tuple[Obstacle, ...]:
        is_too_much = hindrance_points > self.points.hindrances.left
        return (Obstacle(BuildFault.NEEDS_POINTS, number=hindrance_points),) * is_too_much

    @property
    def faults(self) -> tuple[BuildNote, ...]:
        """What the rules don't allow."""
        excesses = (
            (BuildStep.NAME, BuildFault.NO_NAME, int(not self.choices.name)),
            (BuildStep.HINDRANCES, BuildFault.OVERSPENT, self.points.hindrances.over),
            (BuildStep.POWERS, BuildFault.TOO_MANY_POWERS, self.powers.over),
            (BuildStep.GEAR, BuildFault.IN_DEBT, self.money.over),
        )
        edges = (one for one in self.sheet.features if one.kind is FeatureKind.EDGE)
        return (
            *(BuildNote(step, Obstacle(fault, number=number)) for step, fault, number in excesses if number),
            *(
                BuildNote(BuildStep.EDGES, obstacle, edge.name)
                for edge in edges
                for obstacle in edge_obstacles(self.sheet, edge, self.house)
            ),
            *(
                BuildNote(BuildStep.POWERS, one, power.name)
                for power in self.sheet.powers
                for one in rank_obstacles(power)
            ),
        )

    @property
    def reminders(self) -> tuple[BuildNote, ...]:
        """What is allowed, but seldom meant."""
        unspent = (
            (BuildStep.HINDRANCES, BuildReminder.HINDRANCE_POINTS, self.points.hindrances),
            (BuildStep.ATTRIBUTES, BuildReminder.ATTRIBUTE_POINTS, self.points.attributes),
            (BuildStep.SKILLS, BuildReminder.SKILL_POINTS, self.points.skills),
            (BuildStep.EDGES, BuildReminder.FREE_EDGE, self.points.edges),
            (BuildStep.POWERS, BuildReminder.POWERS, self.powers),
        )
        casts_with = (skill for skill, knack in ARCANE_SKILLS.items() if self.sheet.figure(knack) > 0)
        return (
            *(BuildNote(step, Obstacle(words, number=points.left)) for step, words, points in unspent if points.left),
            *(
                BuildNote(BuildStep.SKILLS, Obstacle(BuildReminder.NO_ARCANE_SKILL, skill))
                for skill in casts_with
                if not self.sheet.trait(skill)
            ),
        )
