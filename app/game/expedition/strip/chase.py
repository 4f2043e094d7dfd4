"""One explorer's flight, a stretch at a time. A stretch is a round for the runner and for those who pursue."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.attacks import AttackMessage, attack_check
from app.game.combat.checks import Check
from app.game.combat.commands.actions import ActionMessage
from app.game.combat.entities import Combatant
from app.game.combat.line.space import Line, line_of
from app.game.combat.questions import run_steps
from app.game.combat.turns import PassRound
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.joining import split_off
from app.game.expedition.messages import ExpeditionChoice, StripMessage
from app.game.expedition.parties import Explorer, member_of
from app.game.expedition.rolls import roll_in_secret, tell_roll
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.strip.ending import RecoverAfterFight, leave_fight
from app.game.expedition.strip.entities import Chase, Pursuer
from app.game.expedition.strip.tactics import best_of
from app.game.expedition.travel import journey
from app.rules import arms, derived, traits
from app.rules.attack import Manner
from app.rules.dice import total_of
from app.rules.movement import posture_cost
from app.rules.sheet import Posture
from app.rules.survival.rulings import Racing
from app.rules.survival.strip import Pursuit, pursuit, racing
from app.rules.words import Wording


def _chase_around(state: State, character_id: str) -> tuple[Line, Chase] | None:
    line = line_of(state, character_id)
    chase = state.find(Chase, line.fight.id) if line else None
    return (line, chase) if line and chase and sheet_of(state, chase.runner).is_fit else None


def _pursuers(line: Line, chase: Chase) -> list[Combatant]:
    """An enemy in melee with someone who stays does not pursue."""
    dropped = {pursuer.id for pursuer in chase.pursuers if not pursuer.pursuit.goes_on}
    return [
        enemy
        for enemy in line.opponents(line.fighter(chase.runner))
        if enemy.id not in dropped and all(one.id == chase.runner for one in line.threats_to(enemy))
    ]


@step("Stretch")
class RunStretch(Step):
    def run(self, draft: Draft) -> Iterator[Step]:
        if found := _chase_around(draft.state, self.who):
            runner = found[1].runner
            yield from (PassRound(who=one) for one in (runner, *(enemy.id for enemy in _pursuers(*found))))
            context, then = party_of(draft.state, runner), BreathResult(who=runner)
            attempt = derived.attempt(sheet_of(draft.state, runner), traits.VIGOR, context.house)
            yield from (
                Check(who=runner, attempt=attempt, then=then, deed=StripMessage.KEEPS_BREATH.key),
                Race(who=runner),
            )


@step("Breath")
class BreathResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            body = member_of(draft.state, self.who).explorer.body.more_winded(party_of(draft.state, self.who).rulings)
            put_body(draft, self.who, body)
            tell(draft, StripMessage.WINDED, self.who, number=body.winded)


@step("Race")
class Race(Step):
    def run(self, draft: Draft) -> Iterator[Step]:
        if (found := _chase_around(draft.state, self.who)) is None:
            return
        chase, context = found[1], party_of(draft.state, found[1].runner)
        run = _run(draft, context, chase.runner)
        results = [_pursue(draft, context, enemy.id, run) for enemy in _pursuers(*found)]
        pursuers = {pursuer.id: pursuer for pursuer in (*chase.pursuers, *results)}
        draft.put(replace(chase, run=run, pursuers=tuple(pursuers.values())))
        yield from (
            PursuersAttack(who=one.id, victim=chase.runner) for one in results if one.pursuit is Pursuit.GAINING
        )


def _run(draft: Draft, context: PartyContext, who: str) -> int:
    """The prone stand up first, which costs Pace, and the Shaken can't run."""
    sheet, house, counts_pace = sheet_of(draft.state, who), context.house, context.rulings.racing is Racing.WITH_PACE
    lost = posture_cost(sheet.posture, Posture.STANDING, house) * counts_pace
    if sheet.posture is not Posture.STANDING:
        put_sheet(draft, who, sheet := replace(sheet, posture=Posture.STANDING))
        tell(draft, ActionMessage.STANDS, who)
    if sheet.shaken:
        return total_of(derived.pace(sheet, house)) * counts_pace - lost
    formula = racing(sheet, house, context.rulings)
    if context.state.find(Explorer, who) is None:
        return roll_in_secret(draft, who, formula, traits.RUNNING_DIE).total - lost
    tell_roll(draft, StripMessage.RUNS, roll := formula.roll(draft.dice), who)
    return roll.total - lost


