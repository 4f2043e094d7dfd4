"""Leaving an area: anomalies on the way, the walk, and the end of a floor."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import Prompt, Question, Step, step
from app.game.characters.edit_log import refresh_sheet
from app.game.characters.logs import report, tell
from app.game.combat.harm import Harm
from app.game.expedition.arrival import Arrive
from app.game.expedition.clock import Hours
from app.game.expedition.context import Band, band_of
from app.game.expedition.joining import split_off
from app.game.expedition.messages import Decision, Journal
from app.game.expedition.parties import member_of
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.strip.turns import Staunch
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


@step("Blunder")
class Blunder(Prompt):
    anomaly: Id
    name: str
    going: SetOut

    def question(self, state: State) -> Question:
        told = report(state, Journal.ABOUT_TO_BLUNDER, self.who, term=self.name)
        return Question(told, (Decision.STRIKE, Decision.LET_PASS), for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        anomaly = draft.state.find(Anomaly, self.anomaly)
        if choice is Decision.LET_PASS or anomaly is None:
            yield replace(self.going, spared=(*self.going.spared, self.anomaly))
            return
        band = band_of(draft.state, self.who)
        draft.put(*(member.explorer.spotting(self.anomaly) for member in band.members))
        passage = draft.state.find(Passage, self.going.passage)
        crossing = [one.id for one in band.cut_off(passage, anomaly)] if passage else []
        victim = self.who if self.who in crossing or not crossing else crossing[0]
        tell(draft, Journal.BLUNDERS, victim, term=self.name)
        yield from scorched(band, victim)


def scorched(band: Band, who: str) -> Iterator[Step]:
    yield Harm(who=who, damage=anomaly_damage(band.rulings))
    yield Staunch(who=who)


@step("Walk")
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
    tell(draft, Journal.FLOOR_DONE, character_id, number=floor.number)
    refresh_sheet(draft, character_id, replace(character.sheet, bennies=bennies))
