"""Keeping alive: rest, sleep, food, fire and healing."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.steps import Step
from app.game.characters.logs import tell
from app.game.expedition import tasks
from app.game.expedition.clock import Hours
from app.game.expedition.commands.base import Amount, Deed, at_leisure, one_of
from app.game.expedition.context import Band
from app.game.expedition.messages import Cannot, Journal
from app.game.expedition.parties import Explorer, Member
from app.game.expedition.rolls import tell_roll
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.world import Kind, Thing, things_of
from app.rules.dice import Handful, Sum
from app.rules.survival import skills
from app.rules.survival.body import CAUSES, Effort
from app.rules.words import T_, Refusal

MEAT = T_("Meat")
_PERCENTILE = Sum((Handful(1, 100),))


class Rest(Deed):
    """It stops at the first event."""

    type: Literal["rest"] = "rest"
    hours: Annotated[int, Field(ge=1, le=limits.HOURS)] = 1
    asleep: bool = False

    def is_within_power(self, member: Member) -> bool:
        return member.is_alive

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        hours = Hours(who=member.id, hours=self.hours, effort=Effort.ASLEEP if self.asleep else Effort.RESTING)
        asleep_for = [one.explorer.collapsed for one in band.living if one.explorer.collapsed]
        if asleep_for and not band.can_act:
            return replace(hours, hours=min(asleep_for), effort=Effort.ASLEEP)
        return at_leisure(draft, band, hours)


class Consume(Deed):
    """Eats or drinks, in no time."""

    type: Literal["consume"] = "consume"
    thing: Reference
    portions: Amount | None = Field(None, description="As many as are needed, if left out.")

    def begin(self, draft: Draft, band: Band, member: Member) -> None:
        thing = one_of((one for one in things_of(draft.state, member.id) if one.kind.is_consumed), self.thing)
        body, is_food = member.explorer.body, thing.kind is Kind.FOOD
        portion = band.rulings.food_portion if is_food else band.rulings.water_portion
        portions = min(thing.amount // portion, self.portions or max(1, body.hunger if is_food else body.thirst))
        if not portions:
            raise Refusal(Cannot.NO_PORTION)
        tasks.use_up(draft, thing, portions * portion)
        tell(draft, Journal.EATS if is_food else Journal.DRINKS, member.id, term=thing.name, number=portions * portion)
        body = body.plus(hunger=-portions) if is_food else body.plus(thirst=-portions)
        put_body(draft, member.id, body.plus(radiation=thing.taint.dose * portions))
        self._risk_illness(draft, band, thing)

    def _risk_illness(self, draft: Draft, band: Band, thing: Thing) -> None:
        taint, body = thing.taint, draft.state.get(Explorer, self.explorer).body
        risk = taint.treated_risk if thing.treated else taint.raw_risk
        if not risk or body.ailment(taint.illness):
            return
        roll = _PERCENTILE.roll(draft.dice)
        tell_roll(draft, Journal.RISK, roll, self.explorer, number=risk, secret=True)
        if roll.total <= risk:
            put_body(draft, self.explorer, body.catching(taint.illness, band.rulings))
            tell(draft, Journal.FALLS_ILL, self.explorer, term=CAUSES[taint.illness])


def check_room(draft: Draft, holder: str) -> None:
    """Hidden things don't count, as the limit would betray them."""
    if sum(not thing.hidden for thing in things_of(draft.state, holder)) >= limits.CONTENTS:
        raise Refusal(Reason.TOO_MANY, limit=limits.CONTENTS)


class PassThing(Deed):
    type: Literal["pass_thing"] = "pass_thing"
    thing: Reference
    to: Reference | None = Field(None, description="A companion; it is left in the area if this is left out.")
    amount: Amount | None = None

    def begin(self, draft: Draft, band: Band, member: Member) -> None:
        thing = one_of(things_of(draft.state, member.id), self.thing)
        taker = one_of((one.explorer for one in band.living), self.to).id if self.to else None
        check_room(draft, taker or band.party.area)
        amount = min(thing.amount, self.amount or thing.amount)
        tasks.use_up(draft, thing, amount)
        draft.put(replace(thing, id=draft.new_id(), holder=taker or band.party.area, amount=amount))
        tell(draft, Journal.GIVES if taker else Journal.DROPS, member.id, taker, term=thing.name)


class LightFire(Deed):
    type: Literal["light_fire"] = "light_fire"

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        if band.party.fire:
            raise Refusal(Cannot.FIRE_BURNS)
        return at_leisure(draft, band, tasks.Kindle(who=member.id))


class Cook(Deed):
    """All the party's raw food and, given a vessel, all its water."""

    type: Literal["cook"] = "cook"

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        if not band.party.fire:
            draft.forbid(Cannot.NO_FIRE)
        if not band.raw_supplies:
            raise Refusal(Cannot.NOTHING_RAW)
        cooked = tasks.Cooked(who=member.id)
        return at_leisure(draft, band, Hours(who=member.id, hours=band.rulings.cooking_hours, then=cooked))


class Butcher(Deed):
    type: Literal["butcher"] = "butcher"
    foe: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> None:
        corpse = next((enemy for enemy in band.seen if enemy.id == self.foe), None)
        if corpse is None or corpse.sheet.is_fit or corpse.foe.butchered:
            raise Refusal(Cannot.NO_CORPSE)
        if band.threats:
            draft.forbid(Cannot.ENEMIES_NEAR)
        roll = skills.butchering_roll(member.sheet, draft.dice, band.house, band.rulings)
        grams = skills.grams_of_meat(roll.total, corpse.sheet.size)
        draft.put(replace(corpse.foe, butchered=True))
        tell_roll(draft, Journal.BUTCHERS, roll, member.id, corpse.id, number=grams)
        if grams:
            draft.put(
                Thing(
                    id=draft.new_id(), holder=member.id, name=MEAT, kind=Kind.FOOD, amount=grams, taint=corpse.foe.meat
                )
            )


class TreatWounds(Deed):
    type: Literal["treat_wounds"] = "treat_wounds"
    patient: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        patient = next((one for one in band.living if one.id == self.patient), None)
        if patient is None:
            raise Refusal(Reason.NOT_FOUND)
        if not patient.sheet.wounds:
            raise Refusal(Cannot.NO_WOUNDS, name=patient.character.name)
        hurt = patient.explorer.hurt.now(patient.sheet.wounds, band.party.clock)
        if member.id in hurt.treated_by:
            draft.forbid(Cannot.TRIED)
        treatment = at_leisure(draft, band, tasks.Treat(who=member.id, patient=patient.id))
        if band.party.clock > hurt.since:
            draft.warn(Cannot.OLD_WOUNDS)
        return treatment
