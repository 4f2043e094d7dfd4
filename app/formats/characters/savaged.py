"""The JSON export of savaged.us."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.formats.characters.fields import JsonField
from app.formats.characters.outline import (
    BODY_PARTS,
    MOST_PIECES,
    MOST_POUNDS,
    ListedAttack,
    ListedFeature,
    ListedItem,
    ListedPower,
    ListedTrait,
    Outline,
)
from app.rules.catalogue.money import MOST_MONEY
from app.rules.figures.edges import CHARISMA
from app.rules.figures.powers import POWER_POINTS
from app.rules.sheet import FeatureKind
from app.rules.traits import ARMOUR, DICE, PACE, PARRY, RUNNING_DIE, TOUGHNESS

_PLACEHOLDERS = ("(unskilled)", "(unarmored)", "unarmed")
_FEATURES = {"edges": FeatureKind.EDGE, "hindrances": FeatureKind.HINDRANCE, "abilities": FeatureKind.ABILITY}
_DEEPEST_CONTAINER = 10


def read_savaged(export: JsonField) -> Outline:
    outline = Outline(
        name=export["name"].name,
        wild_card=export["wildcard"].is_true,
        size=export["size"].number(),
        advances=export["advancesCount"].number(least=0),
        money=export["wealth"].amount(-MOST_MONEY, MOST_MONEY) or 0,
        is_animal=any("(a)" in one["value"].text.lower() for one in export["attributes"].entries()),
        traits=[_trait(one) for one in (*export["attributes"].entries(), *_real(export["skills"]))],
        items=list(_items(export)),
        figures={
            PACE: export["paceTotal"].required(0, 99),
            PARRY: export["parryTotal"].required(-99, 99),
            TOUGHNESS: export["toughnessTotal"].required(-99, 99),
            ARMOUR: export["armorValue"].number(),
        },
    )
    if running := export["runningDie"].number(least=0):
        outline.figures[RUNNING_DIE] = running
    if export["swade"].is_false:
        outline.figures[CHARISMA] = export["charisma"].number()
    for key, kind in _FEATURES.items():
        for one in _real(export[key]):
            is_major = one["major"].is_true if one["major"] else None
            outline.features.append(ListedFeature(one["name"].name, kind, is_major=is_major))
    # The exporter lists an Arcane Background again among the abilities.
    backgrounds = {(one["name"].name, FeatureKind.ABILITY) for one in export["abs"].entries()}
    outline.features = [one for one in outline.features if (one.name, one.kind) not in backgrounds]
    _read_powers(outline, export)
    others = ("cyberware", "vehicles", "otherAttacks")
    outline.unread += (
        one["name"].name for key in others if isinstance(export[key].value, list) for one in _real(export[key])
    )
    return outline


def _real(listed: JsonField) -> list[JsonField]:
    return [one for one in listed.entries() if one["name"].name and one["name"].name.lower() not in _PLACEHOLDERS]


def _trait(listed: JsonField) -> ListedTrait:
    """`value` and `mod` disagree both ways, so neither is part of the die, except above d12."""
    sides, modifier = listed["dieValue"].required(0, 99), listed["mod"].number()
    displayed = re.search(r"\d ?([+-]\d{1,2})\b", listed["value"].text)
    plus = max(0, modifier) if sides == DICE[-1] else 0
    shown = int(displayed[1]) if displayed else modifier
    return ListedTrait(listed["name"].name, sides, plus, listed["attribute"].name, shown_plus=shown)


def _read_powers(outline: Outline, export: JsonField) -> None:
    backgrounds = export["abs"].entries()
    for background in backgrounds:
        outline.arcane_skill = outline.arcane_skill or background["arcaneSkill"].name
        for power in _real(background["powers"]):
            outline.powers.append(
                ListedPower(power["name"].name, (power["originalName"] or power["bookPowerName"]).name)
            )
    if points := max((one["powerPointsMax"].number(0, 0, 999) for one in backgrounds), default=0):
        outline.figures[POWER_POINTS] = points
    # A weapon of the same name is only the exporter's way to list a power's damage.
    powers = {name.lower() for power in outline.powers for name in power}
    outline.items = [
        item
        for item in outline.items
        if item.pounds or not item.attacks or not {item.name.lower(), item.name.lower().split(" (")[0]} & powers
    ]


def _items(holder: JsonField, depth: int = 0) -> Iterator[ListedItem]:
    if depth > _DEEPEST_CONTAINER:
        raise holder.refusal()
    yield from map(_weapon, _real(holder["weapons"]))
    yield from map(_shield, _real(holder["shields"]))
    for one in _real(holder["armor"]):
        covers = tuple(part for key, part in BODY_PARTS.items() if one[f"covers{key.title()}"].is_true)
        yield (
            _shield(one)
            if one["isShield"].is_true
            else replace(_item(one), armour=one["armor"].number(), covers=covers)
        )
    for one in _real(holder["gear"]):
        contents = one["contains"]
        if isinstance(contents.value, list):
            contents = JsonField({"gear": contents.value}, contents.path)
        inside = [replace(item, in_use=False) for item in _items(contents, depth + 1)]
        # Gear, unlike a weapon, is weighed by the pile, and a container with all that is in it.
        pile = _item(one)
        own = max(0, pile.pounds - sum(item.pounds * item.count for item in inside))
        yield replace(pile, pounds=own / max(1, pile.count))
        yield from inside


def _item(listed: JsonField) -> ListedItem:
    return ListedItem(
        name=listed["name"].name,
        count=listed["quantity"].number(1, 0, MOST_PIECES),
        pounds=listed["weight"].amount(0, MOST_POUNDS) or 0,
        in_use=listed["equipped"].is_true,
        least_strength=listed["minStr"].number(least=0),
    )


def _shield(listed: JsonField) -> ListedItem:
    return replace(_item(listed), is_shield=True, parry=listed["parry"].number())


def _weapon(listed: JsonField) -> ListedItem:
    profiles = listed["profiles"].entries() or [listed]
    place = listed["activeProfile"].number()
    active = profiles[place] if 0 <= place < len(profiles) else profiles[0]
    return replace(
        _item(listed),
        is_natural=listed["innate"].is_true,
        is_two_handed=active["requires_2_hands"].is_true,
        parry=active["parry_modifier"].number(),
        attacks=(_attack(listed, active), *(_attack(listed, one) for one in profiles if one is not active)),
    )


def _attack(weapon: JsonField, profile: JsonField) -> ListedAttack:
    def stated(name: str) -> JsonField:
        return profile[name] or weapon[name]

    return ListedAttack(
        damage=stated("damage").name,
        range=stated("range").name,
        skill="Throwing" if profile["thrown_weapon"].is_true or weapon["thrown"].is_true else profile["skillName"].name,
        piercing=stated("ap").number(least=0, most=999),
        rate_of_fire=stated("rof").number(1),
        shots=stated("shots").number(0, -1, 9_999),
        reach=stated("reach").number(least=0),
        accuracy=profile["toHitMod"].number(),
        is_heavy=profile["heavy_weapon"].is_true,
        also_in_melee=profile["usable_in_melee"].is_true,
    )
