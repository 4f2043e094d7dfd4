"""Moving items out of one pack and into another, so that no piece, loaded round or dose is doubled or lost."""

from dataclasses import replace
from itertools import count

from app.rules.armoury import BY_NAME, NoGear, with_count
from app.rules.sheet import Item, Sheet
from app.rules.survival.supplies import CLEAN
from app.rules.words import Refusal

_NUMBERED_NAME_LENGTH = 56


def split(item: Item, amount: int) -> tuple[Item, Item]:
    """The part that leaves, and the rest. A pile has one loaded magazine, which stays with its last piece.

    >>> [(part.count, part.loaded) for part in split(Item("Pistol", count=3, loaded=7), 1)]
    [(1, 0), (2, 7)]
    """
    if amount >= item.count:
        return item, replace(item, count=0)
    glow = round(item.taint.glow * amount / item.count)
    return (
        replace(item, count=amount, loaded=0, taint=replace(item.taint, glow=glow)),
        replace(item, count=item.count - amount, taint=replace(item.taint, glow=item.taint.glow - glow)),
    )


def stacks_with(one: Item, other: Item) -> bool:
    """Gear does, whatever its taint, and supplies never do: either way, nothing betrays a taint."""
    return not one.is_supply and _make_of(one) == _make_of(other)


def _make_of(item: Item) -> Item:
    return replace(item, count=1, loaded=0, taint=CLEAN)


def stacked(pile: Item, more: Item) -> Item:
    """Rounds that don't fit in the pile's magazine are left for the caller to keep."""
    return replace(
        pile,
        count=pile.count + more.count,
        loaded=min(pile.magazine, pile.loaded + more.loaded),
        taint=replace(pile.taint, glow=pile.taint.glow + more.taint.glow),
    )


def taken_out(sheet: Sheet, key: str, amount: int) -> tuple[Sheet, Item]:
    item = sheet.item(key)
    if item is None:
        raise Refusal(NoGear.NOT_CARRIED, term=key)
    part, rest = split(item, amount)
    return with_count(sheet, rest, rest.count), part


def put_in(sheet: Sheet, item: Item) -> tuple[Sheet, Item]:
    """Also gives the pile that the item is now in. Gear that differs from its namesake gets a number.

    >>> sheet, pile = put_in(Sheet(gear=(BY_NAME["Pistol"],)), BY_NAME["Pistol"])
    >>> [(item.name, item.count, item.loaded) for item in sheet.gear]
    [('Pistol', 2, 7), ('Cartridge', 7, 0)]
    >>> put_in(sheet, Item("Pistol", kilograms=9))[1].name
    'Pistol 2'
    """
    name, numbers = item.name[:_NUMBERED_NAME_LENGTH], count(2)
    while not item.is_supply and (had := sheet.item(item.key)):
        if stacks_with(had, item):
            pile = stacked(had, item)
            return _with_rounds(sheet.with_item(pile), pile, had.loaded + item.loaded - pile.loaded), pile
        item = replace(item, name=f"{name} {next(numbers)}")
    return sheet.with_item(item), item


def _with_rounds(sheet: Sheet, weapon: Item, rounds: int) -> Sheet:
    name = next((each.ammunition for each in weapon.weapons if each.magazine), "")
    if not name or rounds <= 0:
        return sheet
    loose = sheet.item(name) or replace(BY_NAME.get(name, Item(name)), count=0)
    return with_count(sheet, loose, loose.count + rounds)


def with_supplies_of(sheet: Sheet, earlier: Sheet) -> Sheet:
    """A new sheet brings its own gear, but the food and tools in the pack stay."""
    return replace(sheet, gear=(*sheet.gear, *(item for item in earlier.gear if item.is_supply)))
