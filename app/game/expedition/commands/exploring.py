"""Getting about: travel, searching, locks, anomalies, enemies in sight, and company."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.steps import Step
from app.game.characters.editing import own_character
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition import tasks
from app.game.expedition.belongings import Belonging
from app.game.expedition.clock import PassHours
from app.game.expedition.commands.base import ExplorerCommand, check_clock, one_of, when_undisturbed
from app.game.expedition.context import PartyContext
from app.game.expedition.joining import MergeParties, PutOffJoining, neighbour, split_off
from app.game.expedition.messages import ExpeditionRefusal, JournalMessage
from app.game.expedition.parties import Explorer, Following, Member
from app.game.expedition.rolls import tell_roll
from app.game.expedition.sneaking import DistractionResult, Sneak
from app.game.expedition.strip.opening import OpenStripFight
from app.game.expedition.travel import SetOut
from app.game.expedition.world import Passage
from app.rules import derived, traits
from app.rules.dice import TARGET
from app.rules.odds import chance_of_reaching
from app.rules.survival.body import Effort
from app.rules.survival.skills import Crossing
from app.rules.words import Refusal


def _quietly(task: Step) -> Step:
    return Sneak(who=task.who, sneakers=(task.who,), then=task)


class FollowExplorer(Command):
    for_players = True
    while_paused = True
    undoable = False
    type: Literal["follow_explorer"] = "follow_explorer"
    explorer: Reference

    def run(self, draft: Draft) -> None:
        explorer = draft.state.get(Explorer, own_character(draft, self.explorer).id)
        draft.put(Following(id=draft.seat.id, explorer=explorer.id))


class Travel(ExplorerCommand):
    """With the whole party. Past enemies it takes Stealth, but going back does not."""

    type: Literal["travel"] = "travel"
    passage: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        passage = one_of(context.exits, self.passage)
        check_clock(draft, context)
        if sleeper := next((one for one in context.living if one.explorer.collapsed), None):
            draft.forbid(ExpeditionRefusal.SLEEPER, name=sleeper.character.name)
        if passage.locked:
            draft.forbid(ExpeditionRefusal.WAY_LOCKED)
        known = tuple(anomaly.id for anomaly in context.barring(passage) if context.has_spotted(anomaly.id))
        if known:
            draft.forbid(ExpeditionRefusal.ANOMALY_BARS)
        sneakers = tuple(one.id for one in context.sneakers(passage))
        return Sneak(who=member.id, sneakers=sneakers, then=SetOut(who=member.id, passage=passage.id, spared=known))


class SearchArea(ExplorerCommand):
    type: Literal["search_area"] = "search_area"

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        found = tasks.FinishSearch(who=member.id)
        return when_undisturbed(
            draft, context, PassHours(who=member.id, hours=context.rulings.search_hours, then=found)
        )


class PickLock(ExplorerCommand):
    type: Literal["pick_lock"] = "pick_lock"
    lock: Reference = Field(description="A passage or a thing.")
    until_open: bool = False

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step | None:
        lockable: list[Passage | Belonging] = [*context.exits, *context.within_reach]
        if not one_of(lockable, self.lock).locked:
            raise Refusal(ExpeditionRefusal.NOT_LOCKED)
        attempt = tasks.lock_attempt(context, member)
        if not self.until_open:
            then = tasks.LockResult(who=member.id, lock=self.lock)
            return _quietly(Check(who=member.id, attempt=attempt, then=then, deed=JournalMessage.PICKS.key))
        if context.threats:
            raise Refusal(ExpeditionRefusal.ENEMIES_NEAR)
        if not chance_of_reaching(attempt, TARGET, draft.dice.rules):
            raise Refusal(ExpeditionRefusal.BEYOND_SKILL)
        tries = 1
        while not (roll := attempt.roll(draft.dice)).successes():
            tries += 1
        tell_roll(draft, JournalMessage.PICKS_ON, roll, member.id, number=tries)
        return tasks.LockResult(who=member.id, lock=self.lock, roll=roll)


def _study(draft: Draft, context: PartyContext, member: Member, skill: str, subject: str) -> Check:
    if member.explorer.study_of(subject) is not None:
        draft.forbid(ExpeditionRefusal.TRIED)
    attempt = derived.attempt(member.sheet, skill, context.house)
    return Check(who=member.id, attempt=attempt, then=tasks.StudyResult(who=member.id, subject=subject), enough=2)


class IdentifyMutant(ExplorerCommand):
    """In a fight too, where it is not an action."""

    in_a_fight = True
    type: Literal["identify_mutant"] = "identify_mutant"
    foe: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        foe = one_of((enemy.foe for enemy in context.seen), self.foe)
        check = _study(draft, context, member, traits.MUTANT_LORE, foe.species)
        return replace(check, deed=JournalMessage.IDENTIFIES.key, other=foe.id, witnesses=context.seats)


class StudyAnomaly(ExplorerCommand):
    type: Literal["study_anomaly"] = "study_anomaly"
    anomaly: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        anomaly = one_of(context.known_anomalies, self.anomaly)
        check = _study(draft, context, member, traits.ANOMALY_LORE, anomaly.id)
        return replace(check, deed=JournalMessage.STUDIES.key, term=anomaly.name)


class CrossAnomaly(ExplorerCommand):
    type: Literal["cross_anomaly"] = "cross_anomaly"
    anomaly: Reference
    by: Crossing

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        anomaly = one_of(context.known_anomalies, self.anomaly)
        if anomaly.id in member.explorer.crossed:
            raise Refusal(ExpeditionRefusal.ACROSS)
        attempt = tasks.crossing_attempt(context, member, anomaly.id, self.by)
        then = tasks.CrossingResult(who=member.id, anomaly=anomaly.id)
        return _quietly(
            Check(who=member.id, attempt=attempt, then=then, deed=JournalMessage.CROSSES.key, term=anomaly.name)
        )


class Distract(ExplorerCommand):
    type: Literal["distract"] = "distract"

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        if not context.threats:
            raise Refusal(ExpeditionRefusal.NO_ENEMIES)
        attempt = derived.attempt(member.sheet, traits.AGILITY, context.house, opposed=True)
        attempt = attempt.with_modifiers(context.party.distraction.on_next_attempt(context.rulings))
        then = DistractionResult(who=member.id)
        return Check(who=member.id, attempt=attempt, then=then, target=None, deed=JournalMessage.DISTRACTS.key)


class OpenFight(ExplorerCommand):
    """Or joins the one that another party is fighting here."""

    type: Literal["open_fight"] = "open_fight"
    creep_up_on: Reference | None = None
    metres: Annotated[int, Field(ge=0, le=200)] = Field(0, description="How near to creep.")

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        if not context.threats and not context.fight_here:
            raise Refusal(ExpeditionRefusal.NO_ENEMIES)
        if not self.creep_up_on:
            return OpenStripFight(who=member.id, enemies_first=not context.rulings.players_first)
        foe = one_of((enemy.foe for enemy in context.threats), self.creep_up_on)
        if self.metres > context.rulings.opening_distance:
            raise Refusal(ExpeditionRefusal.CREEPS_TOO_FAR, limit=context.rulings.opening_distance)
        return _quietly(OpenStripFight(who=member.id, enemies_first=False, crept_up_on=foe.id, crept_to=self.metres))


class JoinParty(ExplorerCommand):
    """The earlier party rests until the clocks agree. One that can't act does so as soon as it is found."""

    type: Literal["join_party"] = "join_party"
    party: Reference

    def is_within_power(self, member: Member) -> bool:
        return member.is_alive

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        other = neighbour(draft.state, member.id, self.party)
        if other is None:
            raise Refusal(Reason.NOT_FOUND)
        if other.fight:
            return OpenStripFight(who=member.id, enemies_first=False)
        if other.is_busy:
            raise Refusal(ExpeditionRefusal.THEY_ARE_BUSY)
        if not other.living:
            draft.forbid(ExpeditionRefusal.THEY_ARE_DEAD)
        draft.put(replace(context.party, joining=other.party.id))
        wait = PassHours(who=member.id, hours=0, effort=Effort.RESTING, if_stopped=PutOffJoining(who=member.id))
        if (behind := context.party.clock - other.party.clock) > 0 and other.living:
            if other.can_act:
                raise Refusal(ExpeditionRefusal.THEY_ARE_EARLIER)
            helpless = other.living[0].id
            found = MergeParties(who=helpless, party=context.party.id)
            return replace(wait, who=helpless, hours=behind, then=found)
        merge = MergeParties(who=member.id, party=self.party)
        if (hours := other.party.clock - context.party.clock) > 0:
            return when_undisturbed(draft, context, replace(wait, hours=hours, then=merge))
        return merge


class LeaveParty(ExplorerCommand):
    type: Literal["leave_party"] = "leave_party"

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        if len(context.members) == 1:
            raise Refusal(ExpeditionRefusal.ALONE, name=member.character.name)
        tell(draft, JournalMessage.PARTS, member.id)
        split_off(draft, context.party, [member.explorer])
