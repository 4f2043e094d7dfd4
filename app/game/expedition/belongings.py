"""Items wherever they are on an expedition: in a pack, on a body, or lying in an area."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.state import State
from app.game.characters.belongings import DROP_HANDLERS
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, sheet_of
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.world import Foe, LooseItem
from app.rules.armoury import with_count
from app.rules.belongings import stacked, stacks_with
from app.rules.sheet import Item, Sheet
from app.rules.survival.supplies import ItemKind
from app.rules.words import Refusal

_KIND_ORDER = {kind: place for place, kind in enumerate(ItemKind)}


class Belonging(NamedTuple):
    """An item and its place. Commands call it a thing, and name it by this id."""

    id: str
    holder: str
    """An area or a character."""
    item: Item
    hidden: bool = False
    locked: bool = False


def carried_id(holder: str, item: Item) -> str:
    """Gear on a sheet is known by its name, so its id is made from that."""
    return item.id or blake2b(f"{holder}:{item.name}".encode(), digest_size=6).hexdigest()


def _in_order(things: Iterable[Belonging]) -> list[Belonging]:
    return sorted(things, key=lambda thing: (_KIND_ORDER[thing.item.kind], thing.item.name, thing.id))


def pack_of(character: Character) -> list[Belonging]:
    items = (item for item in character.sheet.gear if item.count and not item.is_body_part)
    return _in_order(Belonging(carried_id(character.id, item), character.id, item) for item in items)


def lying_in(state: State, area: str) -> list[Belonging]:
    found = state.by_id(LooseItem, area).values()
    return _in_order(Belonging(one.id, area, one.item, one.hidden, one.locked) for one in found)


def belonging_by_id(state: State, thing_id: str) -> Belonging:
    if loose := state.find(LooseItem, thing_id):
        return Belonging(loose.id, loose.area, loose.item, loose.hidden, loose.locked)
    for holder in (*state.every(Explorer), *state.every(Foe)):
        for thing in pack_of(state.get(Character, holder.id)):
            if thing.id == thing_id:
                return thing
    raise Refusal(Reason.NOT_FOUND)


def hourly_dose(sheet: Sheet) -> int:
    return sum(item.taint.glow for item in sheet.gear)


def update_item(draft: Draft, thing: Belonging, item: Item) -> None:
    """Where it is. With a count of 0 it is gone."""
    if (loose := draft.state.find(LooseItem, thing.id)) is None:
        put_sheet(draft, thing.holder, with_count(sheet_of(draft.state, thing.holder), item, item.count))
    elif item.count > 0:
        draft.put(replace(loose, item=item))
    else:
        draft.remove(loose)


def use_up(draft: Draft, thing: Belonging, amount: int) -> None:
    update_item(draft, thing, replace(thing.item, count=thing.item.count - amount))


def _leave_in_area(draft: Draft, who: str, item: Item) -> bool:
    state = draft.state
    explorer = state.find(Explorer, who)
    placed = state.get(Party, explorer.party) if explorer else state.find(Foe, who)
    if placed is None or item.is_body_part:
        return placed is not None
    # Hidden things don't count toward the limit, which would betray them.
    in_sight = [thing for thing in lying_in(state, placed.area) if not thing.hidden]
    piles = (thing for thing in in_sight if not (thing.locked or item.magazine) and stacks_with(thing.item, item))
    if pile := next(piles, None):
        update_item(draft, pile, stacked(pile.item, item))
    elif len(in_sight) < limits.CONTENTS:
        draft.put(LooseItem(id=draft.new_id(), area=placed.area, item=item))
    else:
        raise Refusal(Reason.TOO_MANY, limit=limits.CONTENTS)
    return True


DROP_HANDLERS.append(_leave_in_area)
