"""For the GM alone: the dashboard and the editor."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Scene
from app.game.expedition.context import Band, bands_of, enemies_in, rulings_of
from app.game.expedition.parties import Member
from app.game.expedition.world import (
    Area,
    Desk,
    Kind,
    Lurking,
    Passage,
    Taint,
    Thing,
    anomalies_of,
    floor_of,
    floors_of,
    passages_of,
    things_of,
)
from app.rules.survival.body import Illness, Meter, is_curable
from app.views.characters.sheets import Setting, referee_setup, settings_of
from app.views.expedition.bodies import Condition, Gauge, condition_of, gauge_of
from app.views.expedition.explorer import Place, place_of
from app.views.expedition.floor_plan import Chart, gm_chart
from app.views.expedition.strip import Strip, strip_of

NIGHT_HOURS = 8


class Named(NamedTuple):
    id: str
    name: str


class ThingSetup(NamedTuple):
    id: str
    name: str
    kind: Kind
    amount: int
    piece_grams: int
    treated: bool
    hidden: bool
    locked: bool
    taint: Taint


class Row(NamedTuple):
    condition: Condition
    seat: str
    radiation: Gauge
    dose: int
    """For each hour here."""
    incurable: tuple[Illness, ...]
    things: tuple[ThingSetup, ...]


class NightRisk(NamedTuple):
    enemy: str
    hours: int
    chance: float
    """Over `NIGHT_HOURS`."""


class PartyView(NamedTuple):
    id: str
    area: str
    place: Place
    notes: str
    rows: tuple[Row, ...]
    threats: tuple[str, ...]
    lurkers: tuple[str, ...]
    night: NightRisk | None
    strip: Strip | None
    is_stranded: bool
    """Somebody lives, but nobody can act."""


class FloorEntry(NamedTuple):
    id: str
    number: int
    name: str
    areas: tuple[Named, ...]
    corner: str | None
    """The area at the top left, where explorers start unless the GM says otherwise."""
    has_exit: bool


class WaySetup(NamedTuple):
    id: str
    name: str
    number: int
    to: Named
    locked: bool


class FoeSetup(NamedTuple):
    id: str
    name: str
    species: str
    lore: str
    lurking: Lurking
    is_down: bool
    meat: Taint


class AreaSetup(NamedTuple):
    id: str
    floor: str
    name: str
    description: str
    notes: str
    radiation: int
    scene: str
    ways: tuple[WaySetup, ...]
    foes: tuple[FoeSetup, ...]
    anomalies: tuple[Named, ...]
    things: tuple[ThingSetup, ...]


class Workbench(NamedTuple):
    parties: tuple[PartyView, ...]
    floors: tuple[FloorEntry, ...]
    floor: FloorEntry | None
    chart: Chart
    area: AreaSetup | None
    scenes: tuple[Named, ...]
    rulings: tuple[Setting, ...]
    hand_dice: tuple[int, ...]


def _things(state: State, holder: str) -> tuple[ThingSetup, ...]:
    def setup(thing: Thing) -> ThingSetup:
        return ThingSetup(*(getattr(thing, name) for name in ThingSetup._fields))

    return tuple(map(setup, things_of(state, holder)))


def _row(band: Band, member: Member) -> Row:
    body, things = member.explorer.body, _things(band.state, member.id)
    ills = (illness for illness in Illness if body.ailment(illness))
    return Row(
        condition=condition_of(band, member),
        seat=member.character.owner or "",
        radiation=gauge_of(body, Meter.RADIATION, band.rulings),
        dose=band.area.radiation + sum(thing.taint.glow for thing in things),
        incurable=tuple(illness for illness in ills if not is_curable(member.sheet, illness, band.house, band.rulings)),
        things=things,
    )


def _party(band: Band, seat: Seat) -> PartyView:
    night = None
    if nearest := band.nearest_enemy():
        enemy, hours = nearest
        night = NightRisk(enemy.character.name, hours, 1 - (1 - 1 / hours) ** NIGHT_HOURS)
    return PartyView(
        id=band.party.id,
        area=band.party.area,
        place=place_of(band),
        notes=band.area.notes,
        rows=tuple(_row(band, member) for member in band.members),
        threats=tuple(enemy.character.name for enemy in band.threats),
        lurkers=tuple(enemy.character.name for enemy in band.lurkers),
        night=night,
        strip=strip_of(band, seat),
        is_stranded=bool(band.living) and not band.fit,
    )


def _area(state: State, area: Area) -> AreaSetup:
    def setup(number: int, way: Passage) -> WaySetup:
        to = state.get(Area, way.beyond(area.id))
        return WaySetup(way.id, way.name_at(area.id), number, Named(to.id, to.name), way.locked)

    # By id, so that a row stays put while it is renamed.
    ways = tuple(sorted(starmap(setup, enumerate(passages_of(state, area.id), 1))))
    foes = tuple(
        FoeSetup(foe.id, character.name, foe.species, foe.lore, foe.lurking, not character.sheet.is_fit, foe.meat)
        for foe, character in enemies_in(state, area.id)
    )
    anomalies = tuple(Named(anomaly.id, anomaly.name) for anomaly in anomalies_of(state, area.id))
    own = area.id, area.floor, area.name, area.description, area.notes, area.radiation, area.scene or ""
    return AreaSetup(*own, ways, foes, anomalies, _things(state, area.id))


def _floors(state: State) -> Iterator[FloorEntry]:
    everywhere = sorted(state.every(Area), key=lambda area: (area.name.casefold(), area.id))
    joined = ({floor_of(state, end).number for end in way.ends} for way in state.every(Passage))
    with_exits = {min(numbers) for numbers in joined if len(numbers) > 1}
    for floor in floors_of(state):
        areas = [area for area in everywhere if area.floor == floor.id]
        corner = min(areas, key=lambda area: (area.row, area.column)).id if areas else None
        named = tuple(Named(area.id, area.name) for area in areas)
        yield FloorEntry(floor.id, floor.number, floor.name, named, corner, floor.number in with_exits)


def workbench_of(state: State, seat: Seat) -> Workbench:
    floors = tuple(_floors(state))
    desk = state.find(Desk, seat.id)
    floor = next((one for one in floors if desk and one.id == desk.floor), floors[0] if floors else None)
    area = state.find(Area, desk.area) if desk else None
    return Workbench(
        parties=tuple(_party(band, seat) for band in bands_of(state)),
        floors=floors,
        floor=floor,
        chart=gm_chart(state, floor.id if floor else "", area.id if area else None),
        area=_area(state, area) if area else None,
        scenes=tuple(
            sorted((Named(one.id, one.name) for one in state.every(Scene)), key=lambda one: (one.name, one.id))
        ),
        rulings=settings_of(rulings_of(state)),
        hand_dice=referee_setup(state).hand_dice,
    )
