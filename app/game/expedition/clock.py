"""Time, one hour at a time: meters, thresholds, poison, disease, expiries, and then the night die."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import Step, Stored, step
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.entities import fight_around
from app.game.combat.powers.durations import let_time_pass
from app.game.expedition.ailments import rolls_due
from app.game.expedition.belongings import hourly_dose
from app.game.expedition.messages import JournalMessage
from app.game.expedition.night import NightAttack
from app.game.expedition.parties import Explorer, Member
from app.game.expedition.rolls import roll_in_secret, tell_roll
from app.game.expedition.sheet_sync import PartyStep, face_death, put_body
from app.game.expedition.world import FloorArea, Foe
from app.rules import derived, traits
from app.rules.powers.parts import ROUNDS_IN_AN_HOUR
from app.rules.survival.body import END, FORCED_SLEEP, Effort, Meter
from app.rules.survival.skills import night_die


@step("Hours")
class PassHours(PartyStep):
    """A task goes on to its end. Rest and sleep stop at the first event, and then `then` is not reached."""

    hours: int
    effort: Effort = Effort.AWAKE
    terrain: Id | None = None
    """The area whose radiation counts, if not the party's own."""
    then: Stored[Step] | None = None
    if_stopped: Stored[Step] | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        if not self.hours:
            yield from [self.then] if self.then else []
            return
        context = self.context(draft)
        draft.put(replace(context.party, clock=context.party.clock + 1))
        terrain = draft.state.find(FloorArea, self.terrain) or context.area
        asleep = tuple(one.id for one in context.living if self.effort is Effort.ASLEEP or one.explorer.collapsed)
        events = [self._wear_on(draft, member, terrain, context.party.clock) for member in context.living]
        _let_powers_run(draft, [member.id for member in context.living])
        due = list(rolls_due(self.context(draft)))
        yield from due
        yield HourEnds(who=self.who, passing=self, eventful=any(events) or bool(due), asleep=asleep)

    def _wear_on(self, draft: Draft, member: Member, terrain: FloorArea, clock: int) -> bool:
        explorer, rulings = member.explorer, self.context(draft).rulings
        effort = Effort.ASLEEP if explorer.collapsed else self.effort
        hurt = explorer.hurt.now(member.sheet.wounds, clock)
        draft.put(replace(explorer, collapsed=max(0, explorer.collapsed - 1), hurt=hurt))
        dose = terrain.radiation + hourly_dose(member.sheet)
        body = explorer.body.after_hour(effort, dose, rulings)
        is_worse = put_body(draft, member.id, body)
        if is_fatal := body.fatal_meter(rulings) is not None:
            face_death(draft, member.id)
        if collapses := effort is not Effort.ASLEEP and body.stage(Meter.SLEEPINESS, rulings) == END:
            roll = FORCED_SLEEP.roll(draft.dice)
            draft.put(replace(draft.state.get(Explorer, member.id), collapsed=roll.total))
            tell_roll(draft, JournalMessage.COLLAPSES, roll, member.id)
        return is_worse or is_fatal or collapses


def _let_powers_run(draft: Draft, members: list[str]) -> None:
    """Enemies keep no clock of their own, so any party's hour is theirs too."""
    foes = sorted(foe.id for foe in draft.state.every(Foe) if not fight_around(draft.state, foe.id))
    casters = (who for who in foes if (sheet := sheet_of(draft.state, who)).powers or sheet.effects)
    for who in (*members, *casters):
        let_time_pass(draft, who, ROUNDS_IN_AN_HOUR)


@step("HourEnds")
class HourEnds(PartyStep):
    passing: PassHours
    eventful: bool
    asleep: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        for member in self.context(draft).living:
            put_body(draft, member.id, member.explorer.body.after_expiries())
        stopped = [self.passing.if_stopped] if self.passing.if_stopped else []
        if attack := self._night_attack(draft):
            yield from stopped
            yield attack
            return
        passing = replace(self.passing, hours=self.passing.hours - 1)
        is_idle = passing.effort is not Effort.AWAKE
        stops = is_idle and self.eventful and passing.hours > 0
        if is_idle and (stops or not passing.hours):
            context = self.context(draft)
            deed = JournalMessage.WAKES if passing.effort is Effort.ASLEEP else JournalMessage.RESTED
            for member in (member for member in context.members if member.is_able):
                tell(draft, deed, member.id, number=context.party.clock)
        yield from stopped if stops else [passing]

    def _night_attack(self, draft: Draft) -> Step | None:
        nearest = self.context(draft).nearest_enemy() if self.asleep else None
        if nearest is None:
            return None
        enemy, hours = nearest
        roll = night_die(hours).roll(draft.dice)
        tell_roll(draft, JournalMessage.NIGHT_DIE, roll, self.who, enemy.id, number=hours, secret=True)
        if roll.total < hours:
            return None
        attempt = derived.attempt(enemy.sheet, traits.STEALTH, house_of(draft.state), opposed=True)
        stealth = roll_in_secret(draft, enemy.id, attempt, traits.STEALTH).total
        return NightAttack(who=self.who, foe=enemy.id, stealth=stealth, asleep=self.asleep)
