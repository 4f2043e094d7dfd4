"""Adventure Edition's Test: any skill, against the attribute that it is linked to."""

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import step
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.conditions.inflicting import inflict, shake
from app.game.combat.conditions.opposing import opposed
from app.game.combat.contests import ContestResult
from app.rules import traits
from app.rules.conditions import contests
from app.rules.dice import Modifier
from app.rules.sheet import Condition
from app.rules.words import N_


class SkillTestMessage(LogMessage):
    TESTS = "test.made", N_("{actor} makes a Test · {term}")
    UNMOVED = "test.failed", N_("{actor} is unmoved.")


def skill_test(
    state: State,
    who: str,
    skill: str,
    foes: tuple[str, ...],
    *modifiers: Modifier,
    condition: Condition = Condition.DISTRACTED,
    is_feint: bool = False,
) -> Check:
    sheet = sheet_of(state, who)
    attempt = contests.testing(skill).attempt(sheet, house_of(state)).with_modifiers(*modifiers)
    attribute = traits.SMARTS if is_feint else sheet.linked_attribute(attempt.trait)
    prize = SkillTestResult(who=who, condition=condition)
    return opposed(
        prize, attempt, foes, contests.resisting(skill, attribute), SkillTestMessage.TESTS, in_plain_view=False
    )


@step("test.result")
class SkillTestResult(ContestResult):
    condition: Condition = Condition.DISTRACTED

    def run(self, draft: Draft) -> None:
        if not self.successes:
            tell(draft, SkillTestMessage.UNMOVED, self.foe)
            return
        inflict(draft, self.foe, self.condition)
        if self.successes > 1:
            shake(draft, self.foe)
