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
from app.game.expedition.clock import PassHours
from app.game.expedition.commands.base import Amount, ExplorerCommand, one_of, when_undisturbed
from app.game.expedition.context import PartyContext
from app.game.expedition.messages import ExpeditionRefusal, JournalMessage
from app.game.expedition.parties import Explorer, Member
from app.game.expedition.rolls import tell_roll
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.world import Thing, ThingKind, things_of
from app.rules.dice import Handful, Sum
from app.rules.survival import skills
from app.rules.survival.body import CAUSES, Effort
from app.rules.words import T_, Refusal

MEAT = T_("Meat")
_PERCENTILE = Sum((Handful(1, 100),))


class Rest(ExplorerCommand):
    """It stops at the first event."""

    type: Literal["rest"] = "rest"
    hours: Annotated[int, Field(ge=1, le=limits.HOURS)] = 1
    asleep: bool = False

    def is_within_power(self, member: Member) -> bool:
        return member.is_alive

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        hours = PassHours(who=member.id, hours=self.hours, effort=Effort.ASLEEP if self.asleep else Effort.RESTING)
        asleep_for = [one.explorer.collapsed for one in context.living if one.explorer.collapsed]
        if asleep_for and not context.can_act:
            return replace(hours, hours=min(asleep_for), effort=Effort.ASLEEP)
        return when_undisturbed(draft, context, hours)


class Consume(ExplorerCommand):
    """Eats or drinks, in no time."""

    type: Literal["consume"] = "consume"
    thing: Reference
    portions: Amount | None = Field(None, description="As many as are needed, if left out.")

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        thing = one_of((one for one in things_of(draft.state, member.id) if one.kind.is_consumed), self.thing)
        body, is_food = member.explorer.body, thing.kind is ThingKind.FOOD
        portion = context.rulings.food_portion if is_food else context.rulings.water_portion
        portions = min(thing.amount // portion, self.portions or max(1, body.hunger if is_food else body.thirst))
        if not portions:
            raise Refusal(ExpeditionRefusal.NO_PORTION)
        tasks.use_up(draft, thing, portions * portion)
        tell(
            draft,
            JournalMessage.EATS if is_food else JournalMessage.DRINKS,
            member.id,
            term=thing.name,
            number=portions * portion,
        )
        body = body.plus(hunger=-portions) if is_food else body.plus(thirst=-portions)
        put_body(draft, member.id, body.plus(radiation=thing.taint.dose * portions))
        self._risk_illness(draft, context, thing)

    def _risk_illness(self, draft: Draft, context: PartyContext, thing: Thing) -> None:
        taint, body = thing.taint, draft.state.get(Explorer, self.explorer).body
        risk = taint.treated_risk if thing.treated else taint.raw_risk
        if not risk or body.ailment(taint.illness):
            return
        roll = _PERCENTILE.roll(draft.dice)
        tell_roll(draft, JournalMessage.RISK, roll, self.explorer, number=risk, secret=True)
        if roll.total <= risk:
            put_body(draft, self.explorer, body.catching(taint.illness, context.rulings))
            tell(draft, JournalMessage.FALLS_ILL, self.explorer, term=CAUSES[taint.illness])


def check_room(draft: Draft, holder: str) -> None:
    """Hidden things don't count, as the limit would betray them."""
    if sum(not thing.hidden for thing in things_of(draft.state, holder)) >= limits.CONTENTS:
        raise Refusal(Reason.TOO_MANY, limit=limits.CONTENTS)


class PassThing(ExplorerCommand):
    type: Literal["pass_thing"] = "pass_thing"
    thing: Reference
    to: Reference | None = Field(None, description="A companion; it is left in the area if this is left out.")
    amount: Amount | None = None

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        thing = one_of(things_of(draft.state, member.id), self.thing)
        taker = one_of((one.explorer for one in context.living), self.to).id if self.to else None
        check_room(draft, taker or context.party.area)
        amount = min(thing.amount, self.amount or thing.amount)
        tasks.use_up(draft, thing, amount)
        draft.put(replace(thing, id=draft.new_id(), holder=taker or context.party.area, amount=amount))
        tell(draft, JournalMessage.GIVES if taker else JournalMessage.DROPS, member.id, taker, term=thing.name)


class LightFire(ExplorerCommand):
    type: Literal["light_fire"] = "light_fire"

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        if context.party.fire:
            raise Refusal(ExpeditionRefusal.FIRE_BURNS)
        return when_undisturbed(draft, context, tasks.RollToLightFire(who=member.id))


class Cook(ExplorerCommand):
    """All the party's raw food and, given a vessel, all its water."""

    type: Literal["cook"] = "cook"

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        if not context.party.fire:
            draft.forbid(ExpeditionRefusal.NO_FIRE)
        if not context.raw_supplies:
            raise Refusal(ExpeditionRefusal.NOTHING_RAW)
        cooked = tasks.FinishCooking(who=member.id)
        return when_undisturbed(
            draft, context, PassHours(who=member.id, hours=context.rulings.cooking_hours, then=cooked)
        )


class Butcher(ExplorerCommand):
    type: Literal["butcher"] = "butcher"
    foe: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        corpse = next((enemy for enemy in context.seen if enemy.id == self.foe), None)
        if corpse is None or corpse.sheet.is_fit or corpse.foe.butchered:
            raise Refusal(ExpeditionRefusal.NO_CORPSE)
        if context.threats:
            draft.forbid(ExpeditionRefusal.ENEMIES_NEAR)
        roll = skills.butchering_roll(member.sheet, draft.dice, context.house, context.rulings)
        grams = skills.grams_of_meat(roll.total, corpse.sheet.size)
        draft.put(replace(corpse.foe, butchered=True))
        tell_roll(draft, JournalMessage.BUTCHERS, roll, member.id, corpse.id, number=grams)
        if grams:
            draft.put(
                Thing(
                    id=draft.new_id(),
                    holder=member.id,
                    name=MEAT,
                    kind=ThingKind.FOOD,
                    amount=grams,
                    taint=corpse.foe.meat,
                )
            )


class TreatWounds(ExplorerCommand):
    type: Literal["treat_wounds"] = "treat_wounds"
    patient: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        patient = next((one for one in context.living if one.id == self.patient), None)
        if patient is None:
            raise Refusal(Reason.NOT_FOUND)
        if not tasks.needs_treating(patient):
            raise Refusal(ExpeditionRefusal.NO_WOUNDS, name=patient.character.name)
        hurt = patient.explorer.hurt.now(patient.sheet.wounds, context.party.clock)
        if tasks.has_treated(context, member, patient):
            draft.forbid(ExpeditionRefusal.TRIED)
        treatment = when_undisturbed(draft, context, tasks.RollToHeal(who=member.id, patient=patient.id))
        if patient.sheet.wounds and context.party.clock > hurt.since:
            draft.warn(ExpeditionRefusal.OLD_WOUNDS)
        return treatment
