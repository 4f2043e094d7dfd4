"""The damage that an attack deals if it hits."""

from collections.abc import Iterator

from app.rules import traits
from app.rules.attack.choices import AttackMode, Spot
from app.rules.attack.facts import LONG_RANGE, AttackFacts
from app.rules.attack.modes import NAMES
from app.rules.attack.modifiers import (
    DESPERATE_ATTACK,
    FROM_HIDING,
    SPOTS,
    SURPRISE,
    THE_DROP,
    WILD_ATTACK,
    burst_bonus,
)
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Modifiers, Sum, listed
from app.rules.figures import attacks as figures
from app.rules.figures import monsters

_SLUG = (10, 10)


def _as_die(sides: int) -> int:
    return max(2, min(12, sides))


def _weapon_dice(attack: AttackFacts) -> list[int]:
    weapon, strength = attack.arm.weapon, attack.attacker.die(traits.STRENGTH).sides
    if attack.mode is AttackMode.SLUG:
        return list(_SLUG)
    if weapon.is_shotgun:
        return list(weapon.dice[: max(1, len(weapon.dice) - min(LONG_RANGE, attack.band))])
    if not weapon.with_strength:
        return list(weapon.dice)
    is_natural = attack.arm.place == attack.arm.name
    return [strength, *(size if is_natural else min(size, attack.attacker.wielding_die) for size in weapon.dice)]


def extra_dice_of(attack: AttackFacts) -> Modifiers:
    """What adds a die to the weapon's, with the sides of that die."""
    sheet = attack.attacker
    steps = list(sheet.bonuses_to(figures.UNARMED_DIE)) if attack.is_unarmed else []
    fist = [Modifier(steps[-1].label, 2 + 2 * total)] if (total := sum(one.value for one in steps)) > 0 else []
    chi = Modifier(NAMES[AttackMode.CHI], 6 * (attack.mode is AttackMode.CHI))
    dice = (*fist, chi, *sheet.bonuses_to(figures.EXTRA_DAMAGE_DIE, *attack.circumstances))
    return tuple(Modifier(die.label, _as_die(die.value)) for die in dice if die.value > 0)


def _modifiers(attack: AttackFacts) -> Iterator[Modifier]:
    sheet, weapon, target = attack.attacker, attack.arm.weapon, attack.target
    yield Modifier(traits.STRENGTH, sheet.die(traits.STRENGTH).plus * weapon.with_strength)
    yield Modifier(attack.arm.name, weapon.plus)
    yield from sheet.bonuses_to(traits.DAMAGE, *attack.circumstances)
    for effect in sheet.effects:
        if effect.foe and effect.foe == attack.situation.foe:
            yield Modifier(effect.name, sum(bonus.value for bonus in effect.bonuses if bonus.to == traits.DAMAGE))
    yield Modifier(WILD_ATTACK, 2 * attack.is_wild)
    yield Modifier(DESPERATE_ATTACK, -attack.desperate)
    yield burst_bonus(attack)
    yield Modifier(NAMES[AttackMode.BOTH_BARRELS], 4 * (attack.mode is AttackMode.BOTH_BARRELS))
    if attack.manner.spot is Spot.HEAD and not (target and target.figure(figures.NO_VITALS) > 0):
        yield Modifier(SPOTS[Spot.HEAD].label, 4)
    yield Modifier(THE_DROP, 4 * attack.has_the_drop)
    yield Modifier(FROM_HIDING, attack.hiding_bonus * attack.house.hiding_adds_damage)
    yield Modifier(SURPRISE, attack.surprise_bonus * attack.house.hiding_adds_damage)


def damage_of(attack: AttackFacts) -> Damage:
    sheet, weapon, circumstances = attack.attacker, attack.arm.weapon, attack.circumstances
    sides = (*_weapon_dice(attack), *(die.value for die in extra_dice_of(attack)))
    doubling = next((one for one in sheet.bonuses_to(figures.DOUBLE_DAMAGE, *circumstances) if one.value > 0), None)
    return Damage(
        Sum(tuple(Handful(1, size, aces=True) for size in sides), listed(*_modifiers(attack))),
        piercing=max(0, weapon.piercing + sheet.figure(figures.PIERCING, *circumstances)),
        circumstances=circumstances,
        attacker=attack.situation.attacker,
        weapon=attack.arm.name,
        raise_die=_as_die(6 + sheet.figure(figures.RAISE_DIE, *circumstances)),
        times=2 if doubling else 1,
        multiplied_by=doubling.label if doubling else "",
        raise_finds_weak_spot=sheet.figure(monsters.FINDS_THE_THROAT, *circumstances) > 0,
        raise_d4s=max(0, min(4, sheet.figure(monsters.RAISE_D4S, *circumstances))),
        finds_weak_spot=weapon.area is not None and not attack.house.is_adventure,
    )
