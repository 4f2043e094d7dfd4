"""The steps of building a character, for the seat that is building it."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.builds import CharacterBuild, choices_of, may_build, stock_for, why_not_build
from app.rules import derived
from app.rules.catalogue import CATALOGUE
from app.rules.derived import Load
from app.rules.editions.building import (
    BuildFault,
    BuildNote,
    BuildStep,
    BuildStock,
    BuiltCharacter,
    edge_obstacles,
    key_of,
    money_for_a_point,
    rank_obstacles,
)
from app.rules.editions.creation import Creation, Points
from app.rules.editions.prices import price_of
from app.rules.editions.requirements import DetailQuestion, Obstacle, detail_question
from app.rules.editions.skills import CORE_SKILLS, skills_of
from app.rules.powers.parts import Power
from app.rules.sheet import Feature, FeatureKind, Trait, named, with_named
from app.rules.traits import ATTRIBUTES, DICE
from app.rules.words import Wording
from app.views.characters.sheets import ItemView, item_view


class TraitRow(NamedTuple):
    name: str
    sides: int
    """0 for a skill that is not learnt."""
    least: int
    attribute: Trait | None
    """A skill's."""
    cost: int
    """Of the next step, in Hindrance points."""
    obstacles: tuple[Obstacle, ...]


class ChoiceRow(NamedTuple):
    key: str
    name: str
    thing: Feature | Power
    is_chosen: bool
    obstacles: tuple[Obstacle, ...]
    grades: tuple[int, ...] = ()
    question: DetailQuestion | None = None


class GearRow(NamedTuple):
    name: str
    item: ItemView
    price: int
    piles: int
    obstacles: tuple[Obstacle, ...]
    """To buying one more."""
    is_too_heavy: bool


class BuilderView(NamedTuple):
    step: BuildStep
    steps: tuple[BuildStep, ...]
    is_started: bool
    is_gm: bool
    is_adventure: bool
    name: str
    points: Creation
    power_count: Points
    money: Points
    funds: int
    money_for_a_point: int
    rows: tuple[TraitRow, ...] | tuple[ChoiceRow, ...] | tuple[GearRow, ...]
    """This step's."""
    traits: tuple[Trait, ...]
    features: tuple[Feature, ...]
    powers: tuple[Power, ...]
    gear: tuple[ItemView, ...]
    pace: int
    parry: int
    toughness: int
    load: Load
    faults: tuple[BuildNote, ...]
    reminders: tuple[BuildNote, ...]
    players: tuple[tuple[str, str], ...]
    """For the GM: id and name."""


def _trait_row(built: BuiltCharacter, name: str) -> TraitRow:
    sheet = built.sheet
    sides = trait.sides if (trait := named(sheet.traits, name)) else 0
    raised = Trait(name, min(DICE[-1], sides + 2) if sides else DICE[0])
    cost = built.hindrance_cost(replace(sheet, traits=with_named(sheet.traits, raised)))
    is_free = name in ATTRIBUTES or (built.house.is_adventure and name in CORE_SKILLS)
    attribute = None if name in ATTRIBUTES else named(sheet.traits, sheet.linked_attribute(name))
    return TraitRow(name, sides, DICE[0] * is_free, attribute, cost, built.cost_obstacles(cost))


def _grades(hindrance: Feature) -> tuple[int, ...]:
    version = entry.version(hindrance.edition) if (entry := CATALOGUE.get(hindrance.id)) else None
    return (version.grades if version else ()) or (1, 2)


def _feature_rows(built: BuiltCharacter, stock: BuildStock, kind: FeatureKind) -> tuple[ChoiceRow, ...]:
    sheet, rows = built.sheet, []
    taken = {key_of(one): one for one in sheet.features}
    unaffordable = built.cost_obstacles(built.hindrance_cost(replace(sheet, features=(*sheet.features, Feature("")))))
    for key, listed in (taken | stock.features).items():
        row = ChoiceRow(key, listed.name, taken.get(key, listed), key in taken, ())
        if listed.kind is kind is FeatureKind.HINDRANCE:
            rows.append(row._replace(grades=_grades(listed)))
        elif listed.kind is kind:
            obstacles = edge_obstacles(sheet, listed, built.house) + (() if row.is_chosen else unaffordable)
            rows.append(row._replace(obstacles=obstacles, question=detail_question(listed, built.house.edition)))
    return tuple(rows)


