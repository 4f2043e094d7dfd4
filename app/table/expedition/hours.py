"""Time, one hour at a time: meters, thresholds, poison, disease, expiries, and then the night die."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules import derived, traits
from app.rules.sheet import Posture
from app.rules.survival import body as bodies
from app.rules.survival.body import CAUSES, END, FORCED_SLEEP, Effort, Illness, Meter
from app.rules.survival.skills import Waking, against, mended, night_die
from app.table.characters import house_of, sheet_of
from app.table.draft import Draft
from app.table.entities import Id
from app.table.expedition.band import band_of
from app.table.expedition.keeping import (
    WORSENINGS,
    PartyStep,
    face_death,
    put_body,
    roll_in_secret,
    tell_roll,
)
from app.table.expedition.parties import Explorer, Member, member_of
from app.table.expedition.skirmishes import Engage
from app.table.expedition.words import Journal
from app.table.expedition.world import Area, Foe, Lurking, things_of
from app.table.referee.checks import Check
from app.table.referee.steps import Sequel, Step, Stored, step
from app.table.referee.telling import tell


@step
class Hours(PartyStep):
    """A task goes on to its end. Rest and sleep stop at the first event, and then `then` is not reached."""

    hours: int
    effort: Effort = Effort.AWAKE
    terrain: Id | None = None
    """The area whose radiation counts, if not the party's own."""
    then: Stored[Step] | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        if not self.hours:
            yield from [self.then] if self.then else []
            return
        band = self.band(draft)
        draft.put(replace(band.party, clock=band.party.clock + 1))
        terrain = draft.state.find(Area, self.terrain) or band.area
        asleep = tuple(one.id for one in band.living if self.effort is Effort.ASLEEP or one.explorer.collapsed)
        events = [self._wear_on(draft, member, terrain, band.party.clock) for member in band.living]
        due: list[Step] = [
            Resistance(who=member.id, illness=illness)
            for member in self.band(draft).living
            for illness in Illness
            if (ailment := member.explorer.body.ailment(illness)) and not ailment.due_in
        ]
        for member in self.band(draft).living:
            if (
                member.sheet.wounds
                and (band.party.clock + 1 - member.explorer.hurt.since) % band.rulings.mending_hours == 0
            ):
                due.append(Mending(who=member.id))
        yield from due
        yield HourEnds(who=self.who, passing=self, eventful=any(events) or bool(due), asleep=asleep)

    def _wear_on(self, draft: Draft, member: Member, terrain: Area, clock: int) -> bool:
        explorer, rulings = member.explorer, self.band(draft).rulings
        effort = Effort.ASLEEP if explorer.collapsed else self.effort
        hurt = explorer.hurt.now(member.sheet.wounds, clock)
        draft.put(replace(explorer, collapsed=max(0, explorer.collapsed - 1), hurt=hurt))
        dose = terrain.radiation + sum(thing.taint.glow for thing in things_of(draft.state, member.id))
        body = explorer.body.after_hour(effort, dose, rulings)
        is_worse = put_body(draft, member.id, body)
        if is_fatal := body.fatal_meter(rulings) is not None:
            face_death(draft, member.id)
        if collapses := effort is not Effort.ASLEEP and body.stage(Meter.SLEEPINESS, rulings) == END:
            roll = FORCED_SLEEP.roll(draft.dice)
            draft.put(replace(draft.state.get(Explorer, member.id), collapsed=roll.total))
            tell_roll(draft, Journal.COLLAPSES, roll, member.id)
        return is_worse or is_fatal or collapses


@step
class HourEnds(PartyStep):
    passing: Hours
    eventful: bool
    asleep: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        for member in self.band(draft).living:
            put_body(draft, member.id, member.explorer.body.after_expiries())
        if attack := self._night_attack(draft):
            yield attack
            return
        passing = replace(self.passing, hours=self.passing.hours - 1)
        is_idle = passing.effort is not Effort.AWAKE
        stops = is_idle and self.eventful and passing.hours > 0
        if is_idle and (stops or not passing.hours):
            band = self.band(draft)
            deed = Journal.WAKES if passing.effort is Effort.ASLEEP else Journal.RESTED
            for member in (member for member in band.members if member.is_able):
                tell(draft, deed, member.id, number=band.party.clock)
        if not stops:
            yield passing

    def _night_attack(self, draft: Draft) -> Step | None:
        nearest = self.band(draft).nearest_enemy() if self.asleep else None
        if nearest is None:
            return None
        enemy, hours = nearest
        roll = night_die(hours).roll(draft.dice)
        tell_roll(draft, Journal.NIGHT_DIE, roll, self.who, enemy.id, number=hours, secret=True)
        if roll.total < hours:
            return None
        attempt = derived.attempt(enemy.sheet, traits.STEALTH, house_of(draft.state), opposed=True)
        stealth = roll_in_secret(draft, enemy.id, attempt, traits.STEALTH).total
        return NightAttack(who=self.who, foe=enemy.id, stealth=stealth, asleep=self.asleep)