def _pursue(draft: Draft, context: PartyContext, foe: str, quarry_run: int) -> Pursuer:
    sheet = sheet_of(draft.state, foe)
    vigor = roll_in_secret(draft, foe, derived.attempt(sheet, traits.VIGOR, context.house), traits.VIGOR)
    run = _run(draft, context, foe) if vigor.successes() else None
    outcome = pursuit(has_wind=run is not None, run=run or 0, quarry_run=quarry_run)
    if outcome is Pursuit.GAINING and sheet.shaken:
        outcome = Pursuit.LEVEL
    tell(draft, StripMessage[outcome.name], foe)
    return Pursuer(foe, outcome, vigor.total, run)


@step("chase.attack")
class PursuersAttack(Step):
    """Its best, from wherever suits the weapon, and with no penalty for running."""

    victim: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        state, line = draft.state, line_of(draft.state, self.who)
        runner = line.fight.combatant(self.victim) if line else None
        if line is None or runner is None or not sheet_of(state, runner.id).is_fit:
            return
        pursuer = line.fighter(self.who)
        # Nobody else is near the runner, to gang up or to hinder a shot.
        alone = Line(state, replace(line.fight, combatants=()))
        attacks = (
            alone.attack(replace(pursuer, metres=runner.metres + (not arm.weapon.is_melee)), arm, runner, 1, Manner())
            for arm in arms.arms_of(sheet_of(state, self.who))
            if not arm.weapon.area
        )
        if attack := best_of(attacks, sheet_of(state, runner.id)):
            yield attack_check(draft, attack, self.who, runner.id, AttackMessage.FREE_ATTACK)


def continue_chase(draft: Draft, line: Line, chase: Chase) -> None:
    if _chase_around(draft.state, chase.runner) is None:
        draft.remove(chase)
    else:
        run_steps(draft, [(OfferToRunOn if _pursuers(line, chase) else EscapeFight)(who=chase.runner)], chase.runner)


@step("Chased")
class OfferToRunOn(Prompt):
    def is_moot(self, state: State) -> bool:
        return _chase_around(state, self.who) is None

    def question(self, state: State) -> Question:
        return Question(report(state, StripMessage.CHASED, self.who), (ExpeditionChoice.RUN_ON, ExpeditionChoice.TURN))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if choice is ExpeditionChoice.RUN_ON:
            yield RunStretch(who=self.who)
        elif found := _chase_around(draft.state, self.who):
            line, chase = found
            together = {chase.runner, *(enemy.id for enemy in _pursuers(line, chase))}
            others = (one.metres for one in line.fight.combatants if one.id not in together)
            far = party_of(draft.state, chase.runner).rulings.opening_distance
            place = min(others, default=far) - far
            placed = (replace(one, metres=place) if one.id in together else one for one in line.fight.combatants)
            draft.put(replace(line.fight, combatants=tuple(placed)))
            draft.remove(chase)
            tell(draft, StripMessage.TURNS, chase.runner)


@step("Escape")
class EscapeFight(Step):
    """The runner goes on alone."""

    def run(self, draft: Draft) -> Iterator[Step]:
        if (found := _chase_around(draft.state, self.who)) is None:
            return
        (line, chase), context = found, party_of(draft.state, self.who)
        draft.remove(chase)
        if passage := next((way for way in context.exits if way.id == chase.passage), None):
            tell(draft, StripMessage.ESCAPES, self.who)
            if len(context.members) > 1:
                split_off(draft, context.party, [member_of(draft.state, self.who).explorer])
            leave_fight(draft, line.fight, {self.who})
            yield RecoverAfterFight(who=self.who)
            yield journey(party_of(draft.state, self.who), self.who, passage)
