"""A healer's work, and natural healing."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Entity, Id, entity
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.harm import TakeWound, stop_bleeding
from app.game.combat.questions import run_steps
from app.rules.conditions import healing
from app.rules.conditions.injuries import without_injuries
from app.rules.dice import Attempt
from app.rules.figures.conditions import DYING
from app.rules.house import House
from app.rules.sheet import Health, Lasting, Sheet
from app.rules.words import N_


class HealingMessage(LogMessage):
    TENDS = "healing.tends", N_("{actor} tends to {other}")
    MENDS = "healing.mends", N_("{actor} rolls for natural healing")
    HEALED = "healing.healed", N_("{actor} recovers from {number:# Wound|# Wounds}.")
    COMES_ROUND = "healing.comes_round", N_("{actor} comes round.")
    SAVED = "healing.saved", N_("{actor} is out of danger.")
    NO_BETTER = "healing.no_better", N_("{actor} is no better.")
    TRIED = "healing.tried", N_("{other} can do no more for {actor}: each healer has one try, within the hour.")


def heal(draft: Draft, who: str, wounds: int) -> None:
    """By any means. It ends Incapacitation too."""
    before = sheet_of(draft.state, who)
    put_sheet(draft, who, after := healing.healed(before, wounds))
    if after.wounds < before.wounds:
        tell(draft, HealingMessage.HEALED, who, number=before.wounds - after.wounds)
    if after.is_fit and not before.is_fit:
        tell(draft, HealingMessage.COMES_ROUND, who)


def save_life(draft: Draft, who: str) -> None:
    """Of someone who is Bleeding Out, or whose heart is failing."""
    sheet = sheet_of(draft.state, who)
    put_sheet(draft, who, replace(sheet, effects=healing.effects_without(sheet, DYING)))
    if sheet.health is Health.BLEEDING_OUT:
        stop_bleeding(draft, who)
    else:
        tell(draft, HealingMessage.SAVED, who)


def needs_reviving(sheet: Sheet, house: House) -> bool:
    """The next roll is to save their life or bring them round, and not yet for a Wound."""
    is_only_out = sheet.health is Health.INCAPACITATED and not (house.is_adventure and healing.fresh_wounds(sheet))
    return healing.is_dying(sheet) or is_only_out


def healing_check(who: str, patient: str, attempt: Attempt) -> Check:
    result = TreatmentResult(who=patient, healer=who)
    return Check(who=who, attempt=attempt, then=result, enough=2, deed=HealingMessage.TENDS.key, other=patient)


@step("healing.treatment")
class TreatmentResult(AfterRoll):
    """A roll stops any bleeding first. In Deluxe another brings the patient round, before one for Wounds."""

    healer: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet, house, successes = sheet_of(draft.state, self.who), house_of(draft.state), self.roll.successes()
        if needs_reviving(sheet, house) or sheet.health is Health.DEAD:
            self._revive(draft, sheet)
        elif self.healer in sheet.tended_by or not healing.fresh_wounds(sheet):
            tell(draft, HealingMessage.TRIED, self.who, self.healer)
        else:
            put_sheet(draft, self.who, replace(sheet, tended_by=(*sheet.tended_by, self.healer)))
            if successes:
                heal(draft, self.who, min(2, successes, healing.fresh_wounds(sheet)))
            elif house.is_adventure and self.roll.snake_eyes and not self.roll.bought_off:
                yield TakeWound(who=self.who)
            else:
                tell(draft, HealingMessage.NO_BETTER, self.who)

    def _revive(self, draft: Draft, sheet: Sheet) -> None:
        if not self.roll.successes() or sheet.health is Health.DEAD:
            tell(draft, HealingMessage.NO_BETTER, self.who)
        elif healing.is_dying(sheet):
            save_life(draft, self.who)
        else:
            put_sheet(draft, self.who, replace(sheet, health=Health.FIT))
            tell(draft, HealingMessage.COMES_ROUND, self.who)


@entity("healing.clock")
class HealingClock(Entity):
    """How long the wounded character of this id has waited for their next natural healing roll."""

    rounds: int = 0


def let_wounds_heal(draft: Draft, who: str, rounds: int) -> None:
    """Shorter spans add up. A whole day also ends the injuries that last one."""
    sheet, clock = sheet_of(draft.state, who), draft.state.find(HealingClock, who) or HealingClock(id=who)
    if clock.rounds % healing.ROUNDS_IN_A_DAY + rounds >= healing.ROUNDS_IN_A_DAY:
        put_sheet(draft, who, without_injuries(sheet, Lasting.A_DAY))
    if sheet.wounds:
        rolls, left = divmod(clock.rounds + rounds, healing.days_to_heal(sheet) * healing.ROUNDS_IN_A_DAY)
        draft.put(replace(clock, rounds=left))
        run_steps(draft, [NaturalHealing(who=who)] * rolls)


@step("healing.natural")
class NaturalHealing(Step):
    """One roll, if there is anything to heal."""

    def is_moot(self, state: State) -> bool:
        sheet = sheet_of(state, self.who)
        return not sheet.wounds or sheet.health is Health.DEAD

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        yield Check(
            who=self.who,
            attempt=healing.natural_attempt(sheet, house_of(draft.state)),
            then=NaturalHealingResult(who=self.who),
            enough=min(2, sheet.wounds),
            deed=HealingMessage.MENDS.key,
        )


@step("healing.natural_result")
class NaturalHealingResult(AfterRoll):
    def run(self, draft: Draft) -> Iterator[Step]:
        if self.roll.snake_eyes and not self.roll.bought_off:
            yield TakeWound(who=self.who)
        elif successes := self.roll.successes():
            heal(draft, self.who, min(2, successes))
