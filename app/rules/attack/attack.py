"""An attack, put together."""

from dataclasses import dataclass, replace
from functools import cached_property

from app.rules import arms, conditions, derived, traits
from app.rules.attack.choices import Use
from app.rules.attack.facts import AIM, AttackFacts
from app.rules.attack.harm import damage_of
from app.rules.attack.modifiers import RULING, WILD_ATTACK, modifiers_of, without_edge_over
from app.rules.attack.odds import AttackOdds, attack_odds
from app.rules.damage import Damage
from app.rules.dice import TARGET, Attempt, Modifier, dice_rules, total_of
from app.rules.figures.attacks import FIRST_HIT, UNMOVED
from app.rules.figures.monsters import PARRY_AFTERWARDS
from app.rules.odds import Odds, odds_of
from app.rules.sheet import Bonus, Condition, Effect, Sheet, without_named
from app.rules.words import Refusal


@dataclass(frozen=True)
class Attack(AttackFacts):
    @property
    def target_number(self) -> int:
        if self.manner.target_number is not None:
            return self.manner.target_number
        if self.target and self.is_against_parry:
            return total_of(derived.parry(self.target, *self.circumstances, house=self.house))
        return TARGET

    @cached_property
    def attempt_as_computed(self) -> Attempt:
        attempt = derived.attempt(self.attacker, self.arm.weapon.skill, self.house, traits.ATTACKS, *self.circumstances)
        return replace(attempt, count=self.dice).with_modifiers(*modifiers_of(self))

    @property
    def attempt(self) -> Attempt:
        computed = self.attempt_as_computed
        kept = tuple(modifier for modifier in computed.modifiers if modifier.label not in self.manner.waived)
        return replace(computed, modifiers=kept).with_modifiers(Modifier(RULING, self.manner.ruling))

    @cached_property
    def damage(self) -> Damage:
        return damage_of(self)

    @property
    def later_damage(self) -> Damage | None:
        """For any hit after the round's first, if that is different."""
        if not any(FIRST_HIT in bonus.when for feature in self.attacker.features for bonus in feature.bonuses):
            return None
        later = replace(self, situation=replace(self.situation, used=(*self.situation.used, Use.FIRST_HIT))).damage
        return None if replace(later, circumstances=self.circumstances) == self.damage else later

    def odds_against(self, target: Sheet) -> AttackOdds:
        """With every die aimed at that target, and before any Benny is spent."""
        later = self.later_damage if self.dice > 1 else None
        return attack_odds(self.attempt, self.target_number, self.damage, later or self.damage, target, self.house)

    @property
    def odds(self) -> AttackOdds | Odds:
        """Against its target, or else of hitting the place."""
        if self.target:
            return self.odds_against(self.target)
        return odds_of(self.attempt, self.target_number, dice_rules(self.house))

    @property
    def gains_by_stillness(self) -> bool:
        """Whether it is the better for the attacker's not moving this turn."""
        waiting = (bonus for feature in self.attacker.features for bonus in feature.bonuses if UNMOVED in bonus.when)
        if self.situation.moved or not any(waiting):
            return False
        still, moving = (replace(self, manner=replace(self.manner, moves_after=moves)) for moves in (False, True))
        return (still.attempt, still.damage.dice) != (moving.attempt, moving.damage.dice)

    @property
    def lack(self) -> Refusal | None:
        """Why there is nothing to attack with, if that is so."""
        return arms.lack_of(self.attacker, self.arm, self.rounds)

    @property
    def leaves_vulnerable(self) -> bool:
        fires_past_a_foe = self.situation.engaged and self.situation.distance > 0 and not self.arm.weapon.is_melee
        return self.house.is_adventure and (self.is_wild or fires_past_a_foe)

    @property
    def attacker_afterwards(self) -> Sheet:
        sheet = without_edge_over(arms.after_using(self.attacker, self.arm, self.rounds), self.situation.foe)
        sheet = replace(sheet, effects=without_named(sheet.effects, AIM))
        for cost in self.attacker.bonuses_to(PARRY_AFTERWARDS, *self.circumstances):
            sheet = sheet.with_effect(Effect(cost.label, (Bonus(traits.PARRY, cost.value),), turns=1, is_buff=False))
        if self.leaves_vulnerable:
            return conditions.with_condition(sheet, Condition.VULNERABLE, self.house)
        exposed = Effect(WILD_ATTACK, (Bonus(traits.PARRY, -2),), turns=1, is_buff=False)
        return sheet.with_effect(exposed) if self.is_wild else sheet
