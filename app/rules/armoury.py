"""Built-in gear, and carrying it."""

from dataclasses import replace

from app.grid.areas import Shape
from app.rules.sheet import Bonus, Item, Sheet, Weapon
from app.rules.traits import ARMOUR, PARRY, SHOOTING, THROWING
from app.rules.words import N_, T_, Refusal, Wording

ARROW, BOLT, CARTRIDGE = T_("Arrow"), T_("Crossbow bolt"), T_("Cartridge")
_FIRED = Weapon(skill=SHOOTING, with_strength=False, dice=(6, 6), reach=12)

ARMOURY = (
    Item(T_("Dagger"), 0.5, weapons=(Weapon(dice=(4,)), Weapon(skill=THROWING, dice=(4,), reach=3))),
    Item(T_("Knuckles"), 0.5, weapons=(Weapon(dice=(4,), is_knuckles=True),)),
    Item(T_("Club"), 1.0, weapons=(Weapon(dice=(4,)),)),
    Item(T_("Short sword"), 2.0, weapons=(Weapon(dice=(6,)),)),
    Item(T_("Long sword"), 4.0, weapons=(Weapon(dice=(8,)),)),
    Item(T_("Great axe"), 7.0, hands=2, weapons=(Weapon(dice=(10,), piercing=1),), bonuses=(Bonus(PARRY, -1),)),
    Item(T_("Spear"), 2.5, hands=2, weapons=(Weapon(dice=(6,), reach=1),), bonuses=(Bonus(PARRY, 1),)),
    Item(T_("Bow"), 1.5, hands=2, weapons=(replace(_FIRED, ammunition=ARROW),)),
    Item(
        T_("Crossbow"),
        5.0,
        hands=2,
        weapons=(replace(_FIRED, reach=15, piercing=2, ammunition=BOLT, magazine=1),),
        loaded=1,
    ),
    Item(
        T_("Pistol"),
        1.5,
        weapons=(replace(_FIRED, piercing=1, ammunition=CARTRIDGE, magazine=7, is_pistol=True),),
        loaded=7,
    ),
    Item(T_("Fire bomb"), 1.0, weapons=(replace(_FIRED, skill=THROWING, reach=5, area=Shape.MEDIUM),)),
    Item(T_("Flame pot"), 4.0, hands=2, weapons=(replace(_FIRED, reach=0, area=Shape.CONE),)),
    Item(ARROW, 0.1, count=20),
    Item(BOLT, 0.1, count=10, weapons=(Weapon(dice=(4,), accuracy=-1),), bonuses=(Bonus(PARRY, -1),)),
    Item(CARTRIDGE, 0.02, count=21),
    Item(T_("Shield"), 4.0, bonuses=(Bonus(PARRY, 1),)),
    Item(T_("Leather armour"), 7.0, hands=0, bonuses=(Bonus(ARMOUR, 1),)),
    Item(T_("Mail shirt"), 12.0, hands=0, bonuses=(Bonus(ARMOUR, 2),)),
)
BY_NAME = {item.name: item for item in ARMOURY}


class NoGear(Wording):
    NOT_CARRIED = N_("You have no “{term}” left.")
    NOTHING_TO_RELOAD = N_("Nothing in hand needs reloading.")


def with_count(sheet: Sheet, item: Item, count: int) -> Sheet:
    """Whatever runs out leaves the hands."""
    gear = tuple(
        other for other in sheet.with_item(replace(item, count=count)).gear if count > 0 or other.key != item.key
    )
    main, off = (None if name == item.key and count < 1 else name for name in sheet.hands)
    if main == off == item.key and count * item.hands < 2:
        off = None
    return replace(sheet, gear=gear, hands=(main, off))


def given(sheet: Sheet, item: Item) -> Sheet:
    had = sheet.item(item.key)
    return with_count(sheet, had or item, item.count + (had.count if had else 0))


def used_up(sheet: Sheet, name: str, count: int = 1) -> Sheet:
    item = sheet.item(name)
    if item is None or item.count < count:
        raise Refusal(NoGear.NOT_CARRIED, term=name)
    return with_count(sheet, item, item.count - count)


def packed_in(sheet: Sheet) -> list[Item]:
    """What could still be taken in hand."""
    return [item for item in sheet.gear if item.hands and sheet.hands.count(item.name) < min(2, item.count)]


def holding(sheet: Sheet, hand: int, name: str | None) -> Sheet:
    """What was in that hand goes into the pack."""
    item, other = sheet.item(name), sheet.item(sheet.hands[1 - hand])
    if name and (item is None or not item.hands):
        raise Refusal(NoGear.NOT_CARRIED, term=name)
    if item and item.hands == 2:
        return replace(sheet, hands=(name, name))
    stays = other.name if other and other.hands < 2 and (other != item or other.count > 1) else None
    return replace(sheet, hands=(stays, name) if hand else (name, stays))


def reloadable(sheet: Sheet) -> tuple[Item, Weapon] | None:
    wanting = ((item, weapon) for item in sheet.ready for weapon in item.weapons if item.loaded < weapon.magazine)
    return next(wanting, None)


def reloaded(sheet: Sheet) -> Sheet:
    if (found := reloadable(sheet)) is None:
        raise Refusal(NoGear.NOTHING_TO_RELOAD)
    item, weapon = found
    shots = weapon.magazine - item.loaded
    if weapon.ammunition:
        spare = sheet.item(weapon.ammunition)
        shots = min(shots, spare.count if spare else 1)
        sheet = used_up(sheet, weapon.ammunition, shots)
    return sheet.with_item(replace(item, loaded=item.loaded + shots))


def can_reload(sheet: Sheet) -> bool:
    found = reloadable(sheet)
    return found is not None and (not found[1].ammunition or sheet.item(found[1].ammunition) is not None)
