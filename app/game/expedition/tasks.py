"""What comes of an explorer's task, once its roll stands or its hours have passed."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.belongings import has_room, put_in_pack
from app.game.characters.editing import put_sheet
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.arrival import uncover
from app.game.expedition.belongings import update_item, use_up
from app.game.expedition.clock import PassHours
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.messages import JournalMessage
from app.game.expedition.parties import Explorer, Member, member_of
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.travel import scorched
from app.game.expedition.world import LooseItem, Passage
from app.rules import derived, traits
from app.rules.dice import Attempt
from app.rules.survival import skills
from app.rules.survival.skills import Crossing
from app.rules.survival.supplies import ItemKind


@step("Searched")
class FinishSearch(PartyStep):
    def run(self, draft: Draft) -> None:
        tell(draft, JournalMessage.SEARCHED, self.who, number=self.context(draft).party.clock)
        uncover(draft, self.who)


def fire_attempt(context: PartyContext, member: Member) -> Attempt:
    help_at_hand = skills.lighting_fire(
        context.rulings, lighter=context.has(ItemKind.LIGHTER), flammable=context.has(ItemKind.FLAMMABLE)
    )
    return derived.attempt(member.sheet, traits.SURVIVAL, context.house).with_modifiers(*help_at_hand)


@step("Kindle")
class RollToLightFire(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        attempt = fire_attempt(context, member_of(draft.state, self.who))
        if not context.has(ItemKind.LIGHTER) and (flammable := next(context.carried(ItemKind.FLAMMABLE), None)):
            use_up(draft, flammable, 1)
        yield Check(who=self.who, attempt=attempt, then=FireResult(who=self.who), deed=JournalMessage.KINDLES.key)


@step("Kindled")
class FireResult(AfterRoll):
    def run(self, draft: Draft) -> Iterator[Step]:
        context = party_of(draft.state, self.who)
        draft.put(replace(context.party, fire=self.roll.successes() > 0))
        yield PassHours(who=self.who, hours=context.rulings.fire_hours)


@step("Cooked")
class FinishCooking(PartyStep):
    def run(self, draft: Draft) -> None:
        context = self.context(draft)
        for thing in context.raw_supplies:
            update_item(draft, thing, replace(thing.item, treated=True))
        tell(draft, JournalMessage.COOKED, self.who, number=context.party.clock)


def needs_treating(patient: Member) -> bool:
    return bool(patient.sheet.wounds) or not patient.sheet.is_fit


def has_treated(context: PartyContext, healer: Member, patient: Member) -> bool:
    """There is one try at each set of wounds, and any number at bringing round someone who has none."""
    wounds = patient.sheet.wounds
    return bool(wounds) and healer.id in patient.explorer.hurt.now(wounds, context.party.clock).treated_by


def healing_attempt(context: PartyContext, healer: Member, patient: Member) -> Attempt:
    modifiers = skills.treating(patient.sheet, context.rulings, medkit=context.has(ItemKind.MEDKIT))
    return derived.attempt(healer.sheet, traits.HEALING, context.house).with_modifiers(*modifiers)


@step("Treat")
class RollToHeal(PartyStep):
    patient: Id

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.patient)

    def run(self, draft: Draft) -> Iterator[Step]:
        context, patient = self.context(draft), member_of(draft.state, self.patient)
        hurt = patient.explorer.hurt.now(patient.sheet.wounds, context.party.clock)
        draft.put(replace(patient.explorer, hurt=replace(hurt, treated_by=(*hurt.treated_by, self.who))))
        yield Check(
            who=self.who,
            attempt=healing_attempt(context, member_of(draft.state, self.who), patient),
            then=HealingResult(who=self.patient),
            enough=2 if patient.sheet.wounds > 1 else 1,
            deed=JournalMessage.TREATS.key,
            other=self.patient,
        )
        yield PassHours(who=self.who, hours=context.rulings.healing_hours)


@step("Treated")
class HealingResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        before = member_of(draft.state, self.who).sheet
        after = skills.treated(before, self.roll.successes())
        put_sheet(draft, self.who, after)
        if after.wounds < before.wounds:
            tell(draft, JournalMessage.HEALED, self.who, number=before.wounds - after.wounds)
        if after.is_fit and not before.is_fit:
            tell(draft, JournalMessage.COMES_ROUND, self.who)


def lock_attempt(context: PartyContext, member: Member) -> Attempt:
    modifiers = skills.picking(context.rulings, pick=context.has(ItemKind.PICK))
    return derived.attempt(member.sheet, traits.LOCKPICKING, context.house).with_modifiers(*modifiers)


def unlock(draft: Draft, lock: str) -> None:
    if locked := draft.state.find(Passage, lock) or draft.state.find(LooseItem, lock):
        draft.put(replace(locked, locked=False))


@step("Picked")
class LockResult(AfterRoll):
    lock: Id

    def run(self, draft: Draft) -> None:
        if self.roll.successes():
            unlock(draft, self.lock)


@step("Take")
class Take(PartyStep):
    thing: Id

    def run(self, draft: Draft) -> None:
        thing = next((thing for thing in self.context(draft).within_reach if thing.id == self.thing), None)
        if thing and has_room(member_of(draft.state, self.who).sheet, thing.item):
            use_up(draft, thing, thing.item.count)
            put_in_pack(draft, self.who, replace(thing.item, id=thing.id if thing.item.is_supply else ""))
            tell(draft, JournalMessage.TAKES, self.who, term=thing.item.name)


@step("Studied")
class StudyResult(AfterRoll):
    subject: str

    def run(self, draft: Draft) -> None:
        explorer = draft.state.get(Explorer, self.who)
        studied = dict(explorer.studied) | {self.subject: min(2, self.roll.successes())}
        draft.put(replace(explorer, studied=tuple(studied.items())))


def crossing_attempt(context: PartyContext, member: Member, anomaly: str, way: Crossing) -> Attempt:
    modifiers = way.modifiers(context.study_of(anomaly), context.rulings)
    return derived.attempt(member.sheet, way.trait, context.house).with_modifiers(*modifiers)


@step("Crossed")
class CrossingResult(AfterRoll):
    anomaly: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        explorer = draft.state.get(Explorer, self.who)
        if self.roll.successes():
            draft.put(replace(explorer, crossed=(*explorer.crossed, self.anomaly)))
        else:
            yield from scorched(party_of(draft.state, self.who), self.who)
