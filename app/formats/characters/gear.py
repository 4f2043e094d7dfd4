"""A file's weapons, armour and gear. The catalogue supplies what the file doesn't say."""

import re
from dataclasses import replace

from app.formats.characters.notices import FileNotice
from app.formats.characters.outline import BODY_PARTS, TORSO, ListedAttack, ListedItem, armour_shares
from app.formats.statblock.details import ItemDetails, details_of
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import as_name, is_nothing, pattern
from app.formats.statblock.summary import Listing
from app.formats.statblock.vocabulary import attribute_called, trait_called
from app.formats.statblock.weapons import item_of
from app.rules.armoury import given, holding
from app.rules.bounds import KILOGRAMS_IN_A_POUND
from app.rules.catalogue.gear import find_gear, gear_of
from app.rules.catalogue.money import as_money
from app.rules.figures.attacks import HEAVY_WEAPON
from app.rules.sheet import Bonus, Item, Sheet, Weapon
from app.rules.traits import ARMOUR, ATHLETICS, FIGHTING, PARRY, SHOOTING, STRENGTH, THROWING

_ATTRIBUTE_IN_DAMAGE = pattern(r"@?\b(agi|sma|spi|vig|str)[a-z]*")
_SKILLS = {ATHLETICS: THROWING, THROWING: THROWING, SHOOTING: SHOOTING, FIGHTING: FIGHTING}


def read_items(draft: SheetDraft, listed: list[ListedItem]) -> list[Sheet]:
    """Gives the sheet with each grip that the file allows."""
    shares = {part: armour_shares(listed, part) for part in BODY_PARTS.values()}
    ammunition = {weapon.ammunition for one in gear_of(draft.house) for weapon in one.weapons}
    in_use = []
    for place, one in enumerate(listed):
        if not (one.count and as_name(one.name) and draft.has_room(draft.sheet.gear, one.name)):
            continue
        item = _item(draft, one)
        if one.covers:
            item = _as_armour(draft, item, one, {part: shares[part].get(place, 0) for part in shares})
        item = _put(draft, as_money(item) or item)
        does_harm = any(way.dice or way.with_strength for way in item.weapons)
        # A bedroll needs no mention.
        if item.weapons or item.bonuses or item.name in ammunition:
            draft.listed.append(Listing(item, does_harm or not item.weapons, is_gear_or_power=True))
        if one.in_use and item.hands and (item.weapons or one.is_shield):
            in_use.append(item)
    return _grips(draft.sheet, in_use)


def _item(draft: SheetDraft, listed: ListedItem) -> Item:
    names = (listed.slug, listed.name, listed.name.partition(" (")[0])
    usual = next(filter(None, (find_gear(name, draft.house) for name in names if name)), None)
    name = as_name(listed.name)
    # Ammunition is found by its name, but a weapon keeps the one that its owner knows it by.
    if usual is None or (listed.attacks and not usual.weapons):
        item = Item(name, hands=int(not listed.is_natural))
    else:
        item = replace(usual, name=name) if listed.attacks and name.casefold() != usual.name.casefold() else usual
    if listed.attacks:
        item = _as_weapon(draft, item, listed)
    if listed.attacks or (listed.is_shield and listed.parry):
        # What needs no hand is always ready, so its Parry would count even while it is out of use.
        parry = listed.parry * (listed.in_use or item.hands > 0)
        item = replace(item, bonuses=ItemDetails(bonuses={PARRY: parry}).bonuses_over(item.bonuses))
    elif not (listed.covers or listed.is_shield or item.hands):
        # Armour that is listed as mere gear is not worn.
        item = replace(item, hands=1, bonuses=())
    return replace(
        item,
        count=listed.count,
        kilograms=round(listed.pounds * KILOGRAMS_IN_A_POUND, 4),
        least_strength=listed.least_strength or item.least_strength,
    )


