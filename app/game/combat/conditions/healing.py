"""A healer's work, and natural healing."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.harm import HarmMessage, TakeWound
from app.rules import healing
from app.rules.dice import Attempt
from app.rules.figures.conditions import DYING
from app.rules.sheet import Health, Sheet
from app.rules.words import N_


class HealingMessage(LogMessage):
    TENDS = "healing.tends", N_("{actor} tends to {other}")
    MENDS = "healing.mends", N_("{actor} rolls for natural healing")
    HEALED = "healing.healed", N_("{actor} recovers from wounds: {number}.")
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


def _is_dying(sheet: Sheet) -> bool:
    return sheet.health is Health.BLEEDING_OUT or sheet.figure(DYING) > 0


def healing_check(who: str, patient: str, attempt: Attempt, *, in_fight: bool) -> Check:
    result = FirstAidResult(who=patient) if in_fight else TreatmentResult(who=patient, healer=who)
    return Check(
        who=who, attempt=attempt, then=result, enough=2 - in_fight, deed=HealingMessage.TENDS.key, other=patient
    )


def _stabilise(draft: Draft, who: str) -> None:
    sheet = sheet_of(draft.state, who)
    effects = tuple(effect for effect in sheet.effects if all(bonus.to != DYING for bonus in effect.bonuses))
    is_bleeding = sheet.health is Health.BLEEDING_OUT
    put_sheet(draft, who, replace(sheet, effects=effects, health=Health.INCAPACITATED if is_bleeding else sheet.health))
    tell(draft, HarmMessage.STABLE if is_bleeding else HealingMessage.SAVED, who)


@step("healing.first_aid")
class FirstAidResult(AfterRoll):
    """One action is time enough to save a life, and no more."""

    def run(self, draft: Draft) -> None:
        if self.roll.successes() and _is_dying(sheet_of(draft.state, self.who)):
            _stabilise(draft, self.who)
        else:
            tell(draft, HealingMessage.NO_BETTER, self.who)


@step("healing.treatment")
class TreatmentResult(AfterRoll):
    """A roll stops any bleeding first. In Deluxe another brings the patient round, before one for Wounds."""

    healer: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet, house, successes = sheet_of(draft.state, self.who), house_of(draft.state), self.roll.successes()
        is_only_out = sheet.health is Health.INCAPACITATED and not (house.is_adventure and sheet.wounds)
        if _is_dying(sheet) or is_only_out or sheet.health is Health.DEAD:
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
        elif _is_dying(sheet):
            _stabilise(draft, self.who)
        else:
            put_sheet(draft, self.who, replace(sheet, health=Health.FIT))
            tell(draft, HealingMessage.COMES_ROUND, self.who)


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
