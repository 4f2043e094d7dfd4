"""Staying alive: rest, sleep, food, fire and healing."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.steps import Step
from app.game.characters.belongings import check_room, put_in_pack
from app.game.characters.logs import tell
from app.game.expedition import tasks
from app.game.expedition.belongings import pack_of, use_up
from app.game.expedition.clock import PassHours
from app.game.expedition.commands.base import Amount, ExplorerCommand, one_of, when_undisturbed
from app.game.expedition.context import PartyContext
from app.game.expedition.messages import ExpeditionRefusal, JournalMessage
from app.game.expedition.parties import Explorer, Member
from app.game.expedition.rolls import tell_roll
from app.game.expedition.sheet_sync import put_body
from app.rules.dice import Handful, Sum
from app.rules.sheet import Item
from app.rules.survival import skills
from app.rules.survival.body import CAUSES, Effort
from app.rules.survival.supplies import GRAM, ItemKind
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
    """Eats or drinks, or helps an Incapacitated companion to, in no time."""

    type: Literal["consume"] = "consume"
    thing: Reference = Field(description="From the explorer's pack, or the patient's.")
    portions: Amount | None = Field(None, description="As many as are needed, if left out.")
    patient: Reference | None = Field(None, description="The companion who is fed, if it is not the explorer.")

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        eater = one_of(context.living, self.patient) if self.patient else member
        if eater.id != member.id and eater.sheet.is_fit:
            raise Refusal(ExpeditionRefusal.NOT_HELPLESS, name=eater.character.name)
        at_hand = (*pack_of(member.character), *pack_of(eater.character))
        thing = one_of((one for one in at_hand if one.item.kind.is_consumed), self.thing)
        item, body, is_food = thing.item, eater.explorer.body, thing.item.kind is ItemKind.FOOD
        portion = context.rulings.food_portion if is_food else context.rulings.water_portion
        portions = min(item.count // portion, self.portions or max(1, body.hunger if is_food else body.thirst))
        if not portions:
            raise Refusal(ExpeditionRefusal.NO_PORTION)
        use_up(draft, thing, portions * portion)
        if eater.id == member.id:
            deed, other = JournalMessage.EATS if is_food else JournalMessage.DRINKS, None
        else:
            deed, other = JournalMessage.FEEDS if is_food else JournalMessage.GIVES_DRINK, eater.id
        tell(draft, deed, member.id, other, term=item.name, number=portions * portion)
        body = body.plus(hunger=-portions) if is_food else body.plus(thirst=-portions)
        put_body(draft, eater.id, body.plus(radiation=item.taint.dose * portions))
        _risk_illness(draft, context, eater.id, item)


def _risk_illness(draft: Draft, context: PartyContext, who: str, item: Item) -> None:
    taint, body = item.taint, draft.state.get(Explorer, who).body
    risk = taint.treated_risk if item.treated else taint.raw_risk
    if not risk or body.ailment(taint.illness):
        return
    roll = _PERCENTILE.roll(draft.dice)
    tell_roll(draft, JournalMessage.RISK, roll, who, number=risk, secret=True)
    if roll.total <= risk:
        put_body(draft, who, body.catching(taint.illness, context.rulings))
        tell(draft, JournalMessage.FALLS_ILL, who, term=CAUSES[taint.illness])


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
        meat = Item(MEAT, GRAM, hands=0, kind=ItemKind.FOOD, taint=corpse.foe.meat)
        check_room(member.sheet, meat)
        roll = skills.butchering_roll(member.sheet, draft.dice, context.house, context.rulings)
        grams = skills.grams_of_meat(roll.total, corpse.sheet.size)
        draft.put(replace(corpse.foe, butchered=True))
        tell_roll(draft, JournalMessage.BUTCHERS, roll, member.id, corpse.id, number=grams)
        if grams:
            put_in_pack(draft, member.id, replace(meat, count=grams))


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
