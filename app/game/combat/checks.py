"""A trait roll: made, then rerolled for a Benny or accepted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers, Report, log_message
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, Stored, step
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report
from app.game.characters.outcomes import outcome_of
from app.game.combat.entities import turn_of
from app.game.combat.turn_state import put_turn
from app.rules.attack import RULING
from app.rules.catalogue.rolls import with_relief_used
from app.rules.conditions.support import after_rolling
from app.rules.dice import RAISE, TARGET, Attempt, Modifier, Modifiers, Roll, listed, total_of
from app.rules.figures.edges import BENNY_REROLLS
from app.rules.words import N_, Wording


class RollMessage(LogMessage):
    ROLLS = "Rolling.ROLLS", N_("{actor} rolls {term}")
    REROLLS = "Rolling.REROLLS", N_("{actor} spends a Benny and rerolls")
    REROLLS_FREE = "rolling.rerolls_free", N_("{actor} rerolls for free")
    BUYS_OFF = "Rolling.BUYS_OFF", N_("{actor} spends a Benny to make it a plain failure, and loses every buff.")
    MISHAP = "Rolling.MISHAP", N_("{actor} suffers a mishap of the GM's choosing.")
    OVERRULED = "Rolling.OVERRULED", N_("The GM changes the roll")


class RollChoice(Wording):
    ACCEPT = N_("Accept")
    FREE_REROLL = N_("Reroll for free")
    REROLL = N_("Reroll for a Benny")
    TAKE_MISHAP = N_("Take the mishap")
    BUY_OFF = N_("Plain failure for a Benny")


@step("Check")
class Check(Step):
    attempt: Attempt
    then: Stored[AfterRoll] | None = None
    target: int | None = TARGET
    target_known_to: Readers = None
    enough: int | None = 1
    """With this many successes no reroll is offered; None where more is always better."""
    deed: str = RollMessage.ROLLS.key
    other: Id | None = None
    term: str = ""
    """For the log; the trait's name if left empty."""
    may_reroll: bool = True
    witnesses: Readers = None
    """If given, the seats told of it, in place of those who see it."""
    unasked: bool = False
    """Its player must not learn of it, so it stands as it falls."""

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.other) if self.other else (self.who,)

    def is_moot(self, state: State) -> bool:
        return self.then is not None and self.then.is_moot(state)

    def run(self, draft: Draft) -> Iterator[Step]:
        roll, sheet = self.attempt.roll(draft.dice), sheet_of(draft.state, self.who)
        if (unsupported := after_rolling(sheet, self.attempt.trait)) is not sheet:
            put_sheet(draft, self.who, unsupported)
        self.tell(draft, roll, log_message(self.deed))
        if self.attempt.relieved:
            put_sheet(draft, self.who, with_relief_used(sheet_of(draft.state, self.who)))
        offer = OfferReroll(who=self.who, check=self, roll=roll)
        # Nobody would keep a failure that they can reroll for nothing.
        while offer.has_free_reroll(draft.state) and self.target is not None and not offer.roll.successes(self.target):
            offer = offer.rerolled(draft, is_free=True)
        yield offer

    def report(self, state: State, roll: Roll, deed: LogMessage) -> Report:
        told = report(state, deed, self.who, self.other, self.term or self.attempt.trait)
        outcome = outcome_of(roll, self.target)
        return replace(told, roll=roll, target=self.target, target_known_to=self.target_known_to, outcome=outcome)

    def tell(self, draft: Draft, roll: Roll, deed: LogMessage) -> None:
        seeing = sorted({seat for member in self.involved for seat in onlookers(draft.state, member)})
        publish(
            draft, self.report(draft.state, roll, deed), tuple(seeing) if self.witnesses is None else self.witnesses
        )


