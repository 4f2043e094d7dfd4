"""Fear checks, and the table that terror is rolled on."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.checks import Check
from app.game.combat.conditions.inflicting import shake
from app.rules import derived, traits
from app.rules.dice import Modifier
from app.rules.figures.conditions import FEAR_CHECKS, IMMUNE_TO_FEAR
from app.rules.words import N_, T_

FEAR = T_("Fear")


class FearMessage(LogMessage):
    CHECKS = "fear.checks", N_("{actor} makes a Fear check")


@step("fear.check")
class FearCheck(Step):
    """The fearless, and those out of the fight, make none."""

    penalty: int = 0
    """As listed: −2 for Fear (−2)."""
    gore: bool = False
    """Something sickening. Otherwise it is terror."""
    source: Id | None = None
    """The character to flee from in a panic."""
    subjects: tuple[str, ...] = ()
    """Further figures and circumstances of the roll."""

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        if sheet.is_fit and sheet.figure(IMMUNE_TO_FEAR) <= 0:
            attempt = derived.attempt(sheet, traits.SPIRIT, house_of(draft.state), FEAR_CHECKS, *self.subjects)
            yield Check(
                who=self.who,
                attempt=attempt.with_modifiers(Modifier(FEAR, self.penalty)),
                then=FearResult(who=self.who, check=self),
                deed=FearMessage.CHECKS.key,
            )


@step("fear.result")
class FearResult(AfterRoll):
    check: FearCheck

    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            shake(draft, self.who)
