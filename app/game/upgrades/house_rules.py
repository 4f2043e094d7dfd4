"""Tables from before format 3 keep the rulings that they were played under."""

from app.engine.upgrades import StoredEntities, Upgrade

_KEY = ("HouseRules", "house")
_EARLIER_RULINGS = {"hiding_helps_wills": False, "instinct_foils_searches": False}


def _with_earlier_rulings(old: StoredEntities) -> StoredEntities:
    """A table that never changed a rule stored none, so it is given its rules along with its settings."""
    stored = old.get(_KEY, {"id": _KEY[1], "house": {}})
    return old | {_KEY: stored | {"house": _EARLIER_RULINGS | stored["house"]}}


KEEP_HOUSE_RULES = Upgrade(
    version=3, tags=frozenset({"Settings", "HouseRules"}), convert=_with_earlier_rulings, needs_all=True
)
