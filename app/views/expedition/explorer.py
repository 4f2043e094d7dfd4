"""What an explorer sees and can do. It is built from what the party has seen, so no button betrays the rest."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.seats import Seat
from app.game.expedition import tasks
from app.game.expedition.context import Band, Enemy
from app.game.expedition.parties import Member
from app.game.expedition.sheet_sync import SUPPLIES
from app.game.expedition.world import Anomaly, Area, Kind, Passage, floor_of, things_of
from app.rules import derived, traits
from app.rules.dice import Attempt, total_of
from app.rules.sheet import Item, Sheet, Trait
from app.rules.survival.rulings import Rulings
from app.rules.survival.skills import Crossing, Lore
from app.views.expedition.bodies import Chance, Condition, ThingView, chance_of, condition_of, thing_view
from app.views.expedition.floor_plan import Chart, explorer_chart
from app.views.expedition.strip import Strip, strip_of


class Place(NamedTuple):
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
    locked: bool
    barred: tuple[str, ...]
    """Who has yet to cross a known anomaly to get there."""


class Dossier(NamedTuple):
    species: str
    lore: str
    sheet: Sheet
    parry: int
    toughness: int


class Sighting(NamedTuple):
    id: str
    name: str
    is_down: bool
    is_threat: bool
    may_butcher: bool
    may_identify: bool
    attributes: tuple[Trait, ...]
    dossier: Dossier | None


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


class Pack(NamedTuple):
    things: tuple[ThingView, ...]
    gear: tuple[Item, ...]
    hands: tuple[str | None, str | None]


class Outlook(NamedTuple):
    me: Condition
    companions: tuple[Condition, ...]
    place: Place
    around: Surroundings
    camp: Camp
    pack: Pack
    chart: Chart
    strip: Strip | None
    rulings: Rulings
    is_able: bool
    is_idle: bool
    is_ahead: bool


def place_of(band: Band) -> Place:
    floor, area = floor_of(band.state, band.party.area), band.area
    is_done = all(floor.id in member.explorer.completed for member in band.members)
    return Place(floor.number, floor.name, area.name, area.description, band.party.clock, band.party.fire, is_done)


def _exit(band: Band, passage: Passage) -> Exit:
    here, is_back = band.party.area, passage.id == band.way_back
    is_walked = any(passage.id in one.explorer.walked for one in band.members)
    leads_to = band.state.get(Area, passage.beyond(here)).name if is_walked else None
    cut_off = {one.id for anomaly in band.known_anomalies for one in band.cut_off(passage, anomaly)}
    barred = tuple(one.character.name for one in band.members if one.id in cut_off)
    return Exit(passage.id, passage.name_at(here), band.number_of(passage), leads_to, is_back, passage.locked, barred)


def _sighting(band: Band, member: Member, enemy: Enemy) -> Sighting:
    foe, sheet = enemy.foe, enemy.sheet
    lore, dossier = band.study_of(foe.species), None
    if lore >= Lore.EVERYTHING:
        dossier = Dossier(
            foe.species,
            foe.lore,
            replace(sheet, notes=""),
            total_of(derived.parry(sheet)),
            total_of(derived.toughness(sheet)),
        )
    return Sighting(
        id=enemy.id,
        name=enemy.character.name,
        is_down=not sheet.is_fit,
        is_threat=band.is_free(enemy.id),
        may_butcher=not sheet.is_fit and not foe.butchered,
        may_identify=dossier is None and member.explorer.study_of(foe.species) is None,
        attributes=tuple(sheet.die(name) for name in traits.ATTRIBUTES if lore >= Lore.ATTRIBUTES),
        dossier=dossier,
    )


def _anomaly(band: Band, member: Member, anomaly: Anomaly) -> AnomalyView:
    ways = tuple((way, chance_of(tasks.crossing_attempt(band, member, anomaly.id, way))) for way in Crossing)
    explorer = member.explorer
    return AnomalyView(
        anomaly.id, anomaly.name, anomaly.id in explorer.crossed, explorer.study_of(anomaly.id) is None, ways
    )


def _neighbour(band: Band, other: Band) -> Neighbour:
    names, clock = tuple(one.character.name for one in other.members), other.party.clock
    may_join = bool(other.living) and (clock >= band.party.clock or not other.can_act)
    return Neighbour(other.party.id, names, clock, may_join, other.is_busy, not other.living)


def _surroundings(band: Band, member: Member) -> Surroundings:
    distraction = band.party.distraction
    return Surroundings(
        exits=tuple(_exit(band, passage) for passage in band.exits),
        enemies=tuple(_sighting(band, member, enemy) for enemy in band.seen),
        anomalies=tuple(_anomaly(band, member, anomaly) for anomaly in band.known_anomalies),
        things=tuple(map(thing_view, band.within_reach)),
        neighbours=tuple(_neighbour(band, other) for other in band.neighbours),
        hides=dict(member.explorer.hunches).get(band.party.area),
        threatened=bool(band.threats),
        stealth=derived.attempt(member.sheet, traits.STEALTH, band.house, opposed=True),
        distraction=distraction.depth,
        next_distraction=distraction.on_next_attempt(band.rulings).value,
        lock=chance_of(tasks.lock_attempt(band, member)),
    )


def _camp(band: Band, member: Member) -> Camp:
    raw = {thing.kind for thing in band.raw_supplies}
    patients = tuple(
        Patient(one.id, one.character.name, chance_of(tasks.healing_attempt(band, member, one)))
        for one in band.living
        if one.sheet.wounds and member.id not in one.explorer.hurt.now(one.sheet.wounds, band.party.clock).treated_by
    )
    burns = band.has(Kind.FLAMMABLE) and not band.has(Kind.LIGHTER)
    return Camp(chance_of(tasks.fire_attempt(band, member)), burns, Kind.FOOD in raw, Kind.WATER in raw, patients)


def outlook_of(band: Band, member: Member, seat: Seat) -> Outlook:
    gear = tuple(item for item in member.sheet.gear if item.name != SUPPLIES)
    return Outlook(
        me=condition_of(band, member),
        companions=tuple(condition_of(band, other) for other in band.members if other.id != member.id),
        place=place_of(band),
        around=_surroundings(band, member),
        camp=_camp(band, member),
        pack=Pack(tuple(map(thing_view, things_of(band.state, member.id))), gear, member.sheet.hands),
        chart=explorer_chart(band.state, member.explorer, band.area),
        strip=strip_of(band, seat),
        rulings=band.rulings,
        is_able=member.is_able,
        is_idle=not band.is_busy,
        is_ahead=band.is_ahead,
    )
