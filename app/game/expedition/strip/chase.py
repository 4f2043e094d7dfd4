"""Flight and pursuit, a stretch at a time."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.entities import sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.checks import Check
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.joining import split_off
from app.game.expedition.messages import ExpeditionChoice, StripMessage
from app.game.expedition.parties import Fighter, Pursuer, member_of
from app.game.expedition.rolls import roll_in_secret, tell_roll
from app.game.expedition.sheet_sync import PartyStep, put_body
from app.game.expedition.strip.manoeuvres import FreeBlow
from app.game.expedition.strip.turns import EndStripFight, NewTurn, standing
from app.game.expedition.travel import journey
from app.rules import derived, traits
from app.rules.survival.strip import Pursuit, pursuit, racing
from app.rules.words import Wording


def _pursuers(context: PartyContext) -> list[Fighter]:
    skirmish = context.skirmish
    if skirmish is None or skirmish.flight is None:
        return []
    dropped = {pursuer.id for pursuer in skirmish.flight.pursuers if not pursuer.pursuit.goes_on}
    return [one for one in standing(context.state, skirmish, hostile=True) if one.id not in dropped]


@step("Stretch")
class RunStretch(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        for runner in context.fit:
            attempt = derived.attempt(runner.sheet, traits.VIGOR, context.house)
            yield Check(
                who=runner.id, attempt=attempt, then=BreathResult(who=runner.id), deed=StripMessage.KEEPS_BREATH.key
            )
        yield Race(who=self.who)


@step("Breath")
class BreathResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            body = member_of(draft.state, self.who).explorer.body.more_winded(party_of(draft.state, self.who).rulings)
            put_body(draft, self.who, body)
            tell(draft, StripMessage.WINDED, self.who, number=body.winded)


@step("Race")
class Race(PartyStep):
    """A party runs at the pace of its slowest, who is the one to be caught."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        if not (context.fit and context.skirmish and (flight := context.skirmish.flight)):
            return
        runs = {}
        for runner in context.fit:
            roll = racing(runner.sheet, context.house, context.rulings).roll(draft.dice)
            tell_roll(draft, StripMessage.RUNS, roll, runner.id)
            runs[runner.id] = roll.total
        slowest = min(runs, key=lambda runner: runs[runner])
        results = [self._pursue(draft, context, fighter.id, runs[slowest]) for fighter in _pursuers(context)]
        pursuers = {pursuer.id: pursuer for pursuer in (*flight.pursuers, *results)}
        draft.put(
            replace(context.skirmish, flight=replace(flight, run=runs[slowest], pursuers=tuple(pursuers.values())))
        )
        yield from (FreeBlow(who=one.id, victim=slowest) for one in results if one.pursuit is Pursuit.GAINING)

    def _pursue(self, draft: Draft, context: PartyContext, foe: str, quarry_run: int) -> Pursuer:
        sheet = sheet_of(draft.state, foe)
        vigor = roll_in_secret(draft, foe, derived.attempt(sheet, traits.VIGOR, context.house), traits.VIGOR)
        run = None
        if vigor.successes():
            run = roll_in_secret(draft, foe, racing(sheet, context.house, context.rulings), traits.RUNNING_DIE).total
        outcome = pursuit(has_wind=run is not None, run=run or 0, quarry_run=quarry_run)
        tell(draft, StripMessage[outcome.name], foe)
        return Pursuer(foe, outcome, vigor.total, run)


def after_stretch(context: PartyContext) -> Step:
    return (OfferToRunOn if _pursuers(context) else EscapeFight)(who=context.leader)


@step("Chased")
class OfferToRunOn(Prompt):
    def question(self, state: State) -> Question:
        return Question(report(state, StripMessage.CHASED, self.who), (ExpeditionChoice.RUN_ON, ExpeditionChoice.TURN))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        context = party_of(draft.state, self.who)
        if choice is ExpeditionChoice.RUN_ON:
            yield RunStretch(who=self.who)
        elif skirmish := context.skirmish:
            near, far = {one.id for one in _pursuers(context)}, context.rulings.opening_distance
            placed = (replace(one, metres=far * (one.hostile and one.id not in near)) for one in skirmish.fighters)
            draft.put(replace(skirmish.with_fighters(*placed), flight=None))
            tell(draft, StripMessage.TURNS, self.who)
            yield NewTurn(who=self.who, enemies=False)


@step("Escape")
class EscapeFight(PartyStep):
    """The fallen are left behind."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        flight = context.skirmish.flight if context.skirmish else None
        passage = next((way for way in context.exits if flight and way.id == flight.passage), None)
        tell(draft, StripMessage.ESCAPES, self.who)
        if fallen := [member.explorer for member in context.members if not member.sheet.is_fit]:
            split_off(draft, context.party, fallen)
        yield EndStripFight(who=self.who, escaping=passage is not None)
        if passage:
            yield journey(context, self.who, passage)
