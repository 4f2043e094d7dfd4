"""Gear: built-in things with whatever the block says of them, and new things from their details."""

import re
from dataclasses import replace

from app.formats.statblock import vocabulary
from app.formats.statblock.details import DAMAGE, ItemDetails, details_of
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import SIGNED, as_name, name_and_details, parts_of, pattern
from app.rules import derived
from app.rules.armoury import ARROW, BOLT, BY_NAME, CARTRIDGE, given, holding
from app.rules.sheet import Item, Sheet, Weapon
from app.rules.traits import ARMOUR, PARRY, SHOOTING, THROWING

_COUNT = pattern(
    r"^([1-9]\d{0,2})(?: ?[x×х])? (?!(?:mm|gauge|ft|feet|foot|мм|м)\b)|(?: [x×х]|×) ?([1-9]\d{0,2})$|^(?:an?|and|и) "
)
_PISTOL = pattern("pistol|revolver|пистол|револьвер")
_GRENADE = pattern("grenade|bomb|гранат|бомб")
_HELMET = pattern("helm|шлем|каска")
_ARMOUR = pattern(
    r"armou?r|mail\b|plate\b|\b(?:chain|leather|hides?|vest|jacket|corselet|cuirass|hauberk)\b"
    "|доспех|брон[яеи]|латы|кирас|кольчу|куртк|жилет"
)
_SHIELD = pattern("shield|buckler|щит|баклер")


def read_gear(draft: SheetDraft, text: str) -> None:
    for part in parts_of(text, r"[,;]|(?<=\0)\.?\s(?:(?:and|or|with|и|или) )?(?=\.?\w)| (?:and|with|и) (?=\d)"):
        name, printed = name_and_details(part)
        if trailing := re.search(rf" (?:{SIGNED}$|{DAMAGE.pattern})", name, re.I):
            name, printed = name[: trailing.start()], f"{name[trailing.start() :]}; {printed}"
        if name:
            _read_item(draft, name, details_of(printed), part)
        else:
            draft.note_unread(part)


def _read_item(draft: SheetDraft, name: str, details: ItemDetails, whole: str) -> None:
    counted = _COUNT.search(name)
    name = as_name(_COUNT.sub("", name, count=1)) or as_name(name)
    usual = BY_NAME.get(vocabulary.GEAR.of(name) or "", Item(name))
    is_shield = bool(_SHIELD.search(name))
    is_worn = not (details.damage or usual.weapons or is_shield) and bool(_ARMOUR.search(whole) or _HELMET.search(name))
    # What a bare number means depends on the thing.
    if is_worn and "count" in details.numbers:
        details.bonuses.setdefault(ARMOUR, details.numbers.pop("count"))
    elif not is_worn and (value := details.bonuses.pop(ARMOUR, 0)):
        if is_shield and PARRY not in details.bonuses:
            details.bonuses[PARRY] = value
        else:
            details.unread.append(f"{value:+}")
    count = (counted and (counted[1] or counted[2])) or details.numbers.get("count") or usual.count
    item = replace(item_of(replace(usual, hands=0) if is_worn else usual, details), count=int(count))
    # Armour is what covers the body, and pieces do not add up.
    if is_worn and (_HELMET.search(name) or _wears_armour(draft.sheet)):
        item = replace(item, bonuses=())
    draft.sheet = given(draft.sheet, item)
    if not (item.weapons or item.bonuses or item.name in (ARROW, CARTRIDGE)):
        draft.note_unread(whole)
    elif details.unread:
        draft.note_unread(name, *details.unread)


def _wears_armour(sheet: Sheet) -> bool:
    return derived.armour(replace(sheet, features=())) > 0


def item_of(usual: Item, details: ItemDetails) -> Item:
    ways = usual.weapons or _ways_to_attack(usual.name, details)
    if "range" in details.numbers and ways and all(way.is_melee for way in ways):
        ways += (replace(ways[0], skill=THROWING),)
    weapons = tuple(map(details.applied_to, ways))
    is_long = not usual.weapons and any(way.skill == SHOOTING and not way.is_pistol for way in weapons)
    return replace(
        usual,
        hands=usual.hands and details.numbers.get("hands", 2 if is_long else usual.hands),
        weapons=weapons,
        bonuses=details.bonuses_over(usual.bonuses),
        loaded=max((weapon.magazine for weapon in weapons), default=0),
    )


def _ways_to_attack(name: str, details: ItemDetails) -> tuple[Weapon, ...]:
    if details.damage is None:
        return ()
    if details.damage.with_strength or not ("range" in details.numbers or details.area):
        return (Weapon(),)
    return (Weapon(skill=THROWING if _GRENADE.search(name) else SHOOTING, is_pistol=bool(_PISTOL.search(name))),)


def with_ammunition(sheet: Sheet) -> Sheet:
    """Blocks seldom count arrows, and an archer must be able to shoot."""
    for name in dict.fromkeys(weapon.ammunition for item in sheet.gear for weapon in item.weapons):
        sheet = given(sheet, BY_NAME[name]) if name and not sheet.item(name) else sheet
    return sheet


def grips(sheet: Sheet) -> list[Sheet]:
    """Holding each weapon in turn, with the shield where a hand is free for it."""
    held = [item for item in sheet.gear if item.hands]
    shield = next((item.name for item in held if item.bonuses and not item.weapons), None)
    guarded = holding(sheet, 1, shield)
    return [holding(guarded, 0, item.name) for item in held if item.weapons and item.name != BOLT] or [guarded]