def _as_weapon(draft: SheetDraft, usual: Item, listed: ListedItem) -> Item:
    ways: dict[str, Weapon] = {}
    hands = usual.hands
    for attack in listed.attacks:
        details = _details(draft, usual.name, attack)
        is_ranged = "range" in details.numbers or details.area is not None
        is_thrown = is_ranged and details.skill != SHOOTING and bool(details.damage and details.damage.with_strength)
        is_both = is_thrown and (attack.also_in_melee or details.skill == FIGHTING)
        if not is_ranged:
            details.skill = ""
        fitting = tuple(way for way in usual.weapons if is_both or way.is_melee != is_ranged)
        made = item_of(replace(usual, weapons=fitting), details)
        hands = max(hands, made.hands)
        for way in made.weapons:
            if is_both or way.is_melee != is_ranged:
                stated = replace(way, piercing=attack.piercing, accuracy=attack.accuracy or way.accuracy)
                ways.setdefault(way.skill, stated)
    return replace(
        usual,
        weapons=tuple(ways.values()),
        hands=hands and (2 if listed.is_two_handed else hands),
        loaded=max((way.magazine for way in ways.values()), default=0),
    )


def _details(draft: SheetDraft, name: str, attack: ListedAttack) -> ItemDetails:
    ranges = details_of(attack.range)
    details = ItemDetails(
        damage=_damage(draft, name, attack.damage),
        area=ranges.area,
        skill=_SKILLS.get(trait_called(attack.skill) or "", ""),
        trappings=[HEAVY_WEAPON] * attack.is_heavy,
    )
    stated = {
        # A lone number is the short range of a shot, and for a blade only Foundry's way to say "beside".
        "range": ranges.numbers.get("range")
        or ranges.numbers.get("count", 0) * (details.skill in (SHOOTING, THROWING)),
        "reach": attack.reach or ranges.numbers.get("reach", 0),
        "magazine": attack.shots,
        "rate_of_fire": min(6, attack.rate_of_fire),
    }
    details.numbers = {key: value for key, value in stated.items() if value > 0}
    if attack.skill and not details.skill:
        draft.note_unread(name, attack.skill)
    return details


def _damage(draft: SheetDraft, name: str, printed: str) -> Weapon:
    def as_die(found: re.Match[str]) -> str:
        attribute = attribute_called(found[1]) or STRENGTH
        if attribute == STRENGTH:
            return "Str"
        draft.adjust(FileNotice.DAMAGE_DIE, name, attribute)
        return f"d{draft.sheet.die(attribute).sides}"

    # `1-3d6` is a shotgun's, and `x` is Foundry's mark for dice that ace.
    plain = re.sub(r"^\(?1-3\)?(?=d)|(?<=\d)x=?", lambda found: "3" * ("3" in found[0]), printed)
    details = details_of(_ATTRIBUTE_IN_DAMAGE.sub(as_die, plain))
    if is_nothing(printed):
        draft.adjust(FileNotice.NO_DAMAGE, name)
    elif details.damage is None or details.unread:
        draft.note_unread(name, printed)
    return details.damage or Weapon(with_strength=False)


def _as_armour(draft: SheetDraft, item: Item, listed: ListedItem, shares: dict[str, int]) -> Item:
    if not listed.in_use:
        draft.adjust(FileNotice.NOT_WORN, item.name)
        return replace(item, hands=1, bonuses=())
    torso = shares.pop(TORSO)
    bonuses = (Bonus(ARMOUR, torso), *(Bonus(ARMOUR, value - torso, (part,)) for part, value in shares.items()))
    return replace(item, hands=0, bonuses=tuple(bonus for bonus in bonuses if bonus.value))


def _put(draft: SheetDraft, item: Item) -> Item:
    """A sheet has one pile of each name, so a different thing of the same name is numbered."""
    had = draft.sheet.item(item.name)
    if had and (had.weapons, had.bonuses) != (item.weapons, item.bonuses):
        others = (f"{item.name[:55]} {number}" for number in range(2, len(draft.sheet.gear) + 3))
        item = replace(item, name=next(name for name in others if not draft.sheet.item(name)))
    draft.sheet = given(draft.sheet, item)
    return item


def _grips(sheet: Sheet, in_use: list[Item]) -> list[Sheet]:
    """What the file has in use. If that is no weapon, any one of them, so that the character can fight at once."""
    weapons = [item for item in in_use if item.weapons]
    shields = [item for item in in_use if not item.weapons]
    spare = [item for item in sheet.gear if item.hands and item.weapons and not (shields and item.hands == 2)]
    grips = []
    for main in weapons or spare:
        others = shields or [item for item in weapons if item is not main and item.hands == 1]
        grips.append(holding(holding(sheet, 1, others[0].name if others else None), 0, main.name))
    return grips if weapons else [*grips, holding(sheet, 1, shields[0].name if shields else None)]
