"""Common weapons and armour, as each edition has them. The arena's own are in `app.rules.armoury`."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from app.grid.areas import Shape
from app.rules import names
from app.rules.armoury import ARMOURY, ARROW, BOLT, CARTRIDGE
from app.rules.figures.attacks import AT_A_LEG, AT_AN_ARM, AT_THE_HEAD, EDGED, HEAVY_WEAPON, IMPROVISED, RANGED
from app.rules.house import Edition, House
from app.rules.sheet import Bonus, Item, Weapon
from app.rules.traits import ARMOUR, PARRY, SHOOTING, THROWING
from app.rules.words import T_

STONE, SHELL, BALL = T_("Sling stone"), T_("Shotgun shell"), T_("Powder and ball")


@dataclass(frozen=True)
class GearEntry:
    id: str
    """Stored on sheets: never change it."""
    deluxe: Item
    adventure: Item

    def item(self, edition: Edition) -> Item:
        return replace(self.adventure if edition is Edition.ADVENTURE else self.deluxe, entry=self.id)


def _entry(key: str, deluxe: Item, **adventure: Any) -> GearEntry:
    """The keywords are what the Adventure Edition has otherwise."""
    return GearEntry(key, deluxe, replace(deluxe, **adventure))


def _blade(*dice: int, **more: Any) -> tuple[Weapon, ...]:
    return (Weapon(dice=dice, trappings=(EDGED,), **more),)


def _blunt(*dice: int, **more: Any) -> tuple[Weapon, ...]:
    return (Weapon(dice=dice, **more),)


def _thrown(die: int, reach: int = 3) -> tuple[Weapon, ...]:
    return _blade(die, skill=THROWING, reach=reach)


def _shot(reach: int, *dice: int, **more: Any) -> tuple[Weapon, ...]:
    usual = {"skill": SHOOTING, "ammunition": CARTRIDGE, "trappings": (EDGED,)}
    return (Weapon(with_strength=False, dice=dice, reach=reach, **{**usual, **more}),)


def _gun(name: str, kilograms: float, weapons: tuple[Weapon, ...], least_strength: int = 0) -> Item:
    hands, loaded = 1 if weapons[0].is_pistol else 2, weapons[0].magazine
    return Item(name, kilograms, hands=hands, weapons=weapons, loaded=loaded, least_strength=least_strength)


def _parry(value: int) -> tuple[Bonus, ...]:
    return (Bonus(PARRY, value),)


def _armour(value: int, *bare: str) -> tuple[Bonus, ...]:
    """On the torso, and every other part that is not left bare."""
    return (Bonus(ARMOUR, value), *(Bonus(ARMOUR, -value, (part,)) for part in bare))


def _worn(name: str, kilograms: float, bonuses: tuple[Bonus, ...]) -> Item:
    return Item(name, kilograms, hands=0, bonuses=bonuses)


_ALL_BUT_THE_TORSO = (AT_THE_HEAD, AT_AN_ARM, AT_A_LEG)
_AUTOMATIC = {"rate_of_fire": 3, "magazine": 30}
_SIDEARM = {"is_pistol": True, "is_semi_automatic": True}
_SHOTGUN = {"is_shotgun": True, "ammunition": SHELL}
_MUZZLE_LOADER = {"ammunition": BALL, "magazine": 1}
_BLAST = {"ammunition": "", "trappings": ()}

_MELEE = (
    _entry("dagger", Item(T_("Dagger"), 0.5, weapons=_blade(4) + _thrown(4))),
    _entry("short_sword", Item(T_("Short sword"), 2.0, weapons=_blade(6)), kilograms=1.0),
    _entry("long_sword", Item(T_("Long sword"), 4.0, weapons=_blade(8)), kilograms=1.5),
    _entry(
        "great_sword",
        Item(T_("Great sword"), 5.5, hands=2, weapons=_blade(10), bonuses=_parry(-1)),
        kilograms=3.0,
        bonuses=(),
    ),
    _entry("rapier", Item(T_("Rapier"), 1.5, weapons=_blade(4), bonuses=_parry(1)), kilograms=1.0),
    _entry(
        "katana",
        Item(T_("Katana"), 3.0, weapons=_blade(6, plus=2, piercing=2)),
        kilograms=1.5,
        hands=2,
        weapons=_blade(6, plus=1),
    ),
    _entry("hand_axe", Item(T_("Hand axe"), 1.0, weapons=_blade(6) + _thrown(6))),
    _entry("battle_axe", Item(T_("Battle axe"), 4.5, weapons=_blade(8)), kilograms=2.0),
    _entry(
        "great_axe",
        Item(T_("Great axe"), 7.0, hands=2, weapons=_blade(10, piercing=1), bonuses=_parry(-1)),
        kilograms=3.0,
        weapons=_blade(10, piercing=2),
    ),
    _entry("club", Item(T_("Club"), 1.0, weapons=_blunt(4))),
    _entry("mace", Item(T_("Mace"), 2.0, weapons=_blunt(6))),
    _entry("warhammer", Item(T_("Warhammer"), 3.5, weapons=_blunt(6, piercing=1)), kilograms=1.0),
    _entry(
        "maul",
        Item(T_("Maul"), 9.0, hands=2, weapons=_blunt(8, piercing=2), bonuses=_parry(-1)),
        kilograms=4.5,
        weapons=_blunt(10),
        bonuses=(),
    ),
    _entry("staff", Item(T_("Staff"), 3.5, hands=2, weapons=_blunt(4, reach=1), bonuses=_parry(1)), kilograms=2.0),
    _entry("spear", Item(T_("Spear"), 2.5, hands=2, weapons=_blade(6, reach=1), bonuses=_parry(1)), kilograms=1.5),
    _entry("javelin", Item(T_("Javelin"), 1.5, weapons=_thrown(6), least_strength=6)),
    _entry("halberd", Item(T_("Halberd"), 7.0, hands=2, weapons=_blade(8, reach=1)), kilograms=3.0),
    _entry("pike", Item(T_("Pike"), 11.0, hands=2, weapons=_blade(8, reach=2)), kilograms=8.0),
    _entry(
        "improvised_weapon",
        Item(
            T_("Improvised weapon"),
            1.0,
            weapons=_blunt(4, trappings=(IMPROVISED,)) + _blunt(4, trappings=(IMPROVISED,), skill=THROWING, reach=3),
        ),
    ),
)

_RANGED = (
    _entry("sling", Item(T_("Sling"), 0.5, weapons=_blunt(4, skill=THROWING, reach=4, ammunition=STONE))),
    _entry("bow", _gun(T_("Bow"), 1.5, _shot(12, 6, 6, ammunition=ARROW), 6)),
    _entry(
        "long_bow",
        _gun(T_("Long bow"), 2.5, _shot(15, 6, 6, ammunition=ARROW), 8),
        kilograms=1.5,
        weapons=_shot(15, 6, 6, ammunition=ARROW, piercing=1),
    ),
    _entry(
        "crossbow",
        _gun(T_("Crossbow"), 4.5, _shot(15, 6, 6, piercing=2, ammunition=BOLT, magazine=1), 6),
        kilograms=2.5,
        weapons=_shot(10, 6, 6, piercing=2, ammunition=BOLT, magazine=1),
    ),
    _entry(
        "flintlock_pistol", _gun(T_("Flintlock pistol"), 1.5, _shot(5, 6, 6, plus=1, is_pistol=True, **_MUZZLE_LOADER))
    ),
    _entry("musket", _gun(T_("Musket"), 7.0, _shot(10, 8, 8, **_MUZZLE_LOADER), 6)),
    _entry("pistol", _gun(T_("Pistol"), 1.5, _shot(12, 6, 6, piercing=1, magazine=17, **_SIDEARM))),
    _entry("revolver", _gun(T_("Revolver"), 2.0, _shot(12, 6, 6, plus=1, piercing=1, magazine=6, is_pistol=True))),
    _entry(
        "heavy_pistol",
        _gun(T_("Heavy pistol"), 3.5, _shot(15, 8, 8, piercing=2, magazine=7, **_SIDEARM)),
        least_strength=6,
    ),
    _entry(
        "submachine_gun", _gun(T_("Submachine gun"), 4.5, _shot(12, 6, 6, piercing=1, **_AUTOMATIC)), least_strength=6
    ),
    _entry("hunting_rifle", _gun(T_("Hunting rifle"), 3.5, _shot(24, 8, 8, piercing=2, magazine=5), 6)),
    _entry(
        "assault_rifle",
        _gun(T_("Assault rifle"), 3.5, _shot(24, 8, 8, piercing=2, has_burst=True, **_AUTOMATIC)),
        least_strength=6,
    ),
    _entry(
        "sniper_rifle",
        _gun(T_("Sniper rifle"), 16.0, _shot(50, 10, 10, piercing=4, magazine=10, trappings=(EDGED, HEAVY_WEAPON)), 8),
    ),
    _entry(
        "machine_gun",
        _gun(T_("Machine gun"), 15.0, _shot(30, 8, 8, plus=1, piercing=2, rate_of_fire=3, magazine=100), 8),
    ),
    _entry("shotgun", _gun(T_("Shotgun"), 3.5, _shot(12, 6, 6, 6, magazine=6, **_SHOTGUN))),
    _entry(
        "double_barrelled_shotgun",
        _gun(T_("Double-barrelled shotgun"), 5.0, _shot(12, 6, 6, 6, magazine=2, **_SHOTGUN)),
        least_strength=6,
    ),
    _entry(
        "grenade",
        Item(
            T_("Grenade"),
            1.0,
            weapons=_shot(5, 6, 6, 6, skill=THROWING, area=Shape.MEDIUM, allows_evasion=True, **_BLAST),
        ),
    ),
    _entry(
        "grenade_launcher",
        _gun(T_("Grenade launcher"), 3.0, _shot(24, 8, 8, 8, 8, area=Shape.MEDIUM, magazine=1, **_BLAST)),
    ),
)

_AMMUNITION = (
    _entry("sling_stone", Item(STONE, 0.05, count=20)),
    _entry("powder_and_ball", Item(BALL, 0.05, count=20)),
    _entry("shotgun_shell", Item(SHELL, 0.04, count=25)),
)

_ARMOUR = (
    _entry(
        "leather_armour",
        _worn(T_("Leather armour"), 7.0, _armour(1, AT_THE_HEAD)),
        bonuses=_armour(2, AT_THE_HEAD),
        least_strength=6,
    ),
    _entry(
        "mail_shirt",
        _worn(T_("Mail shirt"), 12.0, _armour(2, AT_THE_HEAD)),
        bonuses=_armour(3, AT_THE_HEAD, AT_A_LEG),
        least_strength=8,
    ),
    _entry(
        "plate_corselet",
        _worn(T_("Plate corselet"), 12.0, _armour(3, *_ALL_BUT_THE_TORSO)),
        bonuses=_armour(4, *_ALL_BUT_THE_TORSO),
        least_strength=10,
    ),
    _entry(
        "plate_armour",
        _worn(T_("Plate armour"), 23.0, _armour(3, AT_THE_HEAD)),
        bonuses=_armour(4, AT_THE_HEAD),
        least_strength=10,
    ),
    _entry("helmet", _worn(T_("Helmet"), 2.0, (Bonus(ARMOUR, 3, (AT_THE_HEAD,)),)), least_strength=8),
    _entry("kevlar_vest", _worn(T_("Kevlar vest"), 3.5, _armour(2, *_ALL_BUT_THE_TORSO)), least_strength=6),
    _entry("shield", Item(T_("Shield"), 4.0, bonuses=_parry(1)), kilograms=2.0),
    _entry(
        "large_shield",
        Item(T_("Large shield"), 9.0, bonuses=(*_parry(2), Bonus(ARMOUR, 2, (RANGED,)))),
        kilograms=5.5,
        bonuses=_parry(3),
    ),
)

GEAR = {entry.id: entry for entry in (*_MELEE, *_RANGED, *_AMMUNITION, *_ARMOUR)}


@cache
def _stock(edition: Edition, is_by_the_book: bool) -> dict[str, Item]:
    listed = {item.name: item for item in (entry.item(edition) for entry in GEAR.values())}
    arenas = {item.name: item for item in ARMOURY}
    first, second = (listed, arenas) if is_by_the_book else (arenas, listed)
    return first | {name: item for name, item in second.items() if name not in first}


def gear_of(house: House) -> tuple[Item, ...]:
    """What a table offers. Where the armoury and the catalogue share a name, the house rules keep the armoury's."""
    return tuple(_stock(house.edition, house.ruleset.is_by_the_book).values())


def find_gear(typed: str, house: House) -> Item | None:
    """By its id, or its name in either language.

    >>> find_gear("рапира", House()).entry
    'rapier'
    """
    name = GEAR[typed].deluxe.name if typed in GEAR else names.GEAR.of(typed)
    return _stock(house.edition, house.ruleset.is_by_the_book).get(name or "")
