"""Ready fighters."""

from dataclasses import replace

from app.rules.armoury import BY_NAME, given, holding
from app.rules.edges import FEATURES
from app.rules.sheet import Item, Sheet, Trait, Weapon
from app.rules.traits import ATTRIBUTES
from app.rules.words import T_


def ready_fighter(
    attributes: tuple[int, ...], *kit: str, wild_card: bool = True, held: int = 1, **skills: int
) -> Sheet:
    """`kit` names gear and Edges; the first `held` of them are in hand."""
    traits = (*map(Trait, ATTRIBUTES, attributes), *map(Trait, skills, skills.values()))
    sheet = Sheet(wild_card=wild_card, traits=traits, features=tuple(edge for edge in FEATURES if edge.name in kit))
    for name in kit:
        sheet = given(sheet, BY_NAME[name]) if name in BY_NAME else sheet
    for hand, name in enumerate(kit[:held]):
        sheet = holding(sheet, hand, name)
    return sheet


BLANK_EXTRA = ready_fighter((6, 6, 6, 6, 6), wild_card=False, Fighting=6, Notice=6)
BLANK_HERO = replace(BLANK_EXTRA, wild_card=True)
FIGHTERS = {
    T_("Archer"): ready_fighter(
        (8, 6, 6, 6, 6),
        "Bow",
        "Arrow",
        "Dagger",
        "Dagger",
        "Leather armour",
        "Alertness",
        Shooting=10,
        Fighting=4,
        Throwing=6,
        Stealth=8,
        Notice=6,
        Taunt=6,
    ),
    T_("Pit brawler"): ready_fighter(
        (6, 4, 6, 8, 8),
        "Dagger",
        "Leather armour",
        "Martial Artist",
        "Brawler",
        "Brawny",
        held=0,
        Fighting=10,
        Throwing=6,
        Stealth=6,
        Notice=6,
        Intimidation=8,
    ),
    T_("Shield bearer"): ready_fighter(
        (6, 4, 6, 8, 8), "Long sword", "Shield", "Mail shirt", "Brawny", held=2, Fighting=8, Notice=6, Intimidation=6
    ),
    T_("Crossbow hunter"): ready_fighter(
        (8, 6, 6, 6, 6),
        "Crossbow",
        "Crossbow bolt",
        "Leather armour",
        "Quick",
        Shooting=8,
        Fighting=6,
        Stealth=8,
        Notice=8,
    ),
    T_("Bomb thrower"): ready_fighter(
        (8, 8, 6, 4, 6),
        "Fire bomb",
        "Fire bomb",
        "Fire bomb",
        "Dagger",
        "Fleet-Footed",
        Throwing=8,
        Fighting=4,
        Taunt=8,
        Stealth=6,
        Notice=6,
    ),
    T_("Duellist"): ready_fighter(
        (8, 6, 6, 6, 6),
        "Short sword",
        "Pistol",
        "Cartridge",
        "Ambidextrous",
        held=2,
        Fighting=8,
        Shooting=8,
        Taunt=6,
        Notice=6,
    ),
    T_("Thug"): ready_fighter((6, 4, 6, 6, 6), "Club", wild_card=False, Fighting=6, Notice=4),
    T_("Spear guard"): ready_fighter((6, 4, 6, 6, 6), "Spear", "Leather armour", wild_card=False, Fighting=6, Notice=6),
    T_("Pit beast"): replace(
        ready_fighter((6, 4, 8, 12, 10), wild_card=False, Fighting=8, Notice=8, Intimidation=8),
        size=4,
        pace=8,
        gear=(Item(T_("Jaws"), hands=0, weapons=(Weapon(dice=(6,)),)),),
    ),
}
