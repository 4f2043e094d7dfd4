"""Tables from before format 3 keep the rulings that they were played under."""

from app.engine.upgrades import StoredEntities, Upgrade

_KEY = ("HouseRules", "house")
_EARLIER_RULINGS = {"hiding_helps_wills": False, "instinct_foils_searches": False}


def _with_earlier_rulings(old: StoredEntities) -> StoredEntities:
    """A table that never changed a rule stored none, so it is given its rules along with its settings."""
    stored = old.get(_KEY, {"id": _KEY[1], "house": {}})
    return old | {_KEY: stored | {"house": _EARLIER_RULINGS | stored["house"]}}


def _with_survival_ruleset(old: StoredEntities) -> StoredEntities:
    """Rules didn't say what they started from, and an expedition's were always those of survival."""
    if _KEY not in old or not any(tag == "Expedition" for tag, _ in old):
        return old
    return old | {_KEY: old[_KEY] | {"house": {"ruleset": "survival"} | old[_KEY]["house"]}}


NAME_SURVIVAL_RULES = Upgrade(
    version=3, tags=frozenset({"Expedition", "HouseRules"}), convert=_with_survival_ruleset, needs_all=True
)
KEEP_HOUSE_RULES = Upgrade(
    version=3, tags=frozenset({"Settings", "HouseRules"}), convert=_with_earlier_rulings, needs_all=True
)
