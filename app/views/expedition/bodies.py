"""An explorer's condition and pack, as their companions may know them."""

from functools import lru_cache
from typing import NamedTuple

from app.game.characters.entities import Character
from app.game.expedition.belongings import Belonging, pack_of
from app.game.expedition.context import PartyContext
from app.game.expedition.parties import Member
from app.rules import derived
from app.rules.arms import Rounds, rounds_of
from app.rules.derived import Load
from app.rules.dice import TARGET, Attempt, DiceRules
from app.rules.odds import odds_of
from app.rules.sheet import Health
from app.rules.survival.body import Body, Meter
from app.rules.survival.rulings import Rulings
from app.rules.survival.supplies import Illness, ItemKind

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


class BodyView(NamedTuple):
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
    kind: ItemKind = ItemKind.OTHER
    amount: int = 1
    is_raw: bool = False
    is_weapon: bool = False
    in_hand: bool = False
    rounds: Rounds | None = None
    owner: str = ""
    """The name of the dead, if it is on a body."""


@lru_cache(1024)
def chance_of(attempt: Attempt, rules: DiceRules) -> Chance:
    return Chance(attempt, odds_of(attempt, TARGET, rules).success)


def gauge_of(body: Body, meter: Meter, rulings: Rulings) -> Gauge:
    stage, to_next = body.stage(meter, rulings), body.to_next_stage(meter, rulings)
    return Gauge(meter, body.reading(meter), meter.limit(rulings), stage, to_next)


def condition_of(context: PartyContext, member: Member) -> BodyView:
    body, sheet, rulings = member.explorer.body, member.sheet, context.rulings
    return BodyView(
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


def _thing_view(thing: Belonging) -> ThingView:
    item = thing.item
    is_raw = item.kind.is_consumed and not item.treated
    return ThingView(thing.id, item.name, item.kind, item.count, is_raw, bool(item.weapons))


def pack_view(member: Member) -> tuple[ThingView, ...]:
    def carried(thing: Belonging) -> ThingView:
        rounds = (rounds_of(member.sheet, thing.item.key, weapon) for weapon in thing.item.weapons)
        in_hand = thing.item.key in member.sheet.hands
        return _thing_view(thing)._replace(in_hand=in_hand, rounds=next(filter(None, rounds), None))

    return tuple(map(carried, pack_of(member.character)))


def loot_view(context: PartyContext) -> tuple[ThingView, ...]:
    def lying(thing: Belonging) -> ThingView:
        if thing.locked:
            return ThingView(thing.id)
        item, body = thing.item, context.state.find(Character, thing.holder)
        rounds = Rounds(item.loaded, item.magazine, None) if item.magazine else None
        return _thing_view(thing)._replace(rounds=rounds, owner=body.name if body else "")

    return tuple(map(lying, context.within_reach))
