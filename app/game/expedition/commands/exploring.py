"""Getting about: travel, searching, locks, anomalies, enemies in sight, and company."""

from dataclasses import replace
from typing import Literal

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
from app.game.expedition.clock import Hours
from app.game.expedition.commands.base import Deed, at_leisure, check_clock, one_of
from app.game.expedition.context import Band
from app.game.expedition.joining import Merge, neighbour, split_off
from app.game.expedition.messages import Cannot, Journal
from app.game.expedition.parties import Explorer, Following, Member
from app.game.expedition.rolls import tell_roll
from app.game.expedition.sneaking import Distracted, Sneak
from app.game.expedition.strip.turns import Engage
from app.game.expedition.travel import SetOut
from app.game.expedition.world import Passage, Thing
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


class Travel(Deed):
    """With the whole party. Past enemies it takes Stealth, but going back does not."""

    type: Literal["travel"] = "travel"
    passage: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        passage = one_of(band.exits, self.passage)
        check_clock(draft, band)
        if sleeper := next((one for one in band.living if one.explorer.collapsed), None):
            draft.forbid(Cannot.SLEEPER, name=sleeper.character.name)
        if passage.locked:
            draft.forbid(Cannot.WAY_LOCKED)
        known = tuple(anomaly.id for anomaly in band.barring(passage) if band.has_spotted(anomaly.id))
        if known:
            draft.forbid(Cannot.ANOMALY_BARS)
        sneakers = () if passage.id == band.way_back else tuple(one.id for one in band.fit)
        return Sneak(who=member.id, sneakers=sneakers, then=SetOut(who=member.id, passage=passage.id, spared=known))


class SearchArea(Deed):
    type: Literal["search_area"] = "search_area"

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        found = tasks.Searched(who=member.id)
        return at_leisure(draft, band, Hours(who=member.id, hours=band.rulings.search_hours, then=found))


class TakeThing(Deed):
    type: Literal["take_thing"] = "take_thing"
    thing: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        if one_of(band.within_reach, self.thing).locked:
            draft.forbid(Cannot.WAY_LOCKED)
        return _quietly(tasks.Take(who=member.id, thing=self.thing))


class PickLock(Deed):
    type: Literal["pick_lock"] = "pick_lock"
    lock: Reference = Field(description="A passage or a thing.")
    until_open: bool = False

    def begin(self, draft: Draft, band: Band, member: Member) -> Step | None:
        lockable: list[Passage | Thing] = [*band.exits, *band.within_reach]
        if not one_of(lockable, self.lock).locked:
            raise Refusal(Cannot.NOT_LOCKED)
        attempt = tasks.lock_attempt(band, member)
        if not self.until_open:
            then = tasks.Picked(who=member.id, lock=self.lock)
            return _quietly(Check(who=member.id, attempt=attempt, then=then, deed=Journal.PICKS.key))
        if band.threats:
            raise Refusal(Cannot.ENEMIES_NEAR)
        if not chance_of_reaching(attempt, TARGET):
            raise Refusal(Cannot.BEYOND_SKILL)
        tries = 1
        while not (roll := attempt.roll(draft.dice)).successes():
            tries += 1
        tell_roll(draft, Journal.PICKS_ON, roll, member.id, number=tries)
        return tasks.Picked(who=member.id, lock=self.lock, roll=roll)


def _study(draft: Draft, band: Band, member: Member, skill: str, subject: str) -> Check:
    if member.explorer.study_of(subject) is not None:
        draft.forbid(Cannot.TRIED)
    attempt = derived.attempt(member.sheet, skill, band.house)
    return Check(who=member.id, attempt=attempt, then=tasks.Studied(who=member.id, subject=subject), enough=2)


class IdentifyMutant(Deed):
    type: Literal["identify_mutant"] = "identify_mutant"
    foe: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        foe = one_of((enemy.foe for enemy in band.seen), self.foe)
        check = _study(draft, band, member, traits.MUTANT_LORE, foe.species)
        return replace(check, deed=Journal.IDENTIFIES.key, other=foe.id)


class StudyAnomaly(Deed):
    type: Literal["study_anomaly"] = "study_anomaly"
    anomaly: Reference

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        anomaly = one_of(band.known_anomalies, self.anomaly)
        check = _study(draft, band, member, traits.ANOMALY_LORE, anomaly.id)
        return replace(check, deed=Journal.STUDIES.key, term=anomaly.name)


class CrossAnomaly(Deed):
    type: Literal["cross_anomaly"] = "cross_anomaly"
    anomaly: Reference
    by: Crossing

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        anomaly = one_of(band.known_anomalies, self.anomaly)
        if anomaly.id in member.explorer.crossed:
            raise Refusal(Cannot.ACROSS)
        attempt = tasks.crossing_attempt(band, member, anomaly.id, self.by)
        then = tasks.Crossed(who=member.id, anomaly=anomaly.id)
        return _quietly(Check(who=member.id, attempt=attempt, then=then, deed=Journal.CROSSES.key, term=anomaly.name))


class Distract(Deed):
    type: Literal["distract"] = "distract"

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        if not band.threats:
            raise Refusal(Cannot.NO_ENEMIES)
        attempt = derived.attempt(member.sheet, traits.AGILITY, band.house, opposed=True)
        attempt = attempt.with_modifiers(band.party.distraction.on_next_attempt(band.rulings))
        then = Distracted(who=member.id)
        return Check(who=member.id, attempt=attempt, then=then, target=None, deed=Journal.DISTRACTS.key)


class OpenFight(Deed):
    type: Literal["open_fight"] = "open_fight"
    creep_up_on: Reference | None = None

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        if not band.threats:
            raise Refusal(Cannot.NO_ENEMIES)
        if not self.creep_up_on:
            return Engage(who=member.id, enemies_first=not band.rulings.players_first)
        foe = one_of((enemy.foe for enemy in band.threats), self.creep_up_on)
        return _quietly(Engage(who=member.id, enemies_first=False, crept_up_on=foe.id))


class JoinParty(Deed):
    """The earlier party rests until the clocks agree. One that can't act does so as soon as it is found."""

    type: Literal["join_party"] = "join_party"
    party: Reference

    def is_within_power(self, member: Member) -> bool:
        return member.is_alive

    def begin(self, draft: Draft, band: Band, member: Member) -> Step:
        other = neighbour(draft.state, member.id, self.party)
        if other is None:
            raise Refusal(Reason.NOT_FOUND)
        if other.is_busy:
            raise Refusal(Cannot.THEY_ARE_BUSY)
        if (behind := band.party.clock - other.party.clock) > 0 and other.living:
            if other.can_act:
                raise Refusal(Cannot.THEY_ARE_EARLIER)
            helpless = other.living[0].id
            found = Merge(who=helpless, party=band.party.id)
            return Hours(who=helpless, hours=behind, effort=Effort.RESTING, then=found)
        merge = Merge(who=member.id, party=self.party)
        if (hours := other.party.clock - band.party.clock) > 0:
            return at_leisure(draft, band, Hours(who=member.id, hours=hours, effort=Effort.RESTING, then=merge))
        return merge


class LeaveParty(Deed):
    type: Literal["leave_party"] = "leave_party"

    def begin(self, draft: Draft, band: Band, member: Member) -> None:
        if len(band.members) == 1:
            raise Refusal(Cannot.ALONE, name=member.character.name)
        tell(draft, Journal.PARTS, member.id)
        split_off(draft, band.party, [member.explorer])
