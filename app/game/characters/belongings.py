"""Putting items into a character's pack, and taking them out."""

from collections.abc import Callable
from dataclasses import replace

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.rules import belongings
from app.rules.sheet import Item, Sheet
from app.rules.words import Refusal

DROP_HANDLERS: list[Callable[[Draft, str, Item], bool]] = []
"""Each is told who drops what. An expedition adds one, to leave it in the area, and says whether it did."""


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


def left_in_area(draft: Draft, who: str, item: Item) -> bool:
    """False for someone who is on no expedition."""
    return any(handle(draft, who, item) for handle in DROP_HANDLERS)
