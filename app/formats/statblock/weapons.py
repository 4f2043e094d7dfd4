"""The ways to attack with a thing, from its name and its printed details."""

from dataclasses import replace

from app.formats.statblock.details import ItemDetails
from app.formats.statblock.phrases import pattern
from app.rules.armoury import ARROW
from app.rules.sheet import Item, Weapon
from app.rules.traits import FIGHTING, SHOOTING, THROWING

_PISTOL = pattern("pistol|revolver|derringer|handgun|colt|glock|beretta|пистол|револьвер")
_SHOTGUN = pattern("shotgun|scattergun|дробовик|обрез")
_GRENADE = pattern("grenade(?! launcher)|bomb|dynamite|гранат(?!ом)|бомб|динамит")
_BOW = pattern(r"(?<!cross)(?<!cross )bows?\b|\bлук")
_SLING = pattern(r"\bslings?\b|праща")
_LAUNCHER = pattern(r"bows?\b|\bsling|gun\b|rifle|musket|\bлук|арбалет|праща|ружь|винтовк|мушкет")


def item_of(usual: Item, details: ItemDetails) -> Item:
    ways = usual.weapons or _ways_to_attack(usual.name, details)
    if _is_ranged(details) and ways and all(way.is_melee for way in ways):
        ways += (replace(ways[0], skill=THROWING, reach=3),)
    weapons = tuple(map(details.applied_to, ways))
    is_long = not usual.weapons and any(way.skill == SHOOTING and not way.is_pistol for way in weapons)
    return replace(
        usual,
        hands=usual.hands
        and details.numbers.get("hands", 2 if is_long and not _SLING.search(usual.name) else usual.hands),
        weapons=weapons,
        bonuses=details.bonuses_over(usual.bonuses),
        loaded=max((weapon.magazine for weapon in weapons), default=0),
        least_strength=details.numbers.get("least_strength", usual.least_strength),
    )


def _is_ranged(details: ItemDetails) -> bool:
    return "range" in details.numbers or details.skill == THROWING


def _ways_to_attack(name: str, details: ItemDetails) -> tuple[Weapon, ...]:
    if details.damage is None:
        return ()
    reaches = _is_ranged(details) or details.area is not None
    if _GRENADE.search(name) or (details.skill == THROWING and not details.damage.with_strength):
        return (Weapon(skill=THROWING, reach=5),)
    is_shot = details.skill == SHOOTING or _LAUNCHER.search(name) or _PISTOL.search(name)
    if is_shot or (reaches and not details.damage.with_strength):
        shot = Weapon(skill=SHOOTING, reach=0 if details.area else 12, ammunition=ARROW * bool(_BOW.search(name)))
        return (replace(shot, is_pistol=bool(_PISTOL.search(name)), is_shotgun=bool(_SHOTGUN.search(name))),)
    return (Weapon(),)


def with_ways_of(had: Item, again: Item, details: ItemDetails) -> Item | None:
    """Of `trident (Str+d6), trident (3/6/12, Str+d6)`. None if the second is used just as the first is."""
    is_ranged = _is_ranged(details)
    had_ranged = any(not way.is_melee for way in had.weapons)
    is_new_way = is_ranged != had_ranged or len(had.weapons) > 1
    if not (had.weapons and details.damage and details.damage.with_strength and is_new_way):
        return None
    ways = {way.skill: way for way in had.weapons} | {
        way.skill: way for way in again.weapons if way.is_melee != is_ranged
    }
    if not is_ranged and not any(way.is_melee for way in again.weapons):
        ways[FIGHTING] = details.applied_to(Weapon(trappings=had.weapons[0].trappings))
    weapons = tuple(sorted(ways.values(), key=lambda way: not way.is_melee))
    return replace(had, weapons=weapons, count=max(had.count, again.count), bonuses=had.bonuses or again.bonuses)
