"""Arriving in an area: the first look around, what it finds, and ambushes."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, Stored, step
from app.game.characters.logs import report, tell
from app.game.combat.checks import Check
from app.game.expedition.belongings import lying_in
from app.game.expedition.context import party_of
from app.game.expedition.messages import ExpeditionChoice, JournalMessage
from app.game.expedition.parties import Explorer, Member, member_of
from app.game.expedition.rolls import roll_in_secret
from app.game.expedition.sheet_sync import PartyStep, put_body, sync_watchers
from app.game.expedition.strip.opening import OpenStripFight
from app.game.expedition.world import LooseItem, Lurking, anomalies_of
from app.rules import derived, traits
from app.rules.dice import TARGET, successes
from app.rules.survival.skills import Distraction, Insight, total_against
from app.rules.words import Wording


@step("Arrive")
class Arrive(PartyStep):
    area: Id
    by: Id | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        party = self.context(draft).party
        draft.put(replace(party, area=self.area, came_by=self.by, fire=False, distraction=Distraction(), joining=None))
        sync_watchers(draft)
        context = self.context(draft)
        deed = JournalMessage.ARRIVE if len(context.members) > 1 else JournalMessage.ARRIVES
        tell(draft, deed, self.who, term=context.area.name, number=party.clock)
        draft.put(*(replace(member.explorer, crossed=(), way_in=None) for member in context.members))
        for member in context.living:
            put_body(draft, member.id, member.explorer.body.catching_breath(context.rulings))
        newcomers = tuple(member.id for member in context.fit if member.explorer.notice_in(self.area) is None)
        yield from (FirstLook(who=newcomer) for newcomer in newcomers)
        yield RevealArea(who=self.who, newcomers=newcomers)


@step("FirstLook")
class FirstLook(PartyStep):
    """The same roll and the same offer of a reroll, whatever the area holds."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        attempt = derived.attempt(member_of(draft.state, self.who).sheet, traits.NOTICE, context.house)
        then = FirstLookResult(who=self.who)
        yield Check(
            who=self.who, attempt=attempt, then=then, enough=int(Insight.HIDDEN_THINGS), deed=JournalMessage.LOOKS.key
        )


@step("Looked")
class FirstLookResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        explorer, area = draft.state.get(Explorer, self.who), party_of(draft.state, self.who).party.area
        total = min(1, self.roll.total) if self.roll.snake_eyes else self.roll.total
        draft.put(replace(explorer, noticed=(*explorer.noticed, (area, total))))


@step("Reveal")
class RevealArea(PartyStep):
    newcomers: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        for member in self.context(draft).members:
            if member.id in self.newcomers:
                self._show(draft, member_of(draft.state, member.id))
        self._look_for_ambush(draft)
        if strikers := [one.id for one in self.context(draft).lurkers if one.foe.lurking is Lurking.STRIKES]:
            yield Ambush(who=self.who, foes=tuple(strikers))

    def _show(self, draft: Draft, member: Member) -> None:
        context = self.context(draft)
        area = context.party.area
        insight = successes(member.explorer.notice_in(area) or 0, TARGET)
        if insight >= Insight.ANOMALIES:
            for anomaly in anomalies_of(draft.state, area):
                if not context.has_spotted(anomaly.id):
                    tell(draft, JournalMessage.SEES_ANOMALY, member.id, term=anomaly.name)
                draft.put(*(one.explorer.spotting(anomaly.id) for one in self.context(draft).members))
        hides = any(thing.hidden for thing in lying_in(draft.state, area))
        if insight >= Insight.HIDDEN_THINGS and hides:
            uncover(draft, member.id)
        elif insight >= Insight.WHETHER_HIDDEN:
            draft.put(*(one.explorer.with_hunch(area, hides=hides) for one in self.context(draft).members))
            tell(draft, JournalMessage.SENSES_HIDDEN if hides else JournalMessage.SENSES_NOTHING, member.id)

    def _look_for_ambush(self, draft: Draft) -> None:
        context = self.context(draft)
        totals = []
        for enemy in context.lurkers:
            stealth = enemy.foe.stealth
            if stealth is None:
                attempt = derived.attempt(enemy.sheet, traits.STEALTH, context.house, opposed=True)
                stealth = roll_in_secret(draft, enemy.id, attempt, traits.STEALTH).total
                draft.put(replace(enemy.foe, stealth=stealth))
            totals.append(stealth)
        for member in context.fit if totals else ():
            notice = member.explorer.notice_in(context.party.area)
            if notice is not None and total_against(notice, member.sheet, totals):
                draft.put(*(one.explorer.spotting(*(enemy.id for enemy in context.lurkers)) for one in context.members))
                sync_watchers(draft)
                tell(draft, JournalMessage.SEES_AMBUSH, member.id)
                return


def uncover(draft: Draft, who: str) -> None:
    context = party_of(draft.state, who)
    draft.put(*(member.explorer.with_hunch(context.party.area, hides=False) for member in context.members))
    hidden = [thing for thing in lying_in(draft.state, context.party.area) if thing.hidden]
    for thing in sorted(hidden, key=lambda thing: thing.locked):
        draft.put(replace(draft.state.get(LooseItem, thing.id), hidden=False))
        tell(
            draft,
            JournalMessage.FINDS_LOCKED if thing.locked else JournalMessage.FINDS,
            who,
            term="" if thing.locked else thing.item.name,
        )
    if not hidden:
        tell(draft, JournalMessage.SENSES_NOTHING, who)


@step("Ambush")
class Ambush(PartyStep):
    foes: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        draft.put(*(replace(one.foe, lurking=Lurking.OPENLY) for one in context.lurkers if one.id in self.foes))
        tell(draft, JournalMessage.AMBUSHED, self.who)
        yield OpenStripFight(
            who=self.who, enemies_first=True, close=self.foes, unawares=tuple(one.id for one in context.fit)
        )


@step("Linger")
class StayInArea(Prompt):
    """Before hours are spent beside an unseen ambusher. With none there, nobody is asked."""

    then: Stored[Step]

    def question(self, state: State) -> Question:
        lurkers = party_of(state, self.who).lurkers
        told = report(state, JournalMessage.LINGERS, self.who, lurkers[0].id if lurkers else None)
        return Question(told, (ExpeditionChoice.HOLD_BACK, *[ExpeditionChoice.SPRING] * bool(lurkers)), for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        lurkers = tuple(enemy.id for enemy in party_of(draft.state, self.who).lurkers)
        yield Ambush(who=self.who, foes=lurkers) if choice is ExpeditionChoice.SPRING else self.then
