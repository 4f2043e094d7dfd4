"""Gear: built-in things with whatever the block says of them, and new things from their details."""

import re
from dataclasses import replace

from app.formats.statblock.details import DAMAGE, ItemDetails, bonus_in, details_of, rider_called
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import LETTER, SIGNED, as_name, masked, name_and_details, parts_of, pattern, tidied
from app.formats.statblock.summary import Adjusted, Listing
from app.formats.statblock.vocabulary import NATURAL_WEAPON
from app.formats.statblock.weapons import item_of, with_ways_of
from app.rules import derived
from app.rules.armoury import BOLT, given, holding
from app.rules.catalogue.gear import find_gear, gear_of
from app.rules.catalogue.money import money_in
from app.rules.figures.attacks import AT_THE_HEAD
from app.rules.sheet import Bonus, Item, Sheet
from app.rules.traits import ARMOUR, PARRY

_COUNT = pattern(
    r"^([1-9]\d{0,2})(?: ?[x×х])? (?!(?:mm|gauge|ft|feet|foot|мм|м)\b)|(?: [x×х]|×) ?([1-9]\d{0,2})$|^(?:an?|and|и) "
)
_HELMET = pattern("helm|шлем|каска")
_ARMOUR = pattern(
    r"armou?r|mail\b|plate\b|\b(?:chain|leather|hides?|vest|jacket|corselet|cuirass|hauberk)\b"
    "|доспех|брон[яеи]|латы|кирас|кольчу|куртк|жилет"
)
_SHIELD = pattern("shield|buckler|щит|баклер")
_SEPARATOR = (
    r"[,;]|(?<=\0)\.?\s(?:(?:and|or|with|и|или) )?(?=\.?\w)| (?:and|with|и) (?=\d)"
    rf"|(?:(?<=\d)|(?<=str))(?<!min str)\. (?={LETTER})"
)
_FIRST_DETAIL = pattern(
    rf"(?: [-—])?[ —](?:{SIGNED}$|(?:range |дистанция )?\d+ ?/ ?\d+ ?/ ?\d|(?:damage |урон )?{DAMAGE.pattern})"
)
_SUM_WITH_COMMAS = pattern(r"(?<![\d/,])[$€£₽]?\d{1,3}(?:,\d{2,3}){1,2}(?!\d)(?: ?(?:[$€£₽]|[^\W\d]{2,12}))?")


def read_gear(draft: SheetDraft, text: str) -> None:
    for part in _things_in(text):
        name, printed = name_and_details(part)
        if first := _FIRST_DETAIL.search(name):
            name, printed = name[: first.start()], f"{name[first.start() :].lstrip(' —').removeprefix('- ')}; {printed}"
        if (cash := money_in(part)) and draft.has_room(draft.sheet.gear, part):
            draft.sheet = given(draft.sheet, cash)
        elif not tidied(name):
            draft.note_unread(part)
        elif _is_body_part(name) and details_of(printed).damage:
            read_natural_weapon(draft, name, printed, is_gear=True)
        elif draft.has_room(draft.sheet.gear, part):
            _read_item(draft, name, details_of(printed), part)


def _without_commas(found: re.Match[str]) -> str:
    """The commas of `$1,200` and `12,50 руб` part nothing."""
    text = found[0]
    return re.sub(r",(?=\d{3})", "", text).replace(",", ".") if money_in(text) else text


def _things_in(text: str) -> list[str]:
    """Without brackets, the commas of `Revolver — 10/20/40, 2d6` part details and not things."""
    things: list[str] = []
    for part in parts_of(_SUM_WITH_COMMAS.sub(_without_commas, text), _SEPARATOR):
        is_open = things and len(things[-1]) < 200 and re.search(r"\d|:|\bstr\b", masked(things[-1]), re.I)
        if is_open and not money_in(part) and not money_in(things[-1]) and not details_of(part).unread:
            things[-1] += f"; {part}"
        else:
            things.append(part)
    return things


def _is_body_part(name: str) -> bool:
    """A claw hammer and an iron fist are not."""
    return bool(NATURAL_WEAPON.fullmatch(re.sub(r"(?i)^\d+ | (?:melee|attack)$|/.*| (?:and|or|и) .*", "", name)))


def read_natural_weapon(draft: SheetDraft, name: str, printed: str, *, is_gear: bool = False) -> None:
    if not draft.has_room(draft.sheet.gear, f"{name}: {printed}"):
        return
    details = details_of(printed)
    # A natural weapon is always ready, so its bonuses would always count.
    item = _put(draft, item_of(Item(as_name(name), hands=0), replace(details, bonuses={})), details)
    draft.listed.append(Listing(item, is_played=True, is_gear_or_power=is_gear))
    if unread := [*details.unread, *filter(bonus_in, parts_of(printed))]:
        draft.note_unread(name, *unread)


def _read_item(draft: SheetDraft, name: str, details: ItemDetails, whole: str) -> None:
    counted = _COUNT.search(name)
    name = as_name(_COUNT.sub("", name, count=1)) or as_name(name)
    usual = find_gear(name, draft.house) or Item(name)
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
    if is_worn and _HELMET.search(name):
        printed = details.bonuses.get(ARMOUR)
        item = replace(item, bonuses=(Bonus(ARMOUR, printed, (AT_THE_HEAD,)),) if printed else usual.bonuses)
    elif is_worn and _wears_armour(draft.sheet):
        # Pieces of armour do not add up.
        item = replace(item, bonuses=())
    item = _put(draft, item, details)
    ammunition = (weapon.ammunition for one in gear_of(draft.house) for weapon in one.weapons)
    is_played = bool(item.weapons or item.bonuses or item.name in ammunition)
    draft.listed.append(Listing(item, is_played, is_gear_or_power=True, is_unread=not is_played))
    if not is_played:
        draft.note_unread(whole)
    elif details.unread:
        draft.note_unread(name, *details.unread)


def _put(draft: SheetDraft, item: Item, details: ItemDetails) -> Item:
    """A name that comes again is another way to use that weapon, one more of it, or another weapon."""
    riders = (rider_called(name, draft.house.edition) for name in details.riders if item.weapons)
    draft.riders += filter(None, riders)
    had = draft.sheet.item(item.name)
    if had and (merged := with_ways_of(had, item, details)):
        draft.sheet = draft.sheet.with_item(merged)
        return merged
    if had and had.weapons != item.weapons:
        others = (f"{item.name[:55]} {number}" for number in range(2, len(draft.sheet.gear) + 3))
        item = replace(item, name=next(name for name in others if not draft.sheet.item(name)))
    draft.sheet = given(draft.sheet, item)
    return item


def _wears_armour(sheet: Sheet) -> bool:
    return derived.armour(replace(sheet, features=())) > 0


def settle_ammunition(draft: SheetDraft) -> None:
    """Blocks seldom count arrows, and an archer must be able to shoot."""
    for name in dict.fromkeys(weapon.ammunition for item in draft.sheet.gear for weapon in item.weapons):
        if not draft.sheet.item(name) and (rounds := find_gear(name, draft.house)):
            draft.sheet = given(draft.sheet, rounds)
            draft.adjust(Adjusted.AMMUNITION, name, str(rounds.count))


def grips(sheet: Sheet) -> list[Sheet]:
    """Holding each weapon in turn, with the shield where a hand is free for it."""
    held = [item for item in sheet.gear if item.hands]
    shield = next((item.name for item in held if item.bonuses and not item.weapons), None)
    guarded = holding(sheet, 1, shield)
    return [holding(guarded, 0, item.name) for item in held if item.weapons and item.name != BOLT] or [guarded]
