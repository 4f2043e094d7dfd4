"""Taunt, Intimidation and tricks."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.conditions.testing import skill_test
from app.game.combat.contests import Contest, ContestResult
from app.rules import derived, traits
from app.rules.conditions import plainly_against
from app.rules.conditions.contests import resisting
from app.rules.dice import Modifier
from app.rules.movement import multi_action
from app.rules.sheet import Bonus, Effect, Sheet
from app.rules.words import N_, T_

UPPER_HAND, OFF_BALANCE = T_("The upper hand"), T_("Off balance")
TRICK_SKILLS = {traits.AGILITY: traits.ATHLETICS, traits.SMARTS: traits.TAUNT}
"""In Adventure Edition a trick is a Test with one of these."""
_BEHIND = {traits.INTIMIDATION: traits.SPIRIT, traits.TAUNT: traits.SMARTS}
"""The attribute that gives each test its range, and resists it."""


class WillMessage(LogMessage):
    TESTS = "Willing.TESTS", N_("{actor} makes a test of will · {term}")
    TRICKS = "Willing.TRICKS", N_("{actor} tries a trick · {term}")
    UNMOVED = "Willing.UNMOVED", N_("{actor} is unmoved.")
    RATTLED = "Willing.RATTLED", N_("{actor} is rattled: the next action by {other} against them gets +2.")
    OFF_BALANCE = "Willing.OFF_BALANCE", N_("{actor} is off balance: −2 Parry until their next turn.")
    SHAKEN = "Willing.SHAKEN", N_("{actor} is Shaken.")


def voice_range(state: State, sheet: Sheet, skill: str) -> int:
    return house_of(state).voice_range * sheet.die(_BEHIND[skill]).sides


def will_check(state: State, who: str, skill: str, foes: tuple[str, ...], actions: int, *others: Modifier) -> Check:
    house = house_of(state)
    if house.is_adventure:
        return skill_test(state, who, skill, foes, multi_action(actions, house), *others)
    attempt = derived.attempt(sheet_of(state, who), skill, house, opposed=True)
    challenge = Contest(
        who=who,
        attempt=attempt.with_modifiers(multi_action(actions, house), *others),
        foes=foes,
        resisted_with=_BEHIND[skill],
        subjects=resisting(skill, _BEHIND[skill]).subjects,
        prize=WillResult(who=who),
    )
    return challenge.begun(WillMessage.TESTS)


def trick_check(state: State, who: str, attribute: str, foe: str, actions: int, ruling: Modifier) -> Check:
    house = house_of(state)
    if house.is_adventure:
        skill = TRICK_SKILLS[attribute]
        return skill_test(
            state, who, skill, (foe,), multi_action(actions, house), ruling, plainly_against(sheet_of(state, foe))
        )
    attempt = derived.attempt(sheet_of(state, who), attribute, house).with_modifiers(
        multi_action(actions, house), ruling
    )
    challenge = Contest(who=who, attempt=attempt, foes=(foe,), resisted_with=attribute, prize=TrickResult(who=who))
    return challenge.begun(WillMessage.TRICKS)


@step("Rattle")
class WillResult(ContestResult):
    def run(self, draft: Draft) -> None:
        if self.successes:
            edge = Effect(UPPER_HAND, (Bonus(traits.ALL_TRAITS, 2),), foe=self.foe)
            put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(edge))
        _conclude(draft, self, WillMessage.RATTLED)


@step("Unbalance")
class TrickResult(ContestResult):
    def run(self, draft: Draft) -> None:
        if self.successes:
            exposed = Effect(OFF_BALANCE, (Bonus(traits.PARRY, -2),), turns=1, is_buff=False)
            put_sheet(draft, self.foe, sheet_of(draft.state, self.foe).with_effect(exposed))
        _conclude(draft, self, WillMessage.OFF_BALANCE)


def _conclude(draft: Draft, prize: ContestResult, on_success: WillMessage) -> None:
    tell(draft, on_success if prize.successes else WillMessage.UNMOVED, prize.foe, prize.who)
    if prize.successes > 1:
        # A second Shaken from words or a trick never wounds.
        put_sheet(draft, prize.foe, replace(sheet_of(draft.state, prize.foe), shaken=True))
        tell(draft, WillMessage.SHAKEN, prize.foe)
