"""Ready explorers and mutants."""

from dataclasses import replace

from app.rules import traits
from app.rules.fighters import ready_fighter
from app.rules.sheet import Bonus, Item, Sheet, Trait, Weapon
from app.rules.words import T_


def _explorer(sheet: Sheet, mutants: int, anomalies: int) -> Sheet:
    lore = Trait(traits.MUTANT_LORE, mutants), Trait(traits.ANOMALY_LORE, anomalies)
    return replace(sheet, traits=(*sheet.traits, *lore))


def _mutant(attributes: tuple[int, ...], *body: Item, size: int, pace: int, **skills: int) -> Sheet:
    return replace(ready_fighter(attributes, wild_card=False, held=0, **skills), size=size, pace=pace, gear=body)


def _natural(name: str, weapon: Weapon) -> Item:
    return Item(name, hands=0, weapons=(weapon,))


_CLAWS = _natural(T_("Claws"), Weapon(dice=(4,)))
_SPIT = _natural(T_("Acid spit"), Weapon(skill=traits.SHOOTING, with_strength=False, dice=(4, 4), reach=6))

EXPLORERS = {
    T_("Scavenger"): _explorer(
        ready_fighter(
            (8, 6, 6, 6, 6),
            "Pistol",
            "Dagger",
            "Cartridge",
            "Alertness",
            held=2,
            Shooting=8,
            Fighting=4,
            Stealth=8,
            Notice=6,
            Lockpicking=6,
            Survival=4,
        ),
        mutants=4,
        anomalies=6,
    ),
    T_("Field medic"): _explorer(
        ready_fighter((6, 8, 6, 8, 8), "Spear", Fighting=8, Throwing=6, Stealth=6, Notice=6, Healing=8, Survival=8),
        mutants=8,
        anomalies=4,
    ),
}
MUTANTS = {
    T_("Tunnel rat"): _mutant((6, 4, 4, 4, 4), _CLAWS, size=-1, pace=6, Fighting=4, Notice=6, Stealth=6),
    T_("Blind hound"): _mutant((8, 4, 6, 6, 6), _CLAWS, size=0, pace=8, Fighting=6, Notice=8, Stealth=6),
    T_("Ceiling creeper"): _mutant((8, 4, 6, 6, 6), _CLAWS, size=0, pace=5, Fighting=6, Notice=6, Stealth=10),
    T_("Spitter"): _mutant((6, 4, 6, 4, 6), _SPIT, size=0, pace=4, Shooting=6, Fighting=4, Notice=6, Stealth=4),
    T_("Boiler hulk"): _mutant(
        (4, 4, 8, 10, 10),
        _CLAWS,
        Item(T_("Thick hide"), hands=0, bonuses=(Bonus(traits.ARMOUR, 1),)),
        size=2,
        pace=5,
        Fighting=8,
        Notice=4,
        Stealth=4,
    ),
}
