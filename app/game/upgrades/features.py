"""Before format 3 the rules knew sixteen Edges and Hindrances by name. Now a feature carries its entry's figures."""

from pydantic import TypeAdapter

from app.engine.upgrades import Json, StoredEntities, Upgrade
from app.rules.catalogue.on_sheets import with_changes
from app.rules.edges import BEFORE_THE_CATALOGUE, FEATURES
from app.rules.sheet import Feature

_FEATURE = TypeAdapter(Feature)
_OLD_AND_NEW = {old.name: (old, new) for old, new in zip(BEFORE_THE_CATALOGUE, FEATURES, strict=True)}


def _with_entry(stored: Json) -> Json:
    """Any other stays a note: its sheet's figures may already allow for it."""
    if stored["name"] not in _OLD_AND_NEW:
        return stored
    old, new = _OLD_AND_NEW[stored["name"]]
    converted: Json = _FEATURE.dump_python(with_changes(old, _FEATURE.validate_python(stored), new), mode="json")
    return converted


def _convert(entities: StoredEntities) -> StoredEntities:
    return {
        key: one | {"sheet": one["sheet"] | {"features": [*map(_with_entry, one["sheet"].get("features", ()))]}}
        for key, one in entities.items()
    }


FEATURES_GET_ENTRIES = Upgrade(version=3, tags=frozenset({"Character"}), convert=_convert)
