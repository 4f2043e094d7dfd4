"""From damage to wounds, and Soaking them."""

from dataclasses import dataclass, replace

from app.rules import derived, traits
from app.rules.dice import Attempt, Handful, Sum, successes, total_of
from app.rules.house import House, Soaking
from app.rules.sheet import MOST_WOUNDS, Health, Posture, Sheet


@dataclass(frozen=True)
class Damage:
    dice: Sum
    piercing: int = 0
    shelter: int = 0
    """Cover from a blast, which counts as armour."""

    def with_raise(self) -> "Damage":
        """One d6, however many raises there were."""
        return replace(self, dice=replace(self.dice, handfuls=(*self.dice.handfuls, Handful(1, 6, aces=True))))

    def toughness_of(self, target: Sheet) -> int:
        pierced = min(self.piercing, max(0, derived.armour(target)) + self.shelter)
        return total_of(derived.toughness(target)) + self.shelter - pierced


@dataclass(frozen=True)
class Blow:
    """Damage that got through, before it is Soaked or taken."""

    wounds: int
    was_shaken: bool
    soaked: int = 0
    soaks: int = 0

    @property
    def left(self) -> int:
        return max(0, self.wounds - self.soaked)

    def may_soak(self, target: Sheet, house: House) -> bool:
        is_too_late = target.health is Health.DEAD or (self.soaks and house.soaking is Soaking.ONCE)
        return bool(self.left and target.bennies and not is_too_late)

    def soak_attempt(self, target: Sheet, house: House) -> Attempt:
        """The first takes the penalty for earlier wounds alone."""
        fresh = self.wounds if house.soaking is Soaking.WORSE_REROLLS else self.left
        hurt = replace(target, wounds=target.wounds + (fresh if self.soaks else 0))
        return derived.attempt(hurt, traits.VIGOR, house, traits.SOAK)

    def after_soak(self, cancelled: int, house: House) -> "Blow":
        soaked = max(self.soaked, cancelled) if house.soaking is Soaking.WORSE_REROLLS else self.soaked + cancelled
        return replace(self, soaked=soaked, soaks=self.soaks + 1)

    def taken_by(self, target: Sheet, house: House) -> Sheet:
        if self.soaked and not self.left:
            return replace(target, shaken=target.shaken and house.soaking is not Soaking.ONCE)
        wounds = target.wounds + self.left
        if wounds <= (MOST_WOUNDS if target.wild_card else 0) or not self.left:
            return replace(target, wounds=wounds, shaken=target.is_fit)
        health = Health.INCAPACITATED if target.is_fit else target.health
        return replace(target, wounds=min(wounds, MOST_WOUNDS), shaken=False, health=health, posture=Posture.PRONE)


def blow_of(damage: int, toughness: int, was_shaken: bool) -> Blow | None:
    """
    >>> [blow_of(damage, 5, was_shaken=True).wounds for damage in (5, 9, 13)]
    [1, 1, 2]
    """
    if damage < toughness:
        return None
    return Blow(max(successes(damage, toughness) - 1, int(was_shaken)), was_shaken)
