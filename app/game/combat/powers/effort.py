"""Power Points spent on a roll that has been seen."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, Stored, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.characters.logs import onlookers, publish, report
from app.game.combat.powers.messages import PowerMessage
from app.rules.dice import TARGET, Modifier, Roll
from app.rules.figures import powers as figures
from app.rules.powers.points import points_left, with_points_added
from app.rules.sheet import Sheet
from app.rules.words import N_, Wording

_EFFORT_PRICES = (1, 3)


class EffortChoice(Wording):
    SAVE_POINTS = N_("Save the points")
    SPEND_POINTS = N_("Spend them")


def with_extra_effort(sheet: Sheet, then: AfterRoll, target: int) -> AfterRoll:
    if sheet.figure(figures.EXTRA_EFFORT) <= 0:
        return then
    return MayAddPoints(who=then.who, then=then, prices=_EFFORT_PRICES, target=target, enough=2)


def with_points_for_soak(sheet: Sheet, then: AfterRoll, wounds: int) -> AfterRoll:
    if (most := min(20, sheet.figure(figures.SOAK_FOR_POINTS))) <= 0:
        return then
    return MayAddPoints(who=then.who, then=then, prices=tuple(range(1, most + 1)), enough=wounds)


@step("power.may_add_points")
class MayAddPoints(AfterRoll):
    then: Stored[AfterRoll]
    prices: tuple[int, ...]
    """Of +1, +2 and so on."""
    target: int = TARGET
    enough: int = 1

    def run(self, draft: Draft) -> Iterator[Step]:
        yield OfferPoints(who=self.who, offer=self)


@step("power.offer_points")
class OfferPoints(Prompt):
    """Only the least that would gain a success or a raise is offered."""

    offer: MayAddPoints

    def _least(self, state: State) -> tuple[Roll, int] | None:
        offer, left = self.offer, points_left(sheet_of(state, self.who))
        so_far = offer.roll.successes(offer.target)
        for bonus, price in enumerate(offer.prices, 1):
            better = replace(offer.roll, modifiers=(*offer.roll.modifiers, Modifier(figures.POWER_POINTS, bonus)))
            if price <= left and so_far < min(offer.enough, better.successes(offer.target)):
                return better, price
        return None

    def question(self, state: State) -> Question:
        least = self._least(state)
        told = report(state, PowerMessage.MAY_ADD, self.who, number=least[1] if least else 0)
        choices = (EffortChoice.SAVE_POINTS, *[EffortChoice.SPEND_POINTS] * bool(least))
        return Question(replace(told, roll=self.offer.roll), choices)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        roll = self.offer.roll
        if choice is EffortChoice.SPEND_POINTS and (least := self._least(draft.state)):
            roll, price = least
            put_sheet(draft, self.who, with_points_added(sheet_of(draft.state, self.who), -price))
            told = replace(report(draft.state, PowerMessage.ADDS, self.who), roll=roll)
            publish(draft, told, onlookers(draft.state, self.who))
        yield replace(self.offer.then, roll=roll)
