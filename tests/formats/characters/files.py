"""Small character files in the shapes that other programs write."""

import json

from app.formats.characters import read_character_file
from app.rules import derived
from app.rules.dice import total_of
from app.rules.house import House, Ruleset
from app.rules.traits import ATTRIBUTES

ADVENTURE = House(ruleset=Ruleset.ADVENTURE)
PROSE = "Long words from a book, see https://example.invalid/page"


def encoded(document):
    return document if isinstance(document, bytes) else json.dumps(document, ensure_ascii=False).encode()


def read(document, house=ADVENTURE):
    (character,) = read_character_file(encoded(document), house)
    return character


def figures(sheet, house=ADVENTURE):
    parts = derived.pace(sheet, house), derived.parry(sheet, house=house), derived.toughness(sheet)
    return (*map(total_of, parts), derived.armour(sheet))


def die(name, sides, mod=0, shown=""):
    return {"name": name, "dieValue": sides, "mod": mod, "value": shown or f"d{sides}"}


def savaged(**fields):
    return {
        "name": "Mara Quill",
        "wildcard": True,
        "swade": True,
        "description": PROSE,
        "image": "https://example.invalid/mara.png",
        "attributes": [die(name.lower(), 6) for name in ATTRIBUTES],
        "skills": [die("(Unskilled)", 4, -2), die("Fighting", 8), die("Notice", 6, 2, "d6+2")],
        "edges": [{"name": "Alertness", "description": PROSE}],
        "weapons": [
            {"name": "Unarmed", "damage": "Str", "innate": True},
            {"name": "Short Sword", "damage": "Str+d6", "range": "Melee", "weight": 2, "notes": PROSE},
        ],
        "paceTotal": 6,
        "parryTotal": 6,
        "toughnessTotal": 5,
    } | fields


def item(kind, name, effects=(), **system):
    return {"_id": name, "type": kind, "name": name, "effects": effects, "system": {"description": PROSE, **system}}


def skill(name, sides, modifier=0, **system):
    return item("skill", name, die={"sides": sides, "modifier": modifier}, **system)


def effect(name, key, value, mode=2, **fields):
    return {"name": name, "changes": [{"key": f"system.{key}", "value": str(value), "mode": mode}], **fields}


def actor(*items, effects=(), **system):
    usual = {
        "attributes": {name.lower(): {"die": {"sides": 6, "modifier": 0}} for name in ATTRIBUTES},
        "stats": {"speed": {"value": 6}, "parry": {"value": 0}, "toughness": {"value": 99}},
        "details": {"autoCalcParry": True, "autoCalcToughness": True, "biography": {"value": PROSE}},
    }
    return {"name": "Bog Knight", "type": "npc", "system": usual | system, "items": items, "effects": effects}
