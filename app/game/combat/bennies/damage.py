"""Rerolling damage for a Benny."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage, Report
from app.engine.state import State
from app.engine.steps import Prompt, Question, Step, Stored, step
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.entities import character_of, exists, house_of, sheet_of
from app.game.characters.logs import onlookers, publish, tell
from app.rules import derived
from app.rules.damage import Damage
from app.rules.dice import Roll
from app.rules.figures.bennies import DAMAGE_REROLLS, REROLLED_DAMAGE
from app.rules.words import N_, Wording


class DamageMessage(LogMessage):
    REROLLS = "bennies.rerolls_damage", N_("{actor} spends a Benny and rerolls the damage.")


class DamageChoice(Wording):
    ACCEPT = N_("Accept")
    REROLL_DAMAGE = N_("Reroll the damage for a Benny")


class DamageStep(Step):
    """Damage against `who`, in stages, so that its dealer can be asked between them."""

    damage: Damage

    @abstractmethod
    def report(self, state: State, roll: Roll) -> Report:
        """Its `number` is the wounds."""

    @abstractmethod
    def dealt(self, draft: Draft, roll: Roll) -> Iterator[Step]: ...

    def run(self, draft: Draft) -> Iterator[Step]:
        yield from self.offered(draft, self.rolled(draft, self.damage))

    def rolled(self, draft: Draft, damage: Damage) -> Roll:
        roll = damage.roll(draft.dice)
        publish(draft, self.report(draft.state, roll), onlookers(draft.state, self.who))
        return roll

    def offered(self, draft: Draft, roll: Roll) -> Iterator[Step]:
        if (dealer := self.damage.attacker) and self.is_worth_rerolling(draft.state, dealer, roll):
            yield OfferDamageReroll(who=dealer, harm=self, roll=roll)
        else:
            yield from self.dealt(draft, roll)

    def is_worth_rerolling(self, state: State, dealer: str, roll: Roll) -> bool:
        """Not against someone unseen, of whom the question would tell, nor against an Extra who falls anyway."""
        if not exists(state, dealer):
            return False
        character, victim, house = character_of(state, dealer), sheet_of(state, self.who), house_of(state)
        return (
            (house.damage_rerolls or character.sheet.figure(DAMAGE_REROLLS) > 0)
            and bennies_of(state, dealer) > 0
            and dealer != self.who
            and (character.owner is None or character.owner in onlookers(state, self.who))
            and victim.is_fit
            and (
                victim.wild_card
                or victim.wounds + self.report(state, roll).number <= derived.most_wounds(victim, house)
            )
        )


@step("bennies.damage_rolled")
class OfferDamageReroll(Prompt):
    harm: Stored[DamageStep]
    roll: Roll
    """The best so far."""

    @property
    def involved(self) -> tuple[str, ...]:
        return self.who, self.harm.who

    def question(self, state: State) -> Question:
        choices = (DamageChoice.ACCEPT, *[DamageChoice.REROLL_DAMAGE] * (bennies_of(state, self.who) > 0))
        return Question(self.harm.report(state, self.roll), choices)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if choice is DamageChoice.ACCEPT:
            yield from self.harm.dealt(draft, self.roll)
            return
        spend_benny(draft, self.who)
        tell(draft, DamageMessage.REROLLS, self.who)
        damage = self.harm.damage
        modifiers = (*damage.dice.modifiers, *sheet_of(draft.state, self.who).bonuses_to(REROLLED_DAMAGE))
        fresh = self.harm.rolled(draft, replace(damage, dice=replace(damage.dice, modifiers=modifiers)))
        yield from self.harm.offered(draft, max(self.roll, fresh, key=lambda roll: roll.total))