def _power_rows(built: BuiltCharacter, stock: BuildStock) -> tuple[ChoiceRow, ...]:
    taken = {key_of(one): one for one in built.sheet.powers}
    no_room = (Obstacle(BuildFault.NO_POWER_LEFT),) * (not built.powers.left)
    return tuple(
        ChoiceRow(key, one.name, taken.get(key, one), key in taken, rank_obstacles(one) + no_room * (key not in taken))
        for key, one in stock.powers.items()
    )


def _gear_rows(built: BuiltCharacter, stock: BuildStock) -> tuple[GearRow, ...]:
    listed = {name: (item, price_of(item) or 0, 0) for name, item in stock.gear.items()}
    left = built.money.left
    return tuple(
        GearRow(
            name,
            item_view(item),
            price,
            piles,
            (Obstacle(BuildFault.TOO_DEAR, number=price - left),) * (price > left),
            built.sheet.is_too_weak_for(item),
        )
        for name, (item, price, piles) in (listed | {one.item.name: one for one in built.gear}).items()
    )


def _rows(
    built: BuiltCharacter, stock: BuildStock, step: BuildStep
) -> tuple[TraitRow, ...] | tuple[ChoiceRow, ...] | tuple[GearRow, ...]:
    match step:
        case BuildStep.HINDRANCES:
            return _feature_rows(built, stock, FeatureKind.HINDRANCE)
        case BuildStep.EDGES:
            return _feature_rows(built, stock, FeatureKind.EDGE)
        case BuildStep.ATTRIBUTES:
            return tuple(_trait_row(built, name) for name in ATTRIBUTES)
        case BuildStep.SKILLS:
            skills = dict.fromkeys((*skills_of(built.house), *(trait.name for trait in built.sheet.traits)))
            return tuple(_trait_row(built, name) for name in skills if name not in ATTRIBUTES)
        case BuildStep.POWERS:
            return _power_rows(built, stock)
        case BuildStep.GEAR:
            return _gear_rows(built, stock)
    return ()


def builder_view(state: State, seat: Seat, step: BuildStep) -> BuilderView | Wording:
    """Or why this seat may not build."""
    if not may_build(state, seat):
        return Reason.WATCHING_ONLY if seat.role is Role.SPECTATOR else why_not_build(state)
    stock, is_gm = stock_for(state, seat), seat.role is Role.GM
    built = BuiltCharacter(choices_of(state, seat), stock)
    sheet, house = built.sheet, stock.house
    steps = tuple(one for one in BuildStep if one is not BuildStep.POWERS or any(built.powers))
    step = step if step in steps else BuildStep.GEAR
    players = sorted(state.seats(Role.PLAYER), key=lambda one: (one.name.casefold(), one.id)) if is_gm else []
    return BuilderView(
        step=step,
        steps=steps,
        is_started=state.find(CharacterBuild, seat.id) is not None,
        is_gm=is_gm,
        is_adventure=house.is_adventure,
        name=built.choices.name,
        points=built.points,
        power_count=built.powers,
        money=built.money,
        funds=built.choices.funds,
        money_for_a_point=money_for_a_point(house),
        rows=_rows(built, stock, step),
        traits=sheet.traits,
        features=sheet.features,
        powers=sheet.powers,
        gear=tuple(item_view(item) for item in sheet.gear if not item.is_money),
        pace=sum(part.value for part in derived.pace(sheet, house)),
        parry=sum(part.value for part in derived.parry(sheet, house=house)),
        toughness=sum(part.value for part in derived.toughness(sheet)),
        load=derived.load_of(sheet, house),
        faults=built.faults,
        reminders=built.reminders,
        players=tuple((one.id, one.name) for one in players),
    )
