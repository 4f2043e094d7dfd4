"""What a new character pays for the catalogue's gear, in dollars. The prices are our own, and serve both editions."""

from app.rules.sheet import Item

_PRICES = {
    5: "Club, Sling stone",
    10: "Sling, Arrow, Crossbow bolt, Cartridge, Powder and ball, Staff",
    15: "Shotgun shell",
    20: "Knuckles, Fire bomb",
    25: "Dagger, Javelin",
    50: "Shield, Grenade",
    75: "Hand axe, Helmet, Leather armour",
    100: "Short sword, Mace, Spear, Flame pot",
    150: "Rapier, Flintlock pistol, Shotgun, Double-barrelled shotgun",
    200: "Pistol, Large shield, Kevlar vest, Long bow",
    250: "Warhammer, Halberd, Bow, Revolver",
    300: "Long sword, Battle axe, Mail shirt, Musket, Heavy pistol, Submachine gun, Crossbow",
    350: "Hunting rifle",
    400: "Great sword, Great axe, Maul, Pike, Assault rifle, Plate corselet",
    750: "Sniper rifle",
    900: "Plate armour",
    1000: "Katana, Machine gun, Grenade launcher",
}
_BY_NAME = {name: price for price, names in _PRICES.items() for name in names.split(", ")}


def price_of(item: Item) -> int | None:
    """Of the pile that the catalogue lists, such as 20 arrows. None for what is not sold."""
    return _BY_NAME.get(item.name)
