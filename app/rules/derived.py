"""What follows from a sheet. Each figure is a list of modifiers, so that its breakdown is its computation."""

from math import ceil
from typing import NamedTuple

from app.rules import traits
from app.rules.cards import JOKER
from app.rules.catalogue.rolls import implied_subjects, with_knacks
from app.rules.dice import WILD_DIE, Attempt, Modifier, Modifiers, listed, total_of
from app.rules.editions.skills import skill_rolled
from app.rules.figures.attacks import PARRIES_WITH_BOTH, in_hand
from app.rules.figures.conditions import (
    BY_WITS,
    DEATH_ROLL,
    DISTRACTED,
    EXTRA_WOUNDS,
    PHYSICAL_SKILL,
    REROLLS_ONES,
    WITH_A_SKILL,
    WOUNDS_IGNORED,
)
from app.rules.figures.edges import AGAINST_FATIGUE, BORROWED_DIE, BY_SIGHT, CARRIES_MORE, GEAR_STRENGTH
from app.rules.figures.powers import DOUBLE_PACE, HALF_PACE
from app.rules.house import House
from app.rules.monsters.movement import own_pace
from app.rules.monsters.sizes import scale_for
from app.rules.sheet import MOST_WOUNDS, Posture, Sheet, Trait
from app.rules.strength import armour_burden
from app.rules.words import T_

WOUNDS, OVERLOAD, BASE, SIZE = T_("Wounds"), T_("Overload"), T_("Base"), T_("Size")
POSTURES = {Posture.STANDING: T_("Standing"), Posture.CROUCHED: T_("Crouched"), Posture.PRONE: T_("Prone")}
TOKEN_SIZES = (0, 4, 8, 11)
"""The Size at which a token is 1, 2, 3 and 4 cells across."""
_LOWERED = {Posture.STANDING: 0, Posture.CROUCHED: -1, Posture.PRONE: -2}

_FATIGUE = T_("Fatigue")
_DISTRACTED = T_("Distracted")
_UNTRAINED = T_("Untrained")
_NEVER_BELOW_1 = T_("Never below 1")


class Load(NamedTuple):
    kilograms: float
    limit: float
    penalty: int

    @property
    def is_absurd(self) -> bool:
        return self.kilograms > 3 * self.limit


def load_of(sheet: Sheet, house: House) -> Load:
    kilograms = round(sum(item.kilograms * item.count for item in sheet.gear), 3)
    if house.is_adventure:
        return _adventure_load(sheet, house, kilograms)
    factor = house.brawny_load_factor if sheet.figure(CARRIES_MORE) > 0 else house.load_factor
    limit = round(sheet.die(traits.STRENGTH).sides * factor, 3)
    return Load(kilograms, limit, min(house.worst_load, max(0, ceil(round(kilograms / limit, 6)) - 1)))


