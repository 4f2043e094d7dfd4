"""Before format 3, a hero went with their token, and the GM's library held `KeptToken` entities."""

from dataclasses import fields, replace

from pydantic_core import to_jsonable_python

from app.engine.upgrades import Json, StoredEntities, Upgrade
from app.game.board.entities import Look
from app.rules.derived import TOKEN_SIZES
from app.rules.fighters import BLANK_EXTRA


def _list_heroes(entities: StoredEntities) -> StoredEntities:
    return {key: one | {"lasting": True, "roster": "party"} if _is_hero(one) else one for key, one in entities.items()}


def _is_hero(character: Json) -> bool:
    return bool(character.get("owner") and character["sheet"].get("wild_card") and not character.get("lasting"))


def _library_to_cast(entities: StoredEntities) -> StoredEntities:
    converted = dict(entities)
    for tag, key in entities:
        if tag == "KeptToken":
            token = converted.pop((tag, key))["token"]
            blank = replace(BLANK_EXTRA, size=TOKEN_SIZES[token.get("size", 1) - 1])
            character = entities.get(("Character", key)) or {"id": key, "sheet": to_jsonable_python(blank)}
            converted["Character", key] = character | {
                "name": token.get("wanted_name") or token["name"],
                "name_known": token.get("name_known", True),
                "lasting": True,
                "roster": "cast",
                "look": {field.name: token[field.name] for field in fields(Look) if field.name in token},
            }
    return converted


CHARACTERS_BELONG_TO_THE_TABLE = (
    Upgrade(version=3, tags=frozenset({"Character"}), convert=_list_heroes),
    Upgrade(version=3, tags=frozenset({"KeptToken", "Character"}), convert=_library_to_cast, needs_all=True),
)
