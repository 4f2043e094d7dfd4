"""Leaving an area and arriving in one: anomalies on the way, the first look around, and ambushes."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules import derived, traits
from app.rules.dice import TARGET, successes
from app.rules.survival.skills import Distraction, Insight, anomaly_damage, total_against
from app.rules.words import Wording
from app.table.draft import Draft
from app.table.entities import Id
from app.table.expedition.band import Band, band_of
from app.table.expedition.hours import Hours
from app.table.expedition.keeping import PartyStep, keep_watch, put_body, roll_in_secret, split_off
from app.table.expedition.parties import Explorer, Member, member_of
from app.table.expedition.skirmishes import Engage, Staunch
from app.table.expedition.words import Decision, Journal
from app.table.expedition.world import Anomaly, Floor, Lurking, Passage, anomalies_of, floor_of, things_of
from app.table.referee.checks import Check
from app.table.referee.harm import Harm
from app.table.referee.steps import Prompt, Question, Sequel, Step, Stored, step
from app.table.referee.telling import report, tell
from app.table.state import State


@step
class SetOut(PartyStep):
    passage: Id
    spared: tuple[Id, ...] = ()
    """Unseen anomalies that the GM lets the party pass."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        passage = next((way for way in band.exits if way.id == self.passage), None)
        if passage is None:
            return
        if anomaly := next((one for one in band.barring(passage) if one.id not in self.spared), None):
            yield Blunder(who=self.who, anomaly=anomaly.id, name=anomaly.name, going=self)
        else:
            yield journey(band, self.who, passage)


def journey(band: Band, who: str, passage: Passage) -> Step:
    arrival = Walk(who=who, passage=passage.id)
    return Hours(who=who, hours=band.rulings.travel_hours, terrain=passage.beyond(band.party.area), then=arrival)


