"""What an explorer sees and can do. It is built from what the party has seen, so no button betrays the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.seats import Seat
from app.game.combat.entities import turn_of
from app.game.expedition import tasks
from app.game.expedition.context import Enemy, PartyContext
from app.game.expedition.parties import Member
from app.game.expedition.world import Anomaly, FloorArea, Passage, floor_of
from app.rules import derived, traits
from app.rules.dice import Attempt, dice_rules, total_of
from app.rules.sheet import Feature, Trait, Weapon
from app.rules.survival.rulings import Rulings
from app.rules.survival.skills import Crossing, Lore
from app.rules.survival.supplies import ItemKind
from app.views.characters.loot import weight_unit
from app.views.expedition.bodies import BodyView, Chance, ThingView, chance_of, condition_of, loot_view, pack_view
from app.views.expedition.floor_plan import FloorPlan, explorer_plan
from app.views.expedition.strip import Strip, strip_of


class PlaceView(NamedTuple):
    floor: int
    floor_name: str
    name: str
    description: str
    clock: int
    fire: bool
    floor_done: bool


class Exit(NamedTuple):
    id: str
    name: str
    number: int
    leads_to: str | None
    """None until one of the party has walked it."""
    is_back: bool
    is_safe: bool
    """Everyone came by it, so nobody has to sneak past enemies."""
    locked: bool
    barred: tuple[str, ...]
    """Who has yet to cross a known anomaly to get there."""


class SpeciesFacts(NamedTuple):
    species: str
    lore: str
    traits: tuple[Trait, ...]
    parry: int
    toughness: int
    pace: int
    size: int
    gear: tuple[tuple[str, tuple[Weapon, ...]], ...]
    """Each thing's name, and the ways to attack with it."""
    features: tuple[Feature, ...]


class Sighting(NamedTuple):
    id: str
    name: str
    is_down: bool
    is_threat: bool
    may_butcher: bool
    may_identify: bool
    attributes: tuple[Trait, ...]
    facts: SpeciesFacts | None


class AnomalyView(NamedTuple):
    id: str
    name: str
    across: bool
    may_study: bool
    ways: tuple[tuple[Crossing, Chance], ...]


class Neighbour(NamedTuple):
    party: str
    names: tuple[str, ...]
    clock: int
    may_join: bool
    is_busy: bool
    is_dead: bool
    is_awaited: bool
    """A wait to join them was cut short."""


class Patient(NamedTuple):
    id: str
    name: str
    chance: Chance


class Surroundings(NamedTuple):
    exits: tuple[Exit, ...]
    enemies: tuple[Sighting, ...]
    anomalies: tuple[AnomalyView, ...]
    things: tuple[ThingView, ...]
    neighbours: tuple[Neighbour, ...]
    hides: bool | None
    threatened: bool
    may_join_fight: bool
    stealth: Attempt
    distraction: int
    next_distraction: int
    lock: Chance


class Camp(NamedTuple):
    fire: Chance
    burns_flammable: bool
    cooks: bool
    boils: bool
    patients: tuple[Patient, ...]


class Helping(NamedTuple):
    """Food or water for an Incapacitated companion: as much of it as they need."""

    patient: str
    name: str
    thing: ThingView
    portions: int
    amount: int


class Pack(NamedTuple):
    things: tuple[ThingView, ...]
    helpings: tuple[Helping, ...]
    has_turn: bool
    """In a fight, things can be dropped, given and picked up only then."""


class ExplorerView(NamedTuple):
    me: BodyView
    companions: tuple[BodyView, ...]
    place: PlaceView
    around: Surroundings
    camp: Camp
    pack: Pack
    plan: FloorPlan
    strip: Strip | None
    rulings: Rulings
    is_able: bool
    is_idle: bool
    is_ahead: bool
    may_sleep_on: bool
    """In a forced sleep. With enemies near, the hours are for a companion who is awake to spend."""
    weight_unit: str


def place_of(context: PartyContext) -> PlaceView:
    floor, area = floor_of(context.state, context.party.area), context.area
    is_done = all(floor.id in member.explorer.completed for member in context.members)
    return PlaceView(
        floor.number, floor.name, area.name, area.description, context.party.clock, context.party.fire, is_done
    )


def _exit(context: PartyContext, passage: Passage) -> Exit:
    here, is_back = context.party.area, passage.id == context.way_back
    is_walked = any(passage.id in one.explorer.walked for one in context.members)
    leads_to = context.state.get(FloorArea, passage.beyond(here)).name if is_walked else None
    cut_off = {one.id for anomaly in context.known_anomalies for one in context.cut_off(passage, anomaly)}
    barred = tuple(one.character.name for one in context.members if one.id in cut_off)
    return Exit(
        id=passage.id,
        name=passage.name_at(here),
        number=context.number_of(passage),
        leads_to=leads_to,
        is_back=is_back,
        is_safe=not context.sneakers(passage),
        locked=passage.locked,
        barred=barred,
    )


