"""Format 3 has one kind of fight. Before it, a party's was a Skirmish, with a Fight beside it on the battle map."""

from typing import Any

from app.engine.upgrades import Json, StoredEntities, Upgrade

_ACTIONS = {"Taunt": "taunt", "Intimidation": "intimidate"} | {
    name: name for name in ("run", "reload", "draw", "trick", "aim", "defend", "full_defense")
}
"""A fighter noted anything else that it had used by the weapon's place."""


def _with_turns(fight: Json) -> Json:
    return {name: value for name, value in fight.items() if name != "turn"} | {
        "turns": [*filter(None, [fight["turn"]])]
    }


def _turn(fighter: Json) -> Json:
    done = [_ACTIONS.get(used, "attack") for used in fighter["used"]]
    return {
        "actor": fighter["id"],
        "declared": [*done, *["any"] * (fighter["actions"] - len(done))],
        "done": done,
        "locked": bool(done),
        "going": fighter["going"],
        "moved": fighter["going"]["spent"] > 0,
        "used": [f"{used}:" for used in fighter["used"] if used not in _ACTIONS],
    }


def _combatant(fighter: Json) -> Json:
    edge = "surprises" if fighter["hostile"] else "drop_on"
    return {"id": fighter["id"], "hostile": fighter["hostile"], "metres": fighter["metres"], edge: fighter["surprises"]}


def _on_line(skirmish: Json) -> Json:
    hostile_turn = skirmish["enemies_turn"]
    return {
        "round": skirmish.get("turns", 0) // 2 + 1,
        "hostile_turn": hostile_turn,
        "combatants": [_combatant(one) | {"acted": one["hostile"] == hostile_turn} for one in skirmish["fighters"]],
        "turns": [_turn(one) for one in skirmish["fighters"] if one["hostile"] == hostile_turn and not one["done"]],
    }


def _on_grid(skirmish: Json, fight: Json) -> Json:
    fighters = {one["id"]: _combatant(one) for one in skirmish["fighters"]}
    combatants = [one | fighters.get(one["id"], {"hostile": True}) for one in fight["combatants"]]
    acting = [one["hostile"] for one in combatants for turn in fight["turns"] if turn["actor"] == one["id"]]
    return fight | {"combatants": combatants, "hostile_turn": any(acting)}


def _merge_fights(old: StoredEntities) -> StoredEntities:
    new = {key: _with_turns(one) if key[0] == "Fight" else one for key, one in old.items() if key[0] != "Skirmish"}
    hampers = all(one["rulings"]["running_hampers"] for (tag, _), one in old.items() if tag == "Expedition")
    for (tag, key), skirmish in old.items():
        if tag != "Skirmish":
            continue
        # With no Fight of its own on its scene, the GM had ended that one, and left the party locked.
        on_scene, fighters = new.get(("Fight", skirmish["scene"])), {one["id"] for one in skirmish["fighters"]}
        if on_scene and not fighters.isdisjoint(one["id"] for one in on_scene["combatants"]):
            fight = _on_grid(skirmish, new.pop(("Fight", skirmish["scene"])))
        else:
            taken = {one["id"] for (kind, _), other in new.items() if kind == "Fight" for one in other["combatants"]}
            fight = _on_line(skirmish | {"fighters": [one for one in skirmish["fighters"] if one["id"] not in taken]})
        new["Fight", key] = fight | {"id": key, "initiative": "sides", "running_hampers": hampers}
        runners = [one["id"] for one in skirmish["fighters"] if not one["hostile"]]
        if skirmish["flight"] and runners:
            new["chase", key] = skirmish["flight"] | {"id": key, "runner": runners[0]}
    return new


def _with_common_steps(stored: Any) -> Any:
    if isinstance(stored, list):
        return [_with_common_steps(part) for part in stored]
    if not isinstance(stored, dict):
        return stored
    renamed = {"step": "FreeAttack"} if stored.get("step") == "FreeBlow" else {}
    return {name: _with_common_steps(part) for name, part in stored.items()} | renamed


ONE_KIND_OF_FIGHT = (
    Upgrade(version=3, tags=frozenset({"Fight", "Skirmish", "Expedition"}), convert=_merge_fights, needs_all=True),
    Upgrade(
        version=3,
        tags=frozenset({"Agenda"}),
        convert=lambda old: {key: _with_common_steps(one) for key, one in old.items()},
    ),
)
