"""For the GM alone: the dashboard and the editor."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Scene
from app.game.expedition.belongings import Belonging, hourly_dose, lying_in, pack_of
from app.game.expedition.context import PartyContext, all_parties, enemies_in, rulings_of
from app.game.expedition.parties import Member
from app.game.expedition.world import (
    EditorSelection,
    FloorArea,
    Lurking,
    Passage,
    anomalies_of,
    floor_of,
    floors_of,
    passages_of,
)
from app.rules.survival.body import Meter, is_curable
from app.rules.survival.supplies import Illness, ItemKind, Taint
from app.views.characters.table_rules import Setting, referee_setup, settings_of
from app.views.expedition.bodies import BodyView, Gauge, condition_of, gauge_of
from app.views.expedition.explorer import PlaceView, place_of
from app.views.expedition.floor_plan import FloorPlan, gm_plan
from app.views.expedition.strip import Strip, same_fight_as, strip_of

NIGHT_HOURS = 8


class NamedChoice(NamedTuple):
    id: str
    name: str


class ThingSetup(NamedTuple):
    id: str
    name: str
    kind: ItemKind
    amount: int
    piece_grams: int
    treated: bool
    hidden: bool
    locked: bool
    taint: Taint


class ExplorerRow(NamedTuple):
    condition: BodyView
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
    place: PlaceView
    notes: str
    rows: tuple[ExplorerRow, ...]
    threats: tuple[str, ...]
    lurkers: tuple[str, ...]
    night: NightRisk | None
    strip: Strip | None
    same_fight_as: tuple[str, ...]
    is_stranded: bool
    """Somebody lives, but nobody can act."""


class FloorEntry(NamedTuple):
    id: str
    number: int
    name: str
    areas: tuple[NamedChoice, ...]
    corner: str | None
    """The area at the top left, where explorers start unless the GM says otherwise."""
    has_exit: bool


class WaySetup(NamedTuple):
    id: str
    name: str
    number: int
    to: NamedChoice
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
    anomalies: tuple[NamedChoice, ...]
    things: tuple[ThingSetup, ...]


class EditorView(NamedTuple):
    parties: tuple[PartyView, ...]
    floors: tuple[FloorEntry, ...]
    floor: FloorEntry | None
    plan: FloorPlan
    area: AreaSetup | None
    scenes: tuple[NamedChoice, ...]
    rulings: tuple[Setting, ...]
    hand_dice: tuple[int, ...]


def _thing_setup(thing: Belonging) -> ThingSetup:
    item, grams = thing.item, round(thing.item.kilograms * 1000)
    return ThingSetup(
        thing.id, item.name, item.kind, item.count, grams, item.treated, thing.hidden, thing.locked, item.taint
    )


def _row(context: PartyContext, member: Member) -> ExplorerRow:
    body, things = member.explorer.body, tuple(map(_thing_setup, pack_of(member.character)))
    ills = (illness for illness in Illness if body.ailment(illness))
    return ExplorerRow(
        condition=condition_of(context, member),
        seat=member.character.owner or "",
        radiation=gauge_of(body, Meter.RADIATION, context.rulings),
        dose=context.area.radiation + hourly_dose(member.sheet),
        incurable=tuple(
            illness for illness in ills if not is_curable(member.sheet, illness, context.house, context.rulings)
        ),
        things=things,
    )


def _party(context: PartyContext, seat: Seat) -> PartyView:
    night = None
    if nearest := context.nearest_enemy():
        enemy, hours = nearest
        night = NightRisk(enemy.character.name, hours, 1 - (1 - 1 / hours) ** NIGHT_HOURS)
    return PartyView(
        id=context.party.id,
        area=context.party.area,
        place=place_of(context),
        notes=context.area.notes,
        rows=tuple(_row(context, member) for member in context.members),
        threats=tuple(enemy.character.name for enemy in context.threats),
        lurkers=tuple(enemy.character.name for enemy in context.lurkers),
        night=night,
        strip=strip_of(context, seat),
        same_fight_as=same_fight_as(context),
        is_stranded=bool(context.living) and not context.fit,
    )


def area_setup(state: State, area: FloorArea) -> AreaSetup:
    def setup(number: int, way: Passage) -> WaySetup:
        to = state.get(FloorArea, way.beyond(area.id))
        return WaySetup(way.id, way.name_at(area.id), number, NamedChoice(to.id, to.name), way.locked)

    # By id, so that a row stays put while it is renamed.
    ways = tuple(sorted(starmap(setup, enumerate(passages_of(state, area.id), 1))))
    foes = tuple(
        FoeSetup(foe.id, character.name, foe.species, foe.lore, foe.lurking, not character.sheet.is_fit, foe.meat)
        for foe, character in enemies_in(state, area.id)
    )
    anomalies = tuple(NamedChoice(anomaly.id, anomaly.name) for anomaly in anomalies_of(state, area.id))
    own = area.id, area.floor, area.name, area.description, area.notes, area.radiation, area.scene or ""
    return AreaSetup(*own, ways, foes, anomalies, tuple(map(_thing_setup, lying_in(state, area.id))))


def _floors(state: State) -> Iterator[FloorEntry]:
    everywhere = sorted(state.every(FloorArea), key=lambda area: (area.name.casefold(), area.id))
    joined = ({floor_of(state, end).number for end in way.ends} for way in state.every(Passage))
    with_exits = {min(numbers) for numbers in joined if len(numbers) > 1}
    for floor in floors_of(state):
        areas = [area for area in everywhere if area.floor == floor.id]
        corner = min(areas, key=lambda area: (area.row, area.column)).id if areas else None
        named = tuple(NamedChoice(area.id, area.name) for area in areas)
        yield FloorEntry(floor.id, floor.number, floor.name, named, corner, floor.number in with_exits)


def editor_view(state: State, seat: Seat) -> EditorView:
    floors = tuple(_floors(state))
    selection = state.find(EditorSelection, seat.id)
    floor = next((one for one in floors if selection and one.id == selection.floor), floors[0] if floors else None)
    area = state.find(FloorArea, selection.area) if selection else None
    return EditorView(
        parties=tuple(_party(context, seat) for context in all_parties(state)),
        floors=floors,
        floor=floor,
        plan=gm_plan(state, floor.id if floor else "", area.id if area else None),
        area=area_setup(state, area) if area else None,
        scenes=tuple(
            sorted((NamedChoice(one.id, one.name) for one in state.every(Scene)), key=lambda one: (one.name, one.id))
        ),
        rulings=settings_of(rulings_of(state)),
        hand_dice=referee_setup(state).hand_dice,
    )
