"""Before format 3, an explorer's supplies were `Thing` entities, and only their weight was on the sheet."""

from collections import defaultdict

from pydantic_core import to_jsonable_python

from app.engine.upgrades import Json, StoredEntities, Upgrade
from app.rules.armoury import BY_NAME

_WEIGHT_OF_SUPPLIES = "Supplies"


def _item_of(thing: Json, *, is_carried: bool) -> Json:
    name, kind = thing["name"], thing.get("kind", "other")
    shared = {"count": thing.get("amount", 1), "taint": thing.get("taint", {})}
    if kind == "gear" and name in BY_NAME and not is_carried:
        return {**to_jsonable_python(BY_NAME[name]), **shared}
    return shared | {
        "id": thing["id"] if is_carried else "",
        "name": name,
        "kind": "other" if kind == "gear" else kind,
        "kilograms": (1 if kind in ("food", "water") else thing.get("piece_grams", 0)) / 1000,
        "hands": 0,
        "treated": thing.get("treated", False),
    }


def _convert(entities: StoredEntities) -> StoredEntities:
    converted, packs = dict(entities), defaultdict(list)
    for key in sorted(key for key in entities if key[0] == "Thing"):
        thing = converted.pop(key)
        if ("Character", thing["holder"]) in entities:
            packs[thing["holder"]].append(_item_of(thing, is_carried=True))
        else:
            flags = {flag: thing.get(flag, False) for flag in ("hidden", "locked")}
            item = _item_of(thing, is_carried=False)
            converted[key] = {"id": thing["id"], "area": thing["holder"], "item": item, **flags}
    for who in {who for tag, who in entities if tag == "Explorer"} | packs.keys():
        if character := entities.get(("Character", who)):
            sheet = character["sheet"]
            gear = [item for item in sheet.get("gear", ()) if item["name"] != _WEIGHT_OF_SUPPLIES]
            hands = [None if name == _WEIGHT_OF_SUPPLIES else name for name in sheet.get("hands", (None, None))]
            converted["Character", who] = character | {"sheet": sheet | {"gear": gear + packs[who], "hands": hands}}
    return converted


ONE_KIND_OF_BELONGING = Upgrade(
    version=3, tags=frozenset({"Thing", "Character", "Explorer"}), convert=_convert, needs_all=True
)
