"""An attack: its modifiers, target number, damage and odds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.grid.cover import OUT_OF_SIGHT
from app.rules import arms, derived, traits
from app.rules.arms import Arm
from app.rules.damage import Damage
from app.rules.dice import RAISE, TARGET, Attempt, Handful, Modifier, Sum, listed, total_of
from app.rules.edges import AMBIDEXTROUS, BRAWLER, MARTIAL_ARTIST
from app.rules.house import House
from app.rules.movement import multi_action
from app.rules.odds import chance_of_reaching, odds_of
from app.rules.sheet import Bonus, Effect, Posture, Sheet, named, without_named
from app.rules.words import N_, T_, Wording

WILD_ATTACK, AIM, THE_DROP, RULING = T_("Wild Attack"), T_("Aim"), T_("The Drop"), T_("GM's ruling")
FROM_HIDING, _HEAD = T_("From hiding"), T_("At the head")
_COVERS = ("", T_("Light cover"), T_("Medium cover"), T_("Heavy cover"), T_("Heavy cover"))
_BANDS = ((1, T_("Short range"), 0), (2, T_("Medium range"), -2), (4, T_("Long range"), -4))
_SHELTERS = {
    Posture.CROUCHED: Modifier(T_("Target is crouched"), -1),
    Posture.PRONE: Modifier(T_("Target is prone"), -2),
}

_SURPRISE = T_("Surprise attack")
_OFF_HAND = T_("Off hand")
_POOR_LIGHT = T_("Poor light")
_AT_A_LIMB = T_("At a limb")
_GANG_UP = T_("Gang-up")
_UNARMED_DEFENDER = T_("Unarmed defender")
EVASIVE_TARGET = T_("Evasive target")
_TARGET_SIZE = T_("Target's size")
_INVISIBLE_TARGET = T_("Invisible target")


class NoAttack(Wording):
    OUT_OF_REACH = N_("Too far: the distance is {distance}, and this reaches {reach}. Neighbours are at 0.")
    NO_LINE = N_("The target is out of sight from here.")
    ENGAGED = N_("With an enemy next to you, only a pistol can be fired.")


class Spot(StrEnum):
    BODY = "body"
    LIMB = "limb"
    HEAD = "head"


@dataclass(frozen=True, kw_only=True)
class Situation:
    distance: int = 0
    hidden_corners: int = 0
    darkness: int = 0
    """The penalty for poor light on the target."""
    gang: int = 0
    """The attacker's allies who are next to the target."""
    engaged: bool = False
    from_hiding: bool = False
    surprise: bool = False
    """The first attack of an ambush. It adds to any damage, and to the roll in melee."""
    actions: int = 1
    foe: str | None = None


@dataclass(frozen=True, kw_only=True)
class Manner:
    """The attacker's choices, and then the GM's."""

    wild: bool = False
    spot: Spot = Spot.BODY
    drop: bool = False
    ruling: int = 0
    waived: tuple[str, ...] = ()
    target_number: int | None = None


class AttackOdds(NamedTuple):
    hit: float
    with_raise: float
    shaken: float
    """Or worse."""
    wound: float


@dataclass(frozen=True)
class Attack:
    house: House
    attacker: Sheet
    arm: Arm
    target: Sheet | None
    """None for a place."""
    situation: Situation
    manner: Manner = Manner()

    @property
    def reach(self) -> int:
        weapon = self.arm.weapon
        return weapon.reach * (1 if weapon.is_melee else _BANDS[-1][0])

    @property
    def band(self) -> int:
        """0 for short range, 1 for medium, and 2 for long."""
        return sum(self.situation.distance > self.arm.weapon.reach * times for times, _, _ in _BANDS[:-1])

    @property
    def obstacle(self) -> NoAttack | None:
        weapon = self.arm.weapon
        if self.situation.distance > self.reach:
            return NoAttack.OUT_OF_REACH
        if self.situation.hidden_corners == OUT_OF_SIGHT:
            return NoAttack.NO_LINE
        if self.situation.engaged and not (weapon.is_melee or weapon.is_pistol):
            return NoAttack.ENGAGED
        return None

    @property
    def is_wild(self) -> bool:
        return self.manner.wild and self.arm.weapon.is_melee

    @property
    def hiding_bonus(self) -> int:
        is_helped = self.situation.from_hiding and (self.arm.weapon.is_melee or self.house.hiding_helps_shots)
        return self.house.hiding_bonus * (is_helped and not self.situation.surprise)

    @property
    def surprise_bonus(self) -> int:
        return self.house.hiding_bonus * self.situation.surprise

    @property
    def is_against_parry(self) -> bool:
        weapon = self.arm.weapon
        return self.target is not None and (weapon.is_melee or (weapon.is_pistol and not self.situation.distance))

    @property
    def target_number(self) -> int:
        if self.manner.target_number is not None:
            return self.manner.target_number
        return total_of(derived.parry(self.target)) if self.target and self.is_against_parry else TARGET

    @property
    def attempt_as_computed(self) -> Attempt:
        rules = (_by_circumstance, _by_choice, _in_melee if self.arm.weapon.is_melee else _at_range, _by_target)
        attempt = derived.attempt(self.attacker, self.arm.weapon.skill, self.house, traits.ATTACKS)
        return attempt.with_modifiers(*(modifier for rule in rules for modifier in rule(self)))

    @property
    def attempt(self) -> Attempt:
        computed = self.attempt_as_computed
        kept = tuple(modifier for modifier in computed.modifiers if modifier.label not in self.manner.waived)
        return replace(computed, modifiers=kept).with_modifiers(Modifier(RULING, self.manner.ruling))

    @property
    def damage(self) -> Damage:
        sheet, weapon, strength = self.attacker, self.arm.weapon, self.attacker.die(traits.STRENGTH)
        sides = list(weapon.dice)
        if weapon.with_strength:
            is_natural = self.arm.place == self.arm.name
            sides = [strength.sides, *(size if is_natural else min(size, strength.sides) for size in sides)]
        bare = self.arm.is_bare and not arms.wears_knuckles(sheet)
        if bare and sheet.has(MARTIAL_ARTIST):
            sides.append(4)
        modifiers = listed(
            Modifier(traits.STRENGTH, strength.plus * weapon.with_strength),
            Modifier(self.arm.name, weapon.plus),
            Modifier(BRAWLER, 2 * (bare and sheet.has(BRAWLER))),
            *sheet.bonuses_to(traits.DAMAGE),
            Modifier(WILD_ATTACK, 2 * self.is_wild),
            Modifier(_HEAD, 4 * (self.manner.spot is Spot.HEAD)),
            Modifier(THE_DROP, 4 * self.manner.drop),
            Modifier(FROM_HIDING, self.hiding_bonus * self.house.hiding_adds_damage),
            Modifier(_SURPRISE, self.surprise_bonus * self.house.hiding_adds_damage),
        )
        return Damage(Sum(tuple(Handful(1, size, aces=True) for size in sides), modifiers), weapon.piercing)

    def odds_against(self, target: Sheet) -> AttackOdds:
        """Before any Benny is spent."""
        hit, with_raise = odds_of(self.attempt, self.target_number)
        plain, raised, toughness = self.damage.dice, self.damage.with_raise().dice, self.damage.toughness_of(target)

        def reaching(number: int) -> float:
            return (hit - with_raise) * chance_of_reaching(plain, number) + with_raise * chance_of_reaching(
                raised, number
            )

        return AttackOdds(hit, with_raise, reaching(toughness), reaching(toughness + RAISE * (not target.shaken)))

    @property
    def attacker_afterwards(self) -> Sheet:
        sheet = without_edge_over(arms.after_using(self.attacker, self.arm), self.situation.foe)
        sheet = replace(sheet, effects=without_named(sheet.effects, AIM))
        exposed = Effect(WILD_ATTACK, (Bonus(traits.PARRY, -2),), turns=1, is_buff=False)
        return sheet.with_effect(exposed) if self.is_wild else sheet


