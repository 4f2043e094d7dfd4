"""Any command from anyone, with fields drawn from its schema and from the things on the table."""

from typing import get_args

from app.engine.entities import ENTITY_TAGS
from app.game.commands import AnyCommand
from app.grid.cells import Cell

SCHEMAS = [model.model_json_schema() for model in get_args(get_args(AnyCommand)[0])]
_KINDS_BY_FIELD = {
    **dict.fromkeys(("token", "tokens", "target"), ("Token",)),
    **dict.fromkeys(("character", "characters", "patient"), ("Character", "Token")),
    **dict.fromkeys(("seat", "seats", "owner"), ("Seat",)),
    "door": ("Wall",),
    "kept": ("Character",),
    "prompt": ("Agenda",),
}
_WORDS = {
    "fighter": ["Archer", "Bomb thrower", "Pit beast", "Thug", "Duellist"],
    "choice": ["accept", "reroll", "soak", "take", "buy_off", "confirm_death", "unshake"],
    "rule": ["action_cards", "most_actions", "bennies", "soaking", "load_factor", "crawl_cells"],
    "roll": ["s8", "2d6!"],
    "arm": ["", "main:Shooting", "off:Fighting"],
}
_ANY_WORD = ["Dagger", "Bow", "Fire bomb", "Flame pot", "Fighting", "Vigor", "Pace", "Quick", "<b>Ёж", ""]


class Monkey:
    def __init__(self, game, chance):
        self.game, self.chance = game, chance

    def command(self):
        schema = self.chance.choice(SCHEMAS)
        return self.value("", schema, schema.get("$defs", {}))

    def value(self, name, schema, definitions):
        chance = self.chance
        if "$ref" in schema:
            return self.value(name, definitions[schema["$ref"].rpartition("/")[2]], definitions)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(name, chance.choice(options), definitions)
        if "const" in schema or "enum" in schema:
            return chance.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "object":
                fields = schema.get("properties", {}).items()
                wanted = {*schema.get("required", ()), "type", *(key for key, _ in fields if chance.random() < 0.4)}
                return {key: self.value(key, part, definitions) for key, part in fields if key in wanted - {"id"}}
            case "array":
                parts = schema.get("prefixItems") or [schema["items"]] * chance.randint(schema.get("minItems", 1), 3)
                return [self.value(name, part, definitions) for part in parts]
            case "integer" | "number":
                low, high = schema.get("minimum", 0), schema.get("maximum", 9)
                return chance.choice([low, min(high, 30), *[min(high, max(low, chance.randint(0, 9)))] * 6])
            case "boolean":
                return name == "confirmed" or chance.random() < 0.5
            case "string":
                return self.text(name)
        return None

    def text(self, name):
        chance, state = self.chance, self.game.state
        if name in ("cell", "cells", "via", "to") and chance.random() < 0.9:
            return Cell(chance.randint(0, 11), chance.randint(0, 4)).name
        if name in ("name", "item", "trait", "text", "title", *_WORDS):
            return chance.choice(_WORDS.get(name, _ANY_WORD))
        kinds = _KINDS_BY_FIELD.get(name) or [kind for kind in ENTITY_TAGS.by_tag if name.rstrip("s") in kind.lower()]
        entities = [entity for kind in kinds for entity in state.every(ENTITY_TAGS.by_tag[kind])] or list(
            state.entities()
        )
        return chance.choice(
            sorted(entity.id for entity in entities if type(entity).__name__ not in ("Line", "Memory")) or [""]
        )
