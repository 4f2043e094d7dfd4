"""From damage to wounds, and Soaking them."""

from dataclasses import dataclass, replace

from app.rules import derived, traits
from app.rules.bounds import AnySides, DiceCount
from app.rules.dice import (
    HOUSE_DICE,
    RAISE,
    Attempt,
    Dice,
    DiceRules,
    Handful,
    Modifier,
    Roll,
    Sum,
    listed,
    successes,
    total_of,
)
from app.rules.figures.attacks import AT_A_LEG, AT_AN_ARM, AT_THE_HEAD
from app.rules.house import House, Soaking
from app.rules.monsters.defences import Defences
from app.rules.monsters.materials import with_materials
from app.rules.odds import chance_of_reaching
from app.rules.sheet import MOST_WOUNDS, Health, Sheet
from app.rules.words import T_

DOUBLED = T_("Doubled")


@dataclass(frozen=True)
class Damage:
    dice: Sum
    piercing: int = 0
    shelter: int = 0
    """Cover from a blast, which counts as armour."""
    circumstances: tuple[str, ...] = ()
    """Of the attack, with its weapon's trappings: magical, at the head, with the Drop, silver."""
    attacker: str | None = None
    """A character's id."""
    weapon: str = ""
    """The name of what dealt it."""
    raise_die: AnySides = 6
    times: int = 1
    """The total is multiplied by this."""
    multiplied_by: str = ""
    """The name of what does so."""
    finds_weak_spot: bool = False
    """It meets the armour of the least protected part."""
    raise_finds_weak_spot: bool = False
    raise_d4s: DiceCount = 0
    """Added by a raise, besides its usual die."""

    def with_raise(self) -> "Damage":
        """One die, however many raises there were."""
        more = (Handful(1, self.raise_die, aces=True), *[Handful(1, 4, aces=True)] * self.raise_d4s)
        dice = replace(self.dice, handfuls=(*self.dice.handfuls, *more))
        return replace(self, dice=dice, finds_weak_spot=self.finds_weak_spot or self.raise_finds_weak_spot)

    def roll(self, dice: Dice) -> Roll:
        rolled = self.dice.roll(dice)
        more = Modifier(self.multiplied_by or DOUBLED, max(0, rolled.total) * (self.times - 1))
        return replace(rolled, modifiers=rolled.modifiers + listed(more))

    def chance_of(self, total: int, rules: DiceRules = HOUSE_DICE) -> float:
        """Or more."""
        return chance_of_reaching(self.dice, -(-total // self.times) if total > 0 else total, rules)

    def chances_against(self, target: Sheet, rules: DiceRules) -> tuple[float, float]:
        """Of Shaken or worse, and of a Wound."""
        toughness, defences = self.toughness_of(target), self.defences_of(target)
        if defences.immunity:
            return 0.0, 0.0
        harms = self.chance_of(defences.roll_needed(toughness), rules)
        to_wound = toughness + RAISE * (not target.shaken or bool(defences.hardiness))
        return harms, 0.0 if defences.invulnerability else self.chance_of(defences.roll_needed(to_wound), rules)

    def defences_of(self, target: Sheet) -> Defences:
        return Defences(target, with_materials(self.circumstances))

    def blow_against(self, target: Sheet, rolled: int) -> "Blow | None":
        defences = self.defences_of(target)
        total = rolled + total_of(defences.changes_to(rolled))
        blow = blow_of(total, self.toughness_of(target), target.shaken and not defences.hardiness)
        if blow is None or defences.immunity:
            return None
        return Blow(0 if defences.invulnerability else blow.wounds, target.shaken)

    def toughness_of(self, target: Sheet) -> int:
        parts = ((), (AT_THE_HEAD,), (AT_AN_ARM,), (AT_A_LEG,)) if self.finds_weak_spot else ((),)
        return min(self._toughness_at(target, (*self.circumstances, *part)) for part in parts)

    def _toughness_at(self, target: Sheet, circumstances: tuple[str, ...]) -> int:
        pierced = min(self.piercing, max(0, derived.armour(target, *circumstances)) + self.shelter)
        return total_of(derived.toughness(target, *circumstances)) + self.shelter - pierced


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
        wounds, most = target.wounds + self.left, derived.most_wounds(target, house)
        target = replace(target, tended_by=()) if self.left else target
        if wounds <= most or not self.left:
            return replace(target, wounds=wounds, shaken=target.is_fit)
        return replace(target.knocked_out, wounds=min(wounds, max(most, MOST_WOUNDS)))


def blow_of(damage: int, toughness: int, was_shaken: bool) -> Blow | None:
    """
    >>> [blow_of(damage, 5, was_shaken=True).wounds for damage in (5, 9, 13)]
    [1, 1, 2]
    """
    if damage < toughness:
        return None
    return Blow(max(successes(damage, toughness) - 1, int(was_shaken)), was_shaken)
