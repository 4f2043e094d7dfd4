"""Before format 3, money was a piece of gear with a name such as `$120`."""

from pydantic_core import to_jsonable_python

from app.engine.upgrades import Json, StoredEntities, Upgrade
from app.rules.armoury import given
from app.rules.catalogue.money import as_money
from app.rules.sheet import Item, Sheet


def _money_for(item: Json) -> Item | None:
    is_plain = item.get("kind", "gear") == "gear" and not (item.get("weapons") or item.get("bonuses"))
    return as_money(Item(item["name"], count=item.get("count", 1))) if is_plain else None


def _with_money(sheet: Json) -> Json:
    gear = sheet.get("gear", ())
    sums = {item["name"]: found for item in gear if (found := _money_for(item))}
    others = [item for item in gear if item["name"] not in sums]
    # A sheet has one pile of each name.
    if not sums or any(item["name"] == found.name for item in others for found in sums.values()):
        return sheet
    purse = Sheet()
    for found in sums.values():
        purse = given(purse, found)
    hands = [None if name in sums else name for name in sheet.get("hands", (None, None))]
    return sheet | {"gear": others + to_jsonable_python(purse.gear), "hands": hands}


def _convert(entities: StoredEntities) -> StoredEntities:
    return {key: one | {"sheet": _with_money(one["sheet"])} for key, one in entities.items()}


GEAR_BECOMES_MONEY = Upgrade(version=3, tags=frozenset({"Character"}), convert=_convert)