def edge_over(sheet: Sheet, foe: str | None) -> Iterator[Modifier]:
    for effect in sheet.effects:
        if foe and effect.foe == foe:
            yield Modifier(effect.name, sum(bonus.value for bonus in effect.bonuses))


def without_edge_over(sheet: Sheet, foe: str | None) -> Sheet:
    return replace(sheet, effects=tuple(effect for effect in sheet.effects if not foe or effect.foe != foe))


def _by_circumstance(attack: Attack) -> Iterator[Modifier]:
    situation = attack.situation
    yield multi_action(situation.actions, attack.house)
    yield Modifier(_OFF_HAND, -2 * (attack.arm.place == "off" and not attack.attacker.has(AMBIDEXTROUS)))
    yield Modifier(attack.arm.name, attack.arm.weapon.accuracy)
    yield Modifier(_POOR_LIGHT, -situation.darkness)
    yield Modifier(FROM_HIDING, attack.hiding_bonus)
    yield Modifier(_SURPRISE, attack.surprise_bonus * attack.arm.weapon.is_melee)
    yield from edge_over(attack.attacker, situation.foe)


def _by_choice(attack: Attack) -> Iterator[Modifier]:
    yield Modifier(WILD_ATTACK, 2 * attack.is_wild)
    yield Modifier(_AT_A_LIMB, -2 * (attack.manner.spot is Spot.LIMB))
    yield Modifier(_HEAD, -4 * (attack.manner.spot is Spot.HEAD))
    yield Modifier(THE_DROP, 4 * attack.manner.drop)


def _cover(attack: Attack) -> Modifier:
    corners = attack.situation.hidden_corners
    return Modifier(_COVERS[corners], -attack.house.cover_value(corners))


def _in_melee(attack: Attack) -> Iterator[Modifier]:
    yield _cover(attack)
    if not attack.situation.distance:
        yield Modifier(_GANG_UP, min(attack.house.most_gang_up, attack.situation.gang))
    if attack.target and arms.counts_as_armed(attack.attacker, attack.arm) and arms.is_unarmed(attack.target):
        yield Modifier(_UNARMED_DEFENDER, attack.house.unarmed_bonus)


def _at_range(attack: Attack) -> Iterator[Modifier]:
    yield Modifier(*_BANDS[attack.band][1:])
    yield Modifier(AIM, 2 * (named(attack.attacker.effects, AIM) is not None))
    shelters = [_cover(attack)]
    if target := attack.target:
        if target.posture in _SHELTERS and attack.situation.distance >= attack.house.posture_distance:
            shelters.append(_SHELTERS[target.posture])
        yield Modifier(EVASIVE_TARGET, -total_of(target.bonuses_to(traits.EVASION)))
    yield from shelters if attack.house.posture_stacks else [min(shelters, key=lambda shelter: shelter.value)]


def _by_target(attack: Attack) -> Iterator[Modifier]:
    if target := attack.target:
        yield Modifier(_TARGET_SIZE, 2 * ((target.size >= 4) + (target.size >= 8) - (target.size <= -2)))
        yield Modifier(_INVISIBLE_TARGET, -4 * target.is_invisible)