@step
class Blunder(Prompt):
    anomaly: Id
    name: str
    going: SetOut

    def question(self, state: State) -> Question:
        told = report(state, Journal.ABOUT_TO_BLUNDER, self.who, term=self.name)
        return Question(told, (Decision.STRIKE, Decision.LET_PASS), for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if choice is Decision.LET_PASS or draft.state.find(Anomaly, self.anomaly) is None:
            yield replace(self.going, spared=(*self.going.spared, self.anomaly))
            return
        band = band_of(draft.state, self.who)
        draft.put(*(member.explorer.spotting(self.anomaly) for member in band.members))
        tell(draft, Journal.BLUNDERS, self.who, term=self.name)
        yield from scorched(band, self.who)


def scorched(band: Band, who: str) -> Iterator[Step]:
    yield Harm(who=who, damage=anomaly_damage(band.rulings))
    yield Staunch(who=who)


@step
class Walk(PartyStep):
    passage: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        passage = next((way for way in band.exits if way.id == self.passage), None)
        if passage is None or not band.living:
            return
        if dead := [member.explorer for member in band.members if not member.is_alive]:
            split_off(draft, band.party, dead)
        destination = passage.beyond(band.party.area)
        left = floor_of(draft.state, band.party.area)
        for member in band.living:
            draft.put(replace(member.explorer, walked=tuple(dict.fromkeys((*member.explorer.walked, passage.id)))))
            if floor_of(draft.state, destination).number > left.number and left.id not in member.explorer.completed:
                complete_floor(draft, member.id, left)
        yield Arrive(who=band.living[0].id, area=destination, by=passage.id)


def complete_floor(draft: Draft, character_id: str, floor: Floor) -> None:
    explorer, character = member_of(draft.state, character_id)
    bennies = derived.starting_bennies(character.sheet, band_of(draft.state, character_id).house)
    draft.put(replace(explorer, completed=tuple(dict.fromkeys((*explorer.completed, floor.id)))))
    draft.put_sheet(character_id, replace(character.sheet, bennies=bennies))
    tell(draft, Journal.FLOOR_DONE, character_id, number=floor.number)


@step
class Arrive(PartyStep):
    area: Id
    by: Id | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        party = self.band(draft).party
        draft.put(replace(party, area=self.area, came_by=self.by, fire=False, distraction=Distraction()))
        keep_watch(draft)
        band = self.band(draft)
        deed = Journal.ARRIVE if len(band.members) > 1 else Journal.ARRIVES
        tell(draft, deed, self.who, term=band.area.name, number=party.clock)
        for member in band.living:
            draft.put(replace(member.explorer, crossed=()))
            put_body(draft, member.id, member.explorer.body.catching_breath(band.rulings))
        newcomers = tuple(member.id for member in band.fit if member.explorer.notice_in(self.area) is None)
        yield from (FirstLook(who=newcomer) for newcomer in newcomers)
        yield Reveal(who=self.who, newcomers=newcomers)


@step
class FirstLook(PartyStep):
    """The same roll and the same offer of a reroll, whatever the area holds."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        attempt = derived.attempt(member_of(draft.state, self.who).sheet, traits.NOTICE, band.house)
        then = Looked(who=self.who)
        yield Check(who=self.who, attempt=attempt, then=then, enough=int(Insight.HIDDEN_THINGS), deed=Journal.LOOKS.key)


@step
class Looked(Sequel):
    def run(self, draft: Draft) -> None:
        explorer, area = draft.state.get(Explorer, self.who), band_of(draft.state, self.who).party.area
        total = min(1, self.roll.total) if self.roll.snake_eyes else self.roll.total
        draft.put(replace(explorer, noticed=(*explorer.noticed, (area, total))))


@step
class Reveal(PartyStep):
    newcomers: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        for member in self.band(draft).members:
            if member.id in self.newcomers:
                self._show(draft, member_of(draft.state, member.id))
        self._look_for_ambush(draft)
        if strikers := [one.id for one in self.band(draft).lurkers if one.foe.lurking is Lurking.STRIKES]:
            yield Ambush(who=self.who, foes=tuple(strikers))

    def _show(self, draft: Draft, member: Member) -> None:
        band = self.band(draft)
        area = band.party.area
        insight = successes(member.explorer.notice_in(area) or 0, TARGET)
        if insight >= Insight.ANOMALIES:
            for anomaly in anomalies_of(draft.state, area):
                if not band.has_spotted(anomaly.id):
                    tell(draft, Journal.SEES_ANOMALY, member.id, term=anomaly.name)
                draft.put(*(one.explorer.spotting(anomaly.id) for one in self.band(draft).members))
        hides = any(thing.hidden for thing in things_of(draft.state, area))
        if insight >= Insight.HIDDEN_THINGS and hides:
            uncover(draft, member.id)
        elif insight >= Insight.WHETHER_HIDDEN:
            draft.put(*(one.explorer.with_hunch(area, hides=hides) for one in self.band(draft).members))
            tell(draft, Journal.SENSES_HIDDEN if hides else Journal.SENSES_NOTHING, member.id)

    def _look_for_ambush(self, draft: Draft) -> None:
        band = self.band(draft)
        totals = []
        for enemy in band.lurkers:
            stealth = enemy.foe.stealth
            if stealth is None:
                attempt = derived.attempt(enemy.sheet, traits.STEALTH, band.house, opposed=True)
                stealth = roll_in_secret(draft, enemy.id, attempt, traits.STEALTH).total
                draft.put(replace(enemy.foe, stealth=stealth))
            totals.append(stealth)
        for member in band.fit if totals else ():
            notice = member.explorer.notice_in(band.party.area)
            if notice is not None and total_against(notice, member.sheet, totals):
                draft.put(*(one.explorer.spotting(*(enemy.id for enemy in band.lurkers)) for one in band.members))
                keep_watch(draft)
                tell(draft, Journal.SEES_AMBUSH, member.id)
                return


def uncover(draft: Draft, who: str) -> None:
    band = band_of(draft.state, who)
    draft.put(*(member.explorer.with_hunch(band.party.area, hides=False) for member in band.members))
    hidden = [thing for thing in things_of(draft.state, band.party.area) if thing.hidden]
    for thing in sorted(hidden, key=lambda thing: thing.locked):
        draft.put(replace(thing, hidden=False))
        tell(
            draft, Journal.FINDS_LOCKED if thing.locked else Journal.FINDS, who, term="" if thing.locked else thing.name
        )
    if not hidden:
        tell(draft, Journal.SENSES_NOTHING, who)


@step
class Ambush(PartyStep):
    foes: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        draft.put(*(replace(one.foe, lurking=Lurking.OPENLY) for one in band.lurkers if one.id in self.foes))
        tell(draft, Journal.AMBUSHED, self.who)
        yield Engage(who=self.who, enemies_first=True, close=self.foes, unawares=tuple(one.id for one in band.fit))


@step
class Linger(Prompt):
    """Before hours are spent beside an unseen ambusher. With none there, nobody is asked."""

    then: Stored[Step]

    def question(self, state: State) -> Question:
        lurkers = band_of(state, self.who).lurkers
        told = report(state, Journal.LINGERS, self.who, lurkers[0].id if lurkers else None)
        return Question(told, (Decision.HOLD_BACK, *[Decision.SPRING] * bool(lurkers)), for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        lurkers = tuple(enemy.id for enemy in band_of(draft.state, self.who).lurkers)
        yield Ambush(who=self.who, foes=lurkers) if choice is Decision.SPRING else self.then
