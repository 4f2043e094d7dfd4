"""Putting items into a character's pack, and taking them out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.rules import belongings
from app.rules.arms import Arm, thrown_item
from app.rules.sheet import Item, Sheet
from app.rules.words import Refusal

DROP_HANDLERS: list[Callable[[Draft, str, Item], None]] = []
"""Each is told who drops what. An expedition adds one, to leave it in the area; elsewhere it is gone."""


def has_room(sheet: Sheet, item: Item) -> bool:
    return len(belongings.put_in(sheet, item)[0].gear) <= max(len(sheet.gear), limits.SHEET_ENTRIES)


def check_room(sheet: Sheet, item: Item) -> None:
    if not has_room(sheet, item):
        raise Refusal(Reason.TOO_MANY, limit=limits.SHEET_ENTRIES)


def put_in_pack(draft: Draft, who: str, item: Item) -> Item:
    """Gives the pile that it is now in."""
    before = sheet_of(draft.state, who)
    item = replace(item, id=item.id or draft.new_id()) if item.is_supply else item
    check_room(before, item)
    sheet, pile = belongings.put_in(before, item)
    put_sheet(draft, who, sheet)
    return pile


def take_from_pack(draft: Draft, who: str, key: str, amount: int) -> Item:
    """As much of that amount as there is. A supply gets a new id wherever it is put next."""
    sheet, item = belongings.taken_out(sheet_of(draft.state, who), key, amount)
    put_sheet(draft, who, sheet)
    return replace(item, id="")


def drop(draft: Draft, who: str, key: str, amount: int) -> None:
    item = take_from_pack(draft, who, key, amount)
    for handle in DROP_HANDLERS:
        handle(draft, who, item)


def land_thrown_weapon(draft: Draft, who: str, before: Sheet, arm: Arm) -> None:
    """After an attack has used it up. An area with no room for it doesn't stop the attack: the weapon is lost."""
    if (item := thrown_item(before, arm)) and not arm.weapon.area:
        for handle in DROP_HANDLERS:
            with suppress(Refusal):
                handle(draft, who, item)
