"""Chi: once a fight, an attack is rolled again for the attacker who missed or the victim who was hit."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage, log_message
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.entities import fight_around
from app.game.combat.strikes.uses import note_use, uses_left
from app.rules.attack.choices import Use
from app.rules.dice import TARGET, Roll
from app.rules.figures.attacks import CHANNELS_CHI
from app.rules.words import N_, Wording


class ChiMessage(LogMessage):
    USES = "attack.chi", N_("{actor} calls on Chi, and the attack is rolled again.")


class ChiChoice(Wording):
    LET_STAND = N_("Let it stand")
    USE_CHI = N_("Reroll it with Chi")


def _has_chi(state: State, who: str) -> bool:
    is_able = fight_around(state, who) is not None and sheet_of(state, who).is_fit
    return is_able and uses_left(state, who, Use.CHI, CHANNELS_CHI) > 0


def open_to_chi(state: State, attack: Check) -> Check:
    if not any(_has_chi(state, member) for member in attack.involved):
        return attack
    return replace(attack, then=AwaitChi(who=attack.who, attack=attack))


@step("attack.await_chi")
class AwaitChi(AfterRoll):
    attack: Check

    def run(self, draft: Draft) -> Iterator[Step]:
        attack = self.attack
        has_hit = self.roll.successes(TARGET if attack.target is None else attack.target)
        yield OfferChi(who=attack.other if has_hit and attack.other else self.who, attack=attack, roll=self.roll)


@step("attack.offer_chi")
class OfferChi(Prompt):
    attack: Check
    roll: Roll

    @property
    def involved(self) -> tuple[str, ...]:
        return self.attack.involved

    def question(self, state: State) -> Question:
        stands = self.roll.snake_eyes and house_of(state).snake_eyes_stand
        told = self.attack.report(state, self.roll, log_message(self.attack.deed))
        return Question(told, (ChiChoice.LET_STAND, *[ChiChoice.USE_CHI] * (_has_chi(state, self.who) and not stands)))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if choice is ChiChoice.USE_CHI:
            note_use(draft, self.who, Use.CHI)
            tell(draft, ChiMessage.USES, self.who)
            yield open_to_chi(draft.state, self.attack)
        elif self.attack.then:
            yield replace(self.attack.then, roll=self.roll)
