"""Leaving an area: anomalies on the way, the walk, and the end of a floor."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import Prompt, Question, Step, step
from app.game.characters.edit_log import refresh_sheet
from app.game.characters.logs import report, tell
from app.game.combat.harm import RollDamage
from app.game.expedition.arrival import Arrive
from app.game.expedition.clock import PassHours
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.joining import split_off
from app.game.expedition.messages import ExpeditionChoice, JournalMessage
from app.game.expedition.parties import member_of
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.strip.ending import RecoverAfterFight
from app.game.expedition.world import Anomaly, Floor, Passage, floor_of
from app.rules import derived
from app.rules.survival.skills import anomaly_damage
from app.rules.words import Wording


@step("SetOut")
class SetOut(PartyStep):
    passage: Id
    spared: tuple[Id, ...] = ()
    """Unseen anomalies that the GM lets the party pass."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        passage = next((way for way in context.exits if way.id == self.passage), None)
        if passage is None:
            return
        if anomaly := next((one for one in context.barring(passage) if one.id not in self.spared), None):
            yield EnterUnseenAnomaly(who=self.who, anomaly=anomaly.id, name=anomaly.name, going=self)
        else:
            yield journey(context, self.who, passage)


def journey(context: PartyContext, who: str, passage: Passage) -> Step:
    arrival = WalkPassage(who=who, passage=passage.id)
    return PassHours(
        who=who, hours=context.rulings.travel_hours, terrain=passage.beyond(context.party.area), then=arrival
    )


@step("Blunder")
class EnterUnseenAnomaly(Prompt):
    anomaly: Id
    name: str
    going: SetOut

    def question(self, state: State) -> Question:
        told = report(state, JournalMessage.ABOUT_TO_BLUNDER, self.who, term=self.name)
        return Question(told, (ExpeditionChoice.STRIKE, ExpeditionChoice.LET_PASS), for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        anomaly = draft.state.find(Anomaly, self.anomaly)
        if choice is ExpeditionChoice.LET_PASS or anomaly is None:
            yield replace(self.going, spared=(*self.going.spared, self.anomaly))
            return
        context = party_of(draft.state, self.who)
        draft.put(*(member.explorer.spotting(self.anomaly) for member in context.members))
        passage = draft.state.find(Passage, self.going.passage)
        crossing = [one.id for one in context.cut_off(passage, anomaly)] if passage else []
        victim = self.who if self.who in crossing or not crossing else crossing[0]
        tell(draft, JournalMessage.BLUNDERS, victim, term=self.name)
        yield from scorched(context, victim)


def scorched(context: PartyContext, who: str) -> Iterator[Step]:
    yield RollDamage(who=who, damage=anomaly_damage(context.rulings))
    yield RecoverAfterFight(who=who)


@step("Walk")
class WalkPassage(PartyStep):
    passage: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        passage = next((way for way in context.exits if way.id == self.passage), None)
        if passage is None or not context.living:
            return
        if dead := [member.explorer for member in context.members if not member.is_alive]:
            split_off(draft, context.party, dead)
        destination = passage.beyond(context.party.area)
        left = floor_of(draft.state, context.party.area)
        for member in context.living:
            draft.put(replace(member.explorer, walked=tuple(dict.fromkeys((*member.explorer.walked, passage.id)))))
            if floor_of(draft.state, destination).number > left.number and left.id not in member.explorer.completed:
                complete_floor(draft, member.id, left)
        yield Arrive(who=context.living[0].id, area=destination, by=passage.id)


def complete_floor(draft: Draft, character_id: str, floor: Floor) -> None:
    explorer, character = member_of(draft.state, character_id)
    bennies = derived.starting_bennies(character.sheet, party_of(draft.state, character_id).house)
    draft.put(replace(explorer, completed=tuple(dict.fromkeys((*explorer.completed, floor.id)))))
    tell(draft, JournalMessage.FLOOR_DONE, character_id, number=floor.number)
    refresh_sheet(draft, character_id, replace(character.sheet, bennies=bennies))
