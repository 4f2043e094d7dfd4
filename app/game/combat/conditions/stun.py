"""The free Vigor roll with which a Stunned character starts each turn."""

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, step
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.checks import Check
from app.game.combat.conditions.inflicting import inflict, lift
from app.rules import derived, traits
from app.rules.conditions import is_stunned
from app.rules.figures.conditions import STUN_RECOVERY
from app.rules.sheet import Condition
from app.rules.words import N_


class StunMessage(LogMessage):
    RALLIES = "stun.rallies", N_("{actor} tries to recover from Stunned")


def stun_recovery(state: State, who: str) -> Check:
    attempt = derived.attempt(sheet_of(state, who), traits.VIGOR, house_of(state), STUN_RECOVERY)
    return Check(who=who, attempt=attempt, then=StunResult(who=who), deed=StunMessage.RALLIES.key)


@step("stun.result")
class StunResult(AfterRoll):
    def is_moot(self, state: State) -> bool:
        return not is_stunned(sheet_of(state, self.who))

    def run(self, draft: Draft) -> None:
        if successes := self.roll.successes():
            lift(draft, self.who, Condition.STUNNED)
            inflict(draft, self.who, Condition.VULNERABLE, turns=int(successes == 1))