@step
class NightAttack(PartyStep):
    """Each of the party rolls Notice in turn. The best of them decides how the fight opens."""

    foe: Id
    stealth: int
    asleep: tuple[Id, ...]
    wakings: tuple[tuple[Id, Waking], ...] = ()

    @property
    def cast(self) -> tuple[str, ...]:
        return (self.who, self.foe)

    def run(self, draft: Draft) -> Iterator[Step]:
        band, wakings = self.band(draft), dict(self.wakings)
        if sleeper := next((member for member in band.fit if member.id not in wakings), None):
            attempt = derived.attempt(sleeper.sheet, traits.NOTICE, band.house, opposed=True)
            then = Stirred(who=sleeper.id, attack=self)
            yield Check(who=sleeper.id, attempt=attempt, then=then, target=None, deed=Journal.STIRS.key)
            return
        foe = draft.state.find(Foe, self.foe)
        if foe is None or not band.is_free(foe.id):
            return
        draft.put(replace(foe, area=band.party.area, lurking=Lurking.OPENLY))
        for member in (member for member in band.fit if member.id in self.asleep):
            draft.put(replace(member.explorer, collapsed=0))
            draft.put_sheet(member.id, replace(member.sheet, posture=Posture.PRONE))
        is_early = Waking.EARLY in wakings.values()
        caught = tuple(who for who, waking in self.wakings if waking is Waking.TOO_LATE and not is_early)
        yield Engage(who=self.who, enemies_first=not is_early, close=() if is_early else (foe.id,), unawares=caught)


@step
class Stirred(Sequel):
    attack: NightAttack

    def run(self, draft: Draft) -> Iterator[Step]:
        waking = Waking(min(Waking.EARLY, against(self.roll, sheet_of(draft.state, self.who), [self.attack.stealth])))
        deed = (Journal.CAUGHT_ASLEEP, Journal.WAKES_IN_TIME, Journal.WAKES_EARLY)[waking]
        tell(draft, deed, self.who, number=band_of(draft.state, self.who).party.clock)
        yield replace(self.attack, wakings=(*self.attack.wakings, (self.who, waking)))


@step
class Resistance(PartyStep):
    illness: Illness

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        tell(draft, Journal.RESISTS, self.who, term=CAUSES[self.illness], number=band.party.clock)
        attempt = bodies.resisting(sheet_of(draft.state, self.who), self.illness, band.house, band.rulings)
        enough = 1 + bodies.raises_to_cure(self.illness, band.rulings)
        yield Check(who=self.who, attempt=attempt, then=Resisted(who=self.who, illness=self.illness), enough=enough)


@step
class Resisted(Sequel):
    illness: Illness

    def run(self, draft: Draft) -> None:
        band, body = band_of(draft.state, self.who), member_of(draft.state, self.who).explorer.body
        before, successes = body.ailment(self.illness), self.roll.successes()
        if before is None:
            return
        changed = bodies.after_resisting(body, self.illness, successes, band.rulings)
        put_body(draft, self.who, changed)
        after, term, clock = changed.ailment(self.illness), CAUSES[self.illness], band.party.clock
        if after is None:
            tell(draft, Journal.CURED, self.who, term=term)
        elif not successes and bodies.failure_kills(body, self.illness, band.rulings):
            tell(draft, Journal.SPENT, self.who, term=term, number=clock)
            face_death(draft, self.who)
        elif after.level != before.level:
            deed = Journal.EASES if successes else WORSENINGS[after.level]
            tell(draft, deed, self.who, term=term, number=clock)


@step
class Mending(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        band, sheet = self.band(draft), sheet_of(draft.state, self.who)
        tell(draft, Journal.MENDS, self.who, number=band.party.clock)
        attempt = derived.attempt(sheet, traits.VIGOR, band.house)
        yield Check(who=self.who, attempt=attempt, then=Mended(who=self.who), enough=min(2, sheet.wounds))


@step
class Mended(Sequel):
    def run(self, draft: Draft) -> None:
        before = sheet_of(draft.state, self.who)
        draft.put_sheet(self.who, after := mended(before, self.roll))
        if change := after.wounds - before.wounds:
            tell(draft, Journal.FESTERS if change > 0 else Journal.HEALED, self.who, number=-change)