@step("Rolled")
class OfferReroll(Prompt):
    check: Check
    roll: Roll
    """The best so far."""
    amended_by_gm: bool = False
    free_rerolls_used: int = 0

    @property
    def involved(self) -> tuple[str, ...]:
        return self.check.involved

    def is_moot(self, state: State) -> bool:
        return self.check.is_moot(state)

    def question(self, state: State) -> Question:
        check, sheet = self.check, sheet_of(state, self.who)
        told = check.report(state, self.roll, log_message(check.deed))
        can_pay = bennies_of(state, self.who) > 0 and not check.unasked
        if self._snake_eyes_stand(state):
            choices = (
                RollChoice.TAKE_MISHAP,
                *[RollChoice.BUY_OFF] * (can_pay and house_of(state).snake_eyes_bought_off),
            )
            return Question(told, choices, tuple(effect for effect in sheet.effects if effect.is_buff))
        is_worth_it = check.target is None or check.enough is None or self.roll.successes(check.target) < check.enough
        free = [RollChoice.FREE_REROLL] * (self.has_free_reroll(state) and is_worth_it and not check.unasked)
        return Question(
            told, (RollChoice.ACCEPT, *free, *[RollChoice.REROLL] * (can_pay and check.may_reroll and is_worth_it))
        )

    def has_free_reroll(self, state: State) -> bool:
        return self.free_rerolls_used < total_of(self.check.attempt.free_rerolls) and not self._snake_eyes_stand(state)

    def _snake_eyes_stand(self, state: State) -> bool:
        return self.roll.snake_eyes and house_of(state).snake_eyes_stand

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if self.amended_by_gm:
            self.check.tell(draft, self.roll, RollMessage.OVERRULED)
        if choice in (RollChoice.REROLL, RollChoice.FREE_REROLL):
            yield self.rerolled(draft, is_free=choice is RollChoice.FREE_REROLL)
            return
        if choice is RollChoice.BUY_OFF:
            self._buy_off(draft)
        elif choice is RollChoice.TAKE_MISHAP:
            self._tell(draft, RollMessage.MISHAP)
        if self.check.then:
            yield replace(self.check.then, roll=replace(self.roll, bought_off=choice is RollChoice.BUY_OFF))

    def _tell(self, draft: Draft, deed: RollMessage) -> None:
        witnesses = onlookers(draft.state, self.who) if self.check.witnesses is None else self.check.witnesses
        publish(draft, report(draft.state, deed, self.who), witnesses)

    def rerolled(self, draft: Draft, *, is_free: bool) -> "OfferReroll":
        attempt = self.check.attempt
        if not is_free:
            spend_benny(draft, self.who)
            attempt = attempt.with_modifiers(*sheet_of(draft.state, self.who).bonuses_to(BENNY_REROLLS))
        roll = attempt.roll(draft.dice)
        self.check.tell(draft, roll, RollMessage.REROLLS_FREE if is_free else RollMessage.REROLLS)
        fresh = replace(self, roll=roll, amended_by_gm=False, free_rerolls_used=self.free_rerolls_used + is_free)
        is_better = self.roll.snake_eyes or (self._worth(roll) > self._worth(self.roll) and not roll.snake_eyes)
        return fresh if is_better or fresh._snake_eyes_stand(draft.state) else replace(fresh, roll=self.roll)

    def _worth(self, roll: Roll) -> tuple[int, ...]:
        """Where each die is a result of its own, more successes beat one high die."""
        target = TARGET if self.check.target is None else self.check.target
        return (*(sum(total >= least for total in roll.totals) for least in (target, target + RAISE)), roll.total)

    def _buy_off(self, draft: Draft) -> None:
        spend_benny(draft, self.who)
        sheet = sheet_of(draft.state, self.who)
        put_sheet(draft, self.who, replace(sheet, effects=tuple(each for each in sheet.effects if not each.is_buff)))
        self._tell(draft, RollMessage.BUYS_OFF)
        if turn := turn_of(draft.state, self.who):
            put_turn(draft, replace(turn, over=True))

    def amended(self, by: int) -> Self:
        attempt = replace(self.check.attempt, modifiers=_with_ruling(self.check.attempt.modifiers, by))
        roll = replace(self.roll, modifiers=_with_ruling(self.roll.modifiers, by), amended_by=self.roll.amended_by + by)
        return replace(self, check=replace(self.check, attempt=attempt), roll=roll, amended_by_gm=True)


def _with_ruling(modifiers: Modifiers, by: int) -> Modifiers:
    earlier = total_of(modifier for modifier in modifiers if modifier.label == RULING)
    return listed(*(modifier for modifier in modifiers if modifier.label != RULING), Modifier(RULING, earlier + by))