def _sighting(context: PartyContext, member: Member, enemy: Enemy) -> Sighting:
    foe, sheet = enemy.foe, enemy.sheet
    lore, facts = context.study_of(foe.species), None
    if lore >= Lore.EVERYTHING:
        facts = SpeciesFacts(
            species=foe.species,
            lore=foe.lore,
            traits=sheet.traits,
            parry=total_of(derived.parry(sheet)),
            toughness=total_of(derived.toughness(sheet)),
            pace=sheet.pace,
            size=sheet.size,
            gear=tuple((item.name, item.weapons) for item in sheet.gear),
            features=sheet.features,
        )
    return Sighting(
        id=enemy.id,
        name=enemy.character.name,
        is_down=not sheet.is_fit,
        is_threat=context.is_free(enemy.id),
        may_butcher=not sheet.is_fit and not foe.butchered,
        may_identify=facts is None and member.explorer.study_of(foe.species) is None,
        attributes=tuple(sheet.die(name) for name in traits.ATTRIBUTES if lore >= Lore.ATTRIBUTES),
        facts=facts,
    )


def _anomaly(context: PartyContext, member: Member, anomaly: Anomaly) -> AnomalyView:
    ways = tuple(
        (way, chance_of(tasks.crossing_attempt(context, member, anomaly.id, way), dice_rules(context.house)))
        for way in Crossing
    )
    explorer = member.explorer
    may_study = explorer.study_of(anomaly.id) is None and context.study_of(anomaly.id) < Lore.EVERYTHING
    return AnomalyView(anomaly.id, anomaly.name, anomaly.id in explorer.crossed, may_study, ways)


def _neighbour(context: PartyContext, other: PartyContext) -> Neighbour:
    names, clock = tuple(one.character.name for one in other.members), other.party.clock
    may_join = bool(other.living) and (clock >= context.party.clock or not other.can_act)
    is_awaited = may_join and context.party.joining == other.party.id and not context.is_busy
    return Neighbour(other.party.id, names, clock, may_join, other.is_busy, not other.living, is_awaited)


def _surroundings(context: PartyContext, member: Member) -> Surroundings:
    distraction = context.party.distraction
    return Surroundings(
        exits=tuple(_exit(context, passage) for passage in context.exits),
        enemies=tuple(_sighting(context, member, enemy) for enemy in context.seen),
        anomalies=tuple(_anomaly(context, member, anomaly) for anomaly in context.known_anomalies),
        things=loot_view(context),
        neighbours=tuple(_neighbour(context, other) for other in context.neighbours),
        hides=dict(member.explorer.hunches).get(context.party.area),
        threatened=bool(context.threats),
        may_join_fight=context.fight is None and context.fight_here is not None,
        stealth=derived.attempt(member.sheet, traits.STEALTH, context.house, opposed=True),
        distraction=distraction.depth,
        next_distraction=distraction.on_next_attempt(context.rulings).value,
        lock=chance_of(tasks.lock_attempt(context, member), dice_rules(context.house)),
    )


def _camp(context: PartyContext, member: Member) -> Camp:
    raw = {thing.item.kind for thing in context.raw_supplies}
    patients = tuple(
        Patient(
            one.id,
            one.character.name,
            chance_of(tasks.healing_attempt(context, member, one), dice_rules(context.house)),
        )
        for one in context.living
        if tasks.needs_treating(one) and not tasks.has_treated(context, member, one)
    )
    burns = context.has(ItemKind.FLAMMABLE) and not context.has(ItemKind.LIGHTER)
    return Camp(
        chance_of(tasks.fire_attempt(context, member), dice_rules(context.house)),
        burns,
        ItemKind.FOOD in raw,
        ItemKind.WATER in raw,
        patients,
    )


def _helpings(context: PartyContext, member: Member) -> Iterator[Helping]:
    for patient in (one for one in context.living if one.id != member.id and not one.sheet.is_fit):
        body, rulings = patient.explorer.body, context.rulings
        needs = {
            ItemKind.FOOD: (body.hunger, rulings.food_portion),
            ItemKind.WATER: (body.thirst, rulings.water_portion),
        }
        for thing in (one for one in (*pack_view(patient), *pack_view(member)) if one.kind in needs):
            need, portion = needs[thing.kind]
            if portions := min(need, thing.amount // portion):
                yield Helping(patient.id, patient.character.name, thing, portions, portions * portion)


def explorer_view(context: PartyContext, member: Member, seat: Seat) -> ExplorerView:
    return ExplorerView(
        me=condition_of(context, member),
        companions=tuple(condition_of(context, other) for other in context.members if other.id != member.id),
        place=place_of(context),
        around=_surroundings(context, member),
        camp=_camp(context, member),
        pack=Pack(pack_view(member), tuple(_helpings(context, member)), turn_of(context.state, member.id) is not None),
        plan=explorer_plan(context.state, member.explorer, context.area),
        strip=strip_of(context, seat),
        rulings=context.rulings,
        is_able=member.is_able,
        is_idle=not context.is_busy,
        is_ahead=context.is_ahead,
        may_sleep_on=not context.is_busy and not (context.can_act and (context.threats or context.fight_here)),
        weight_unit=weight_unit(context.state),
    )
