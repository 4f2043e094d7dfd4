"""What comes of an explorer's task, once its roll stands or its hours have passed."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import Sequel, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.arrival import uncover
from app.game.expedition.clock import Hours
from app.game.expedition.context import Band, band_of
from app.game.expedition.messages import Journal
from app.game.expedition.parties import Explorer, Member, member_of
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.travel import scorched
from app.game.expedition.world import Kind, Passage, Thing
from app.rules import derived, traits
from app.rules.armoury import ARMOURY, given
from app.rules.dice import Attempt
from app.rules.sheet import named
from app.rules.survival import skills
from app.rules.survival.skills import Crossing


@step("Searched")
class Searched(PartyStep):
    def run(self, draft: Draft) -> None:
        tell(draft, Journal.SEARCHED, self.who, number=self.band(draft).party.clock)
        uncover(draft, self.who)


def fire_attempt(band: Band, member: Member) -> Attempt:
    help_at_hand = skills.lighting_fire(
        band.rulings, lighter=band.has(Kind.LIGHTER), flammable=band.has(Kind.FLAMMABLE)
    )
    return derived.attempt(member.sheet, traits.SURVIVAL, band.house).with_modifiers(*help_at_hand)


def use_up(draft: Draft, thing: Thing, amount: int) -> None:
    if amount < thing.amount:
        draft.put(replace(thing, amount=thing.amount - amount))
    else:
        draft.remove(thing)


@step("Kindle")
class Kindle(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        attempt = fire_attempt(band, member_of(draft.state, self.who))
        if not band.has(Kind.LIGHTER) and (flammable := next(band.carried(Kind.FLAMMABLE), None)):
            use_up(draft, flammable, 1)
        yield Check(who=self.who, attempt=attempt, then=Kindled(who=self.who), deed=Journal.KINDLES.key)


@step("Kindled")
class Kindled(Sequel):
    def run(self, draft: Draft) -> Iterator[Step]:
        band = band_of(draft.state, self.who)
        draft.put(replace(band.party, fire=self.roll.successes() > 0))
        yield Hours(who=self.who, hours=band.rulings.fire_hours)


@step("Cooked")
class Cooked(PartyStep):
    def run(self, draft: Draft) -> None:
        band = self.band(draft)
        draft.put(*(replace(thing, treated=True) for thing in band.raw_supplies))
        tell(draft, Journal.COOKED, self.who, number=band.party.clock)


def healing_attempt(band: Band, healer: Member, patient: Member) -> Attempt:
    modifiers = skills.treating(patient.sheet, band.rulings, medkit=band.has(Kind.MEDKIT))
    return derived.attempt(healer.sheet, traits.HEALING, band.house).with_modifiers(*modifiers)


@step("Treat")
class Treat(PartyStep):
    patient: Id

    @property
    def cast(self) -> tuple[str, ...]:
        return (self.who, self.patient)

    def run(self, draft: Draft) -> Iterator[Step]:
        band, patient = self.band(draft), member_of(draft.state, self.patient)
        hurt = patient.explorer.hurt.now(patient.sheet.wounds, band.party.clock)
        draft.put(replace(patient.explorer, hurt=replace(hurt, treated_by=(*hurt.treated_by, self.who))))
        yield Check(
            who=self.who,
            attempt=healing_attempt(band, member_of(draft.state, self.who), patient),
            then=Treated(who=self.patient),
            enough=min(2, patient.sheet.wounds),
            deed=Journal.TREATS.key,
            other=self.patient,
        )
        yield Hours(who=self.who, hours=band.rulings.healing_hours)


@step("Treated")
class Treated(Sequel):
    def run(self, draft: Draft) -> None:
        before = member_of(draft.state, self.who).sheet
        after = skills.treated(before, self.roll.successes())
        put_sheet(draft, self.who, after)
        if after.wounds < before.wounds:
            tell(draft, Journal.HEALED, self.who, number=before.wounds - after.wounds)


def lock_attempt(band: Band, member: Member) -> Attempt:
    modifiers = skills.picking(band.rulings, pick=band.has(Kind.PICK))
    return derived.attempt(member.sheet, traits.LOCKPICKING, band.house).with_modifiers(*modifiers)


def unlock(draft: Draft, lock: str) -> None:
    if locked := draft.state.find(Passage, lock) or draft.state.find(Thing, lock):
        draft.put(replace(locked, locked=False))


@step("Picked")
class Picked(Sequel):
    lock: Id

    def run(self, draft: Draft) -> None:
        if self.roll.successes():
            unlock(draft, self.lock)


@step("Take")
class Take(PartyStep):
    thing: Id

    def run(self, draft: Draft) -> None:
        thing = next((thing for thing in self.band(draft).within_reach if thing.id == self.thing), None)
        if thing:
            hand_to(draft, thing, self.who)
            tell(draft, Journal.TAKES, self.who, term=thing.name)


def hand_to(draft: Draft, thing: Thing, character_id: str) -> None:
    """Gear goes onto the sheet, where fights can use it."""
    if thing.kind is Kind.GEAR and (item := named(ARMOURY, thing.name)):
        draft.remove(draft.state.find(Thing, thing.id))
        put_sheet(
            draft, character_id, given(member_of(draft.state, character_id).sheet, replace(item, count=thing.amount))
        )
    else:
        draft.put(replace(thing, holder=character_id, hidden=False, locked=False))


@step("Studied")
class Studied(Sequel):
    subject: str

    def run(self, draft: Draft) -> None:
        explorer = draft.state.get(Explorer, self.who)
        studied = dict(explorer.studied) | {self.subject: min(2, self.roll.successes())}
        draft.put(replace(explorer, studied=tuple(studied.items())))


def crossing_attempt(band: Band, member: Member, anomaly: str, way: Crossing) -> Attempt:
    modifiers = way.modifiers(band.study_of(anomaly), band.rulings)
    return derived.attempt(member.sheet, way.trait, band.house).with_modifiers(*modifiers)


@step("Crossed")
class Crossed(Sequel):
    anomaly: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        explorer = draft.state.get(Explorer, self.who)
        if self.roll.successes():
            draft.put(replace(explorer, crossed=(*explorer.crossed, self.anomaly)))
        else:
            yield from scorched(band_of(draft.state, self.who), self.who)