def _adventure_load(sheet: Sheet, house: House, kilograms: float) -> Load:
    """20 lb at d4 and as much again for each step, with one penalty however far over."""
    strength = sheet.die(traits.STRENGTH)
    steps = max(1, strength.sides // 2 - 1 + max(0, strength.plus) + sheet.figure(GEAR_STRENGTH))
    limit = round(steps * 4 * house.load_factor, 3)
    return Load(kilograms, limit, house.worst_load * (kilograms > limit))


def _is_burdened(sheet: Sheet, trait: str, house: House, subjects: tuple[str, ...]) -> bool:
    """Whether overload counts against the roll."""
    if house.is_adventure:
        return sheet.linked_attribute(trait) == traits.AGILITY or (
            trait == traits.VIGOR and AGAINST_FATIGUE in (*subjects, *sheet.circumstances)
        )
    return sheet.linked_attribute(trait) in (traits.AGILITY, traits.STRENGTH)


def posture_penalty(sheet: Sheet) -> Modifier:
    return Modifier(POSTURES[sheet.posture], _LOWERED[sheet.posture])


def most_wounds(sheet: Sheet, house: House) -> int:
    """One more Incapacitates."""
    by_size = max(0, scale_for(sheet) // 2) * house.is_adventure
    return max(0, MOST_WOUNDS * sheet.wild_card + by_size + sheet.figure(EXTRA_WOUNDS))


def wound_penalty(sheet: Sheet, *, is_death_roll: bool = False) -> Modifiers:
    """With whatever ignores it, by name."""
    left = min(MOST_WOUNDS, sheet.wounds)
    parts = [Modifier(WOUNDS, -left)]
    for relief in sheet.bonuses_to(WOUNDS_IGNORED, *[DEATH_ROLL] * is_death_roll) if left else ():
        parts.append(Modifier(relief.label, min(left, relief.value)))
        left -= parts[-1].value
    return listed(*parts)


def _standing_modifiers(sheet: Sheet, trait: str, house: House, *subjects: str) -> Modifiers:
    is_physical = sheet.linked_attribute(trait) in (traits.AGILITY, traits.STRENGTH)
    throws_prone = trait == traits.THROWING and sheet.posture is Posture.PRONE and not house.ruleset.is_by_the_book
    is_hampered = trait == traits.FIGHTING or throws_prone
    kinds = () if trait in traits.ATTRIBUTES else (WITH_A_SKILL, *[PHYSICAL_SKILL] * is_physical)
    by_wits = [BY_WITS] * (sheet.linked_attribute(trait) in (traits.AGILITY, traits.SMARTS))
    return listed(
        *sheet.bonuses_to(trait, traits.ALL_TRAITS, *kinds, *by_wits, *subjects),
        *wound_penalty(sheet, is_death_roll=DEATH_ROLL in subjects),
        Modifier(_DISTRACTED, -2 * (sheet.figure(DISTRACTED) > 0)),
        Modifier(_FATIGUE, -sheet.fatigue),
        Modifier(OVERLOAD, -load_of(sheet, house).penalty * _is_burdened(sheet, trait, house, subjects)),
        *([armour_burden(sheet, house)] if sheet.linked_attribute(trait) == traits.AGILITY else []),
        *([posture_penalty(sheet)] if is_hampered else []),
    )


def attempt(sheet: Sheet, name: str, house: House, *subjects: str, opposed: bool = False) -> Attempt:
    """`subjects` are the figures, besides the trait, whose bonuses count."""
    name = skill_rolled(sheet, name, house)
    borrowed = max((one.value for one in sheet.bonuses_only_to(BORROWED_DIE, name)), default=0)
    trait = sheet.trait(name) or (Trait(name, min(12, borrowed)) if borrowed >= 4 else None)
    own = Modifier(name, trait.plus) if trait else Modifier(_UNTRAINED, -2)
    subjects += implied_subjects(sheet, name, house)
    plain = Attempt(
        name,
        trait.sides if trait else 4,
        WILD_DIE if sheet.wild_card else None,
        listed(own, *_standing_modifiers(sheet, name, house, *subjects)),
        rerolls_one=opposed and sheet.figure(REROLLS_ONES) > 0 and name not in traits.ATTRIBUTES,
    )
    return with_knacks(plain, sheet, *subjects, *[WITH_A_SKILL] * (name not in traits.ATTRIBUTES))


def _two_and_half(sheet: Sheet, name: str) -> Modifiers:
    trait = sheet.trait(name)
    return listed(Modifier(BASE, 2), Modifier(name, trait.half if trait else 0))


def parry(sheet: Sheet, *circumstances: str, house: House | None = None) -> Modifiers:
    """Under the Adventure Edition, only the better of two weapons adds to it."""
    bonuses = list(sheet.bonuses_to(traits.PARRY, *circumstances, *(in_hand(name) for name in sheet.hands if name)))
    if house and house.is_adventure and sheet.figure(PARRIES_WITH_BOTH) <= 0:
        weapons = {item.name for item in sheet.ready if item.hands and item.weapons}
        if len(parrying := [one for one in bonuses if one.label in weapons and one.value > 0]) > 1:
            bonuses.remove(min(parrying, key=lambda one: one.value))
    return _two_and_half(sheet, traits.FIGHTING) + listed(*bonuses, posture_penalty(sheet))


def armour(sheet: Sheet, *circumstances: str) -> int:
    return sheet.figure(traits.ARMOUR, *circumstances)


def toughness(sheet: Sheet, *circumstances: str) -> Modifiers:
    bonuses = sheet.bonuses_to(traits.TOUGHNESS, traits.ARMOUR, *circumstances)
    return _two_and_half(sheet, traits.VIGOR) + listed(Modifier(SIZE, sheet.size), *bonuses)


def passive_notice(sheet: Sheet, house: House) -> Modifiers:
    """Like Parry it is no roll, so a Joker adds nothing."""
    standing = _standing_modifiers(sheet, traits.NOTICE, house, BY_SIGHT)
    return _two_and_half(sheet, traits.NOTICE) + tuple(each for each in standing if each.label != JOKER.name)


def pace(sheet: Sheet, house: House) -> Modifiers:
    parts = listed(
        Modifier(BASE, sheet.pace),
        *own_pace(sheet),
        *sheet.bonuses_to(traits.PACE),
        *wound_penalty(sheet),
        armour_burden(sheet, house),
        Modifier(OVERLOAD, -load_of(sheet, house).penalty * house.load_slows),
    )
    for source in list(sheet.bonuses_to(DOUBLE_PACE))[:1]:
        parts += listed(Modifier(source.label, max(0, total_of(parts))))
    for source in list(sheet.bonuses_to(HALF_PACE))[:1]:
        parts += listed(Modifier(source.label, -(max(0, total_of(parts)) // 2)))
    return parts + listed(Modifier(_NEVER_BELOW_1, max(0, min(1, sheet.pace) - total_of(parts))))


def running_die(sheet: Sheet) -> int:
    return max(2, 6 + total_of(sheet.bonuses_to(traits.RUNNING_DIE)))


def starting_bennies(sheet: Sheet, house: House, *, of_gm: bool = False) -> int:
    base = house.gm_bennies if of_gm and house.gm_pool else house.bennies
    return max(0, base + total_of(sheet.bonuses_to(traits.BENNIES))) if sheet.wild_card else 0


def token_size(sheet: Sheet) -> int:
    return 1 + sum(sheet.size >= least for least in TOKEN_SIZES[1:])
