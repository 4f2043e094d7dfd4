"""Flight and pursuit, a stretch at a time."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import Prompt, Question, Sequel, Step, step
from app.game.characters.entities import sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.checks import Check
from app.game.expedition.context import Band, band_of
from app.game.expedition.joining import split_off
from app.game.expedition.messages import Battle, Decision
from app.game.expedition.parties import Fighter, Pursuer, member_of
from app.game.expedition.rolls import roll_in_secret, tell_roll
from app.game.expedition.sheet_sync import PartyStep, put_body
from app.game.expedition.strip.manoeuvres import FreeBlow
from app.game.expedition.strip.turns import Disengage, NewTurn, standing
from app.game.expedition.travel import journey
from app.rules import derived, traits
from app.rules.survival.strip import Pursuit, pursuit, racing
from app.rules.words import Wording


def _pursuers(band: Band) -> list[Fighter]:
    skirmish = band.skirmish
    if skirmish is None or skirmish.flight is None:
        return []
    dropped = {pursuer.id for pursuer in skirmish.flight.pursuers if not pursuer.pursuit.goes_on}
    return [one for one in standing(band.state, skirmish, hostile=True) if one.id not in dropped]


@step("Stretch")
class Stretch(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        for runner in band.fit:
            attempt = derived.attempt(runner.sheet, traits.VIGOR, band.house)
            yield Check(who=runner.id, attempt=attempt, then=Breath(who=runner.id), deed=Battle.KEEPS_BREATH.key)
        yield Race(who=self.who)


@step("Breath")
class Breath(Sequel):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            body = member_of(draft.state, self.who).explorer.body.more_winded(band_of(draft.state, self.who).rulings)
            put_body(draft, self.who, body)
            tell(draft, Battle.WINDED, self.who, number=body.winded)


@step("Race")
class Race(PartyStep):
    """A party runs at the pace of its slowest, who is the one to be caught."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        if not (band.fit and band.skirmish and (flight := band.skirmish.flight)):
            return
        runs = {}
        for runner in band.fit:
            roll = racing(runner.sheet, band.house, band.rulings).roll(draft.dice)
            tell_roll(draft, Battle.RUNS, roll, runner.id)
            runs[runner.id] = roll.total
        slowest = min(runs, key=lambda runner: runs[runner])
        results = [self._pursue(draft, band, fighter.id, runs[slowest]) for fighter in _pursuers(band)]
        pursuers = {pursuer.id: pursuer for pursuer in (*flight.pursuers, *results)}
        draft.put(replace(band.skirmish, flight=replace(flight, run=runs[slowest], pursuers=tuple(pursuers.values()))))
        yield from (FreeBlow(who=one.id, victim=slowest) for one in results if one.pursuit is Pursuit.GAINING)

    def _pursue(self, draft: Draft, band: Band, foe: str, quarry_run: int) -> Pursuer:
        sheet = sheet_of(draft.state, foe)
        vigor = roll_in_secret(draft, foe, derived.attempt(sheet, traits.VIGOR, band.house), traits.VIGOR)
        run = None
        if vigor.successes():
            run = roll_in_secret(draft, foe, racing(sheet, band.house, band.rulings), traits.RUNNING_DIE).total
        outcome = pursuit(has_wind=run is not None, run=run or 0, quarry_run=quarry_run)
        tell(draft, Battle[outcome.name], foe)
        return Pursuer(foe, outcome, vigor.total, run)


def after_stretch(band: Band) -> Step:
    return (Chased if _pursuers(band) else Escape)(who=band.leader)


@step("Chased")
class Chased(Prompt):
    def question(self, state: State) -> Question:
        return Question(report(state, Battle.CHASED, self.who), (Decision.RUN_ON, Decision.TURN))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        band = band_of(draft.state, self.who)
        if choice is Decision.RUN_ON:
            yield Stretch(who=self.who)
        elif skirmish := band.skirmish:
            near, far = {one.id for one in _pursuers(band)}, band.rulings.opening_distance
            placed = (replace(one, metres=far * (one.hostile and one.id not in near)) for one in skirmish.fighters)
            draft.put(replace(skirmish.with_fighters(*placed), flight=None))
            tell(draft, Battle.TURNS, self.who)
            yield NewTurn(who=self.who, enemies=False)


@step("Escape")
class Escape(PartyStep):
    """The fallen are left behind."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        flight = band.skirmish.flight if band.skirmish else None
        passage = next((way for way in band.exits if flight and way.id == flight.passage), None)
        tell(draft, Battle.ESCAPES, self.who)
        if fallen := [member.explorer for member in band.members if not member.sheet.is_fit]:
            split_off(draft, band.party, fallen)
        yield Disengage(who=self.who, escaping=passage is not None)
        if passage:
            yield journey(band, self.who, passage)
