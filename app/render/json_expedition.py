"""An expedition as typed JSON, for programs. Each model lists the fields of a view that it passes on."""

from pydantic import BaseModel, ConfigDict, Field

from app.rules.sheet import Health, Posture
from app.rules.survival.body import Meter
from app.rules.survival.supplies import Illness, ItemKind
from app.views.expedition.dashboard import FloorEntry, PartyView
from app.views.expedition.explorer import AnomalyView, ExplorerView
from app.views.expedition.for_programs import ProgramExpeditionView
from app.views.expedition.vocabulary import Lurking


class _FromView(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class EntryOut(_FromView):
    id: str
    name: str


class GaugeOut(_FromView):
    meter: Meter
    value: int
    limit: int
    stage: int = Field(description="0 to 4: fine, Fatigued, Exhausted, Dying, the end.")
    to_next: int = Field(description="Points to the next stage; 0 at the end.")


class AilmentOut(_FromView):
    illness: Illness
    level: int
    due_in: int


class ConditionOut(EntryOut):
    gauges: list[GaugeOut]
    irradiated: int = Field(description="The level of fatigue from radiation.")
    ailments: list[AilmentOut]
    fatigue: int
    winded: int
    collapsed: int = Field(description="Hours of forced sleep to go.")
    wounds: int
    bennies: int
    shaken: bool
    health: Health


class PlaceOut(_FromView):
    floor: int
    floor_name: str
    name: str
    description: str
    clock: int
    fire: bool
    floor_done: bool


class ExitOut(EntryOut):
    number: int
    leads_to: str | None = Field(description="Null until one of the party has walked it.")
    is_back: bool
    is_safe: bool = Field(description="Nobody has to sneak past enemies to take it.")
    locked: bool
    barred: list[str] = Field(description="The names of those who have yet to cross an anomaly to take it.")


class TraitOut(_FromView):
    name: str
    sides: int
    plus: int


class SpeciesOut(_FromView):
    species: str
    lore: str
    traits: list[TraitOut]
    parry: int
    toughness: int
    pace: int
    size: int


class EnemyOut(EntryOut):
    is_down: bool
    is_threat: bool
    may_butcher: bool
    may_identify: bool
    attributes: list[TraitOut] = Field(description="Empty until it is identified.")
    facts: SpeciesOut | None = Field(description="Null until it is identified with a raise.")


class AnomalyOut(EntryOut):
    across: bool
    may_study: bool
    chances: dict[str, float] = Field(description="Of crossing, for each `by` of `cross_anomaly`.")


class RoundsOut(_FromView):
    loaded: int
    magazine: int = Field(description="0 for a weapon that is fed straight from the pack.")
    spare: int | None = Field(description="Its ammunition in the pack.")


class ThingOut(_FromView):
    id: str
    name: str | None = Field(description="Null while it is locked away, and then the other fields mean nothing.")
    kind: ItemKind
    amount: int
    is_raw: bool
    is_weapon: bool
    in_hand: bool
    rounds: RoundsOut | None
    owner: str = Field(description="The name of the dead, if it lies on a body.")


class NeighbourOut(_FromView):
    party: str
    names: list[str]
    clock: int
    may_join: bool
    is_busy: bool
    is_awaited: bool = Field(description="A wait to join them was cut short: send `join_party` again.")


class MappedAreaOut(EntryOut):
    column: int
    row: int
    current: bool
    unexplored: int = Field(description="How many of its ways out nobody has walked.")


class StripFighterOut(EntryOut):
    hostile: bool
    metres: int
    is_down: bool
    shaken: bool
    wounds: int
    posture: Posture
    is_due: bool = Field(description="Its side has the turn, and it has not ended its own.")


class StripAttackOut(_FromView):
    arm: str = Field(description="For `strip_attack`.")
    name: str


class StripTargetOut(EntryOut):
    gap: int
    attacks: list[StripAttackOut] = Field(description="Those that can be made on it now.")


class StripTurnOut(_FromView):
    fighter: StripFighterOut
    metres_left: int
    actions: int
    used: int
    may_run: bool
    may_reload: bool
    postures: list[Posture] = Field(description="Those that it can change to.")
    targets: list[StripTargetOut]
    escapes: list[EntryOut] = Field(description="The passages that it may `flee` by.")


class StripOut(_FromView):
    party: str
    on_grid: bool = Field(description="It is fought on the battle map: read `tokens`, `fight` and `turn`.")
    enemies_turn: bool
    runner: str | None = Field(description="The name of whoever is fleeing.")
    fighters: list[StripFighterOut]
    options: list[StripTurnOut] = Field(description="The turns that the seat may play now.")


class ExplorerOut(_FromView):
    me: ConditionOut
    companions: list[ConditionOut]
    place: PlaceOut
    is_able: bool
    is_idle: bool = Field(description="The party has no fight, and no question to wait for.")
    is_ahead: bool = Field(description="Under one clock: it has to wait for another party.")
    exits: list[ExitOut]
    enemies: list[EnemyOut]
    anomalies: list[AnomalyOut]
    things: list[ThingOut] = Field(description="Those that lie here.")
    hides: bool | None = Field(description="Whether anything is hidden here, if that is known.")
    neighbours: list[NeighbourOut]
    may_join_fight: bool = Field(description="Another party is fighting here, and `open_fight` joins in.")
    patients: list[EntryOut] = Field(description="Those whom this explorer may treat.")
    pack: list[ThingOut]
    mapped_areas: list[MappedAreaOut]
    mapped_passages: list[tuple[str, str]]
    strip: StripOut | None


class PartyOut(_FromView):
    place: PlaceOut
    members: list[ConditionOut]
    threats: list[str]
    strip: StripOut | None


class GmPartyOut(PartyOut):
    id: str
    area: str
    lurkers: list[str]
    radiation: dict[str, int] = Field(description="Each explorer's reading, by id.")


class PassageOut(EntryOut):
    to: EntryOut
    locked: bool


class FoeOut(EntryOut):
    species: str
    lurking: Lurking
    is_down: bool


class PlacedThingOut(EntryOut):
    kind: ItemKind
    amount: int
    hidden: bool
    locked: bool


class AreaOut(EntryOut):
    description: str
    notes: str
    radiation: int
    ways: list[PassageOut]
    foes: list[FoeOut]
    anomalies: list[EntryOut]
    things: list[PlacedThingOut]


class FloorOut(EntryOut):
    number: int
    areas: list[AreaOut]


class GmExpeditionOut(_FromView):
    parties: list[GmPartyOut]
    floors: list[FloorOut]


class ExpeditionOut(_FromView):
    explorers: list[EntryOut] = Field(description="Those that the seat plays.")
    explorer: ExplorerOut | None = Field(description="The one of them that `follow_explorer` chose, or the first.")
    parties: list[PartyOut] = Field(description="For spectators: every party, as its players know it.")
    gm: GmExpeditionOut | None


def _anomaly(anomaly: AnomalyView) -> dict[str, object]:
    return anomaly._asdict() | {"chances": {str(way): chance.success for way, chance in anomaly.ways}}


def _explorer(view: ExplorerView) -> dict[str, object]:
    return {
        **view._asdict(),
        **view.around._asdict(),
        "anomalies": [_anomaly(anomaly) for anomaly in view.around.anomalies],
        "patients": view.camp.patients,
        "pack": view.pack.things,
        "mapped_areas": view.plan.nodes,
        "mapped_passages": [(link.start.id, link.end.id) for link in view.plan.links],
    }


def _gm_party(party: PartyView) -> dict[str, object]:
    return party._asdict() | {
        "members": [row.condition for row in party.rows],
        "radiation": {row.condition.id: row.radiation.value for row in party.rows},
    }


def json_expedition(view: ProgramExpeditionView) -> ExpeditionOut:
    def floor_of(floor: FloorEntry) -> dict[str, object]:
        return floor._asdict() | {"areas": [area for area in view.areas if area.floor == floor.id]}

    page = view.page
    return ExpeditionOut.model_validate(
        {
            "explorers": page.cast,
            "explorer": page.explorer_view and _explorer(page.explorer_view),
            "parties": page.summaries,
            "gm": page.gm and {"parties": map(_gm_party, page.gm.parties), "floors": map(floor_of, page.gm.floors)},
        }
    )
