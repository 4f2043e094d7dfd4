"""An explorer's condition and pack, as their companions may know them."""

from functools import lru_cache
from typing import NamedTuple

from app.game.expedition.context import PartyContext
from app.game.expedition.parties import Member
from app.game.expedition.world import Thing, ThingKind
from app.rules import derived
from app.rules.derived import Load
from app.rules.dice import TARGET, Attempt
from app.rules.odds import odds_of
from app.rules.sheet import Health
from app.rules.survival.body import Body, Illness, Meter
from app.rules.survival.rulings import Rulings

_FELT = (Meter.HUNGER, Meter.THIRST, Meter.SLEEPINESS)


class Chance(NamedTuple):
    attempt: Attempt
    success: float


class Gauge(NamedTuple):
    meter: Meter
    value: int
    limit: int
    stage: int
    to_next: int


class AilmentView(NamedTuple):
    illness: Illness
    level: int
    due_in: int


class Condition(NamedTuple):
    id: str
    name: str
    gauges: tuple[Gauge, ...]
    irradiated: int
    """The fatigue level alone: the reading is the GM's."""
    ailments: tuple[AilmentView, ...]
    fatigue: int
    winded: int
    winded_for: int
    collapsed: int
    wounds: int
    bennies: int
    shaken: bool
    health: Health
    load: Load


class ThingView(NamedTuple):
    id: str
    name: str | None = None
    """None while it is locked away, and then nothing else is told."""
    kind: ThingKind = ThingKind.OTHER
    amount: int = 1
    is_raw: bool = False


@lru_cache(1024)
def chance_of(attempt: Attempt) -> Chance:
    return Chance(attempt, odds_of(attempt, TARGET).success)


def gauge_of(body: Body, meter: Meter, rulings: Rulings) -> Gauge:
    stage, to_next = body.stage(meter, rulings), body.to_next_stage(meter, rulings)
    return Gauge(meter, body.reading(meter), meter.limit(rulings), stage, to_next)


def condition_of(context: PartyContext, member: Member) -> Condition:
    body, sheet, rulings = member.explorer.body, member.sheet, context.rulings
    return Condition(
        id=member.id,
        name=member.character.name,
        gauges=tuple(gauge_of(body, meter, rulings) for meter in _FELT),
        irradiated=body.stage(Meter.RADIATION, rulings),
        ailments=tuple(AilmentView(ill, one.level, one.due_in) for ill in Illness if (one := body.ailment(ill))),
        fatigue=sheet.fatigue,
        winded=body.winded,
        winded_for=body.winded_for,
        collapsed=member.explorer.collapsed,
        wounds=sheet.wounds,
        bennies=sheet.bennies,
        shaken=sheet.shaken,
        health=sheet.health,
        load=derived.load_of(sheet, context.house),
    )


def thing_view(thing: Thing) -> ThingView:
    if thing.locked:
        return ThingView(thing.id)
    return ThingView(thing.id, thing.name, thing.kind, thing.amount, thing.kind.is_consumed and not thing.treated)
