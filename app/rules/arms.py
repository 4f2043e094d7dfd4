"""What a character can attack with right now, and what an attack uses up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.rules.armoury import used_up
from app.rules.belongings import split, taken_out
from app.rules.figures.attacks import COUNTS_AS_ARMED
from app.rules.figures.conditions import ONE_HANDED
from app.rules.monsters.weapons import innate_weapons
from app.rules.sheet import Item, Sheet, Weapon
from app.rules.traits import PARRY, SHOOTING, THROWING
from app.rules.words import N_, T_, Refusal, Wording

BARE_HANDS = T_("Bare hands")
_PLACES = ("main", "off")


class NoShot(Wording):
    NOT_LOADED = N_("Reload first.")
    TOO_FEW_ROUNDS = N_("That takes {needed:# shot|# shots}, and you have only {left}.")


@dataclass(frozen=True)
class Arm:
    place: str
    """`main`, `off`, or the name of a natural weapon. Each attacks once in a turn."""
    name: str
    weapon: Weapon

    @property
    def key(self) -> str:
        return f"{self.place}:{self.weapon.skill}"

    @property
    def is_bare(self) -> bool:
        return self.name == BARE_HANDS


def arms_of(sheet: Sheet) -> list[Arm]:
    """Real weapons first. Anyone can strike bare-handed, whatever else they hold."""
    found = [Arm(item.name, item.name, weapon) for item in sheet.ready if not item.hands for weapon in item.weapons]
    for place, name in zip(_PLACES, sheet.hands, strict=True):
        item = sheet.item(name)
        is_second_grip = place == "off" and item is not None and item.hands == 2
        weapons = sheet.wielded(item).weapons if item and not is_second_grip else ()
        found += [Arm(place, name or "", weapon) for weapon in weapons]
        if not any(weapon.is_melee for weapon in weapons) and (place == "main" or item is None):
            found.append(Arm(place, BARE_HANDS, Weapon()))
    if sheet.figure(ONE_HANDED) > 0:
        found = [arm for arm in found if arm.place != "off"]
    found += [Arm(name, name, weapon) for name, weapon in innate_weapons(sheet) if not sheet.item(name)]
    return sorted(found, key=lambda arm: arm.is_bare)


def hands_for(sheet: Sheet, arm: Arm) -> tuple[str, ...]:
    """The places of the hands that attack with it: none for a natural weapon."""
    if arm.place == arm.name:
        return ()
    item = None if arm.is_bare else sheet.item(arm.name)
    return _PLACES if item and item.hands == 2 else (arm.place,)


def melee_arm(sheet: Sheet) -> Arm:
    return next(arm for arm in arms_of(sheet) if arm.weapon.is_melee)


def wears_knuckles(sheet: Sheet) -> bool:
    return any(weapon.is_knuckles for item in sheet.ready for weapon in item.weapons)


def fights_as_master(sheet: Sheet) -> bool:
    return sheet.figure(COUNTS_AS_ARMED) > 0 and not wears_knuckles(sheet)


def counts_as_armed(sheet: Sheet, arm: Arm) -> bool:
    return fights_as_master(sheet) if arm.is_bare else arm.weapon.is_melee and not arm.weapon.is_knuckles


def is_unarmed(sheet: Sheet) -> bool:
    """Even a Martial Artist is, with both hands on a bow or a crossbow."""
    has_bow = any(item.hands == 2 and weapon.skill == SHOOTING for item in sheet.ready for weapon in item.weapons)
    has_weapon = any(counts_as_armed(sheet, arm) for arm in arms_of(sheet) if not arm.is_bare)
    return not has_weapon and (has_bow or not fights_as_master(sheet))


def _held(sheet: Sheet) -> list[Item]:
    """One for each hand, or one for both."""
    items = [item for name in sheet.hands if (item := sheet.item(name))]
    return items[:1] if items and items[0].hands == 2 else items


def has_two_weapons(sheet: Sheet) -> bool:
    """A melee weapon in each hand."""
    return sum(any(weapon.is_melee for weapon in item.weapons) for item in _held(sheet)) == 2


def has_one_weapon_at_most(sheet: Sheet) -> bool:
    """And no shield, nor any natural weapon."""
    held = _held(sheet)
    has_shield = any(bonus.to == PARRY and bonus.value > 0 for one in held if not one.weapons for bonus in one.bonuses)
    has_claws = any(weapon.is_melee for item in sheet.ready if not item.hands for weapon in item.weapons)
    return not (has_shield or has_claws or sum(bool(item.weapons) for item in held) > 1)


class Rounds(NamedTuple):
    loaded: int
    magazine: int
    """0 for a weapon that is fed straight from the pack."""
    spare: int | None
    """None for a weapon that takes no ammunition from the pack."""


def rounds_of(sheet: Sheet, name: str, weapon: Weapon) -> Rounds | None:
    """None for a weapon that never runs out."""
    item, spare = sheet.item(name), sheet.item(weapon.ammunition)
    if item is None or not (weapon.magazine or weapon.ammunition):
        return None
    return Rounds(item.loaded, weapon.magazine, spare.count if spare else 0 if weapon.ammunition else None)


def lack_of(sheet: Sheet, arm: Arm, rounds: int = 1) -> Refusal | None:
    """Why there is nothing to attack with, if that is so."""
    try:
        after_using(sheet, arm, rounds)
    except Refusal as lack:
        return lack
    return None


def thrown_item(sheet: Sheet, arm: Arm) -> Item | None:
    """The piece that leaves the hand in this attack."""
    item, weapon = sheet.item(arm.name), arm.weapon
    is_thrown = weapon.skill == THROWING and not (weapon.magazine or weapon.ammunition)
    return split(item, 1)[0] if item and item.hands and is_thrown else None


def after_using(sheet: Sheet, arm: Arm, rounds: int = 1) -> Sheet:
    item, weapon = sheet.item(arm.name), arm.weapon
    if item and weapon.magazine:
        if not item.loaded:
            raise Refusal(NoShot.NOT_LOADED)
        if item.loaded < rounds:
            raise Refusal(NoShot.TOO_FEW_ROUNDS, needed=rounds, left=item.loaded)
        return sheet.with_item(replace(item, loaded=item.loaded - rounds))
    if weapon.ammunition:
        if (spare := sheet.item(weapon.ammunition)) and 0 < spare.count < rounds:
            raise Refusal(NoShot.TOO_FEW_ROUNDS, needed=rounds, left=spare.count)
        return used_up(sheet, weapon.ammunition, rounds)
    if item and thrown_item(sheet, arm):
        main, off = (
            None if place == arm.place or item.hands == 2 else name
            for place, name in zip(_PLACES, sheet.hands, strict=True)
        )
        return taken_out(replace(sheet, hands=(main, off)), item.key, 1)[0]
    return sheet
