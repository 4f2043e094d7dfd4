"""An actor of Foundry's SWADE system. Its version may be absent or stale, so fields are found by their shape."""

import re
from dataclasses import replace

from app.formats.characters.fields import JsonField
from app.formats.characters.foundry_effects import ActiveEffects, is_in_use, system_of
from app.formats.characters.outline import (
    BODY_PARTS,
    MOST_PIECES,
    MOST_POUNDS,
    TORSO,
    ListedAttack,
    ListedFeature,
    ListedItem,
    ListedPower,
    ListedTrait,
    Outline,
    armour_shares,
    die_of,
)
from app.formats.characters.refusals import BadCharacterFile
from app.formats.statblock.vocabulary import NATURAL_WEAPON, trait_called
from app.rules.catalogue.money import MOST_MONEY
from app.rules.figures.powers import POWER_POINTS
from app.rules.sheet import FeatureKind
from app.rules.traits import ARMOUR, ATTRIBUTES, DICE, FIGHTING, PACE, PARRY, RUNNING_DIE, TOUGHNESS, VIGOR
from app.rules.words import Refusal

ACTOR_TYPES = ("character", "npc")
_FEATURES = {
    "edge": FeatureKind.EDGE,
    "hindrance": FeatureKind.HINDRANCE,
    "ability": FeatureKind.ABILITY,
    "ancestry": FeatureKind.ABILITY,
}
_THINGS = ("weapon", "armor", "shield", "gear", "consumable")
_UNTRAINED = ("untrained", "unskilled", "unskilled attempt")
_UNARMED = ("unarmed", "unarmed attack")
_IN_BOTH_HANDS = 5
_MELEE_AND_RANGED = 2


def read_foundry(actor: JsonField) -> Outline:
    _check_kind(actor)
    system, effects = system_of(actor), ActiveEffects(actor)
    outline = Outline(
        name=actor["name"].name,
        wild_card=actor["type"].keyword == "character" or system["wildcard"].is_true,
        size=effects.applied(system["stats.size"].number(), "stats.size"),
        advances=system["advances.value"].number(least=0),
        money=system["details.currency"].amount(-MOST_MONEY, MOST_MONEY) or 0,
        is_animal=system["attributes.smarts.animal"].is_true,
    )
    for name in ATTRIBUTES:
        path = f"attributes.{name.lower()}.die"
        outline.traits.append(ListedTrait(name, *_die(system[path], effects, path + ".{}")))
    items = [item for item in actor["items"].entries() if item["name"].name]
    for item in items:
        _read_item(outline, item, effects)
    outline.figures = {
        **_movement(system, effects),
        PARRY: _parry(outline, system, effects),
        **_toughness(outline, system, effects),
    }
    if points := _power_points(system, effects):
        outline.figures[POWER_POINTS] = points
    # An Edge's own effect is played by the catalogue's entry, or reported with the Edge.
    names = {item["name"].name for item in items}
    outline.unread += (name for name in effects.unused if name not in names)
    return outline


def _check_kind(actor: JsonField) -> None:
    if actor["type"].keyword not in ACTOR_TYPES:
        raise Refusal(BadCharacterFile.OTHER_FOUNDRY_TYPE, kind=actor["type"].name)
    if not any(system_of(actor)[f"attributes.{name.lower()}.die"] for name in ATTRIBUTES):
        raise Refusal(BadCharacterFile.OTHER_FOUNDRY_SYSTEM)
    if actor["items"].value and not actor["items"].entries():
        raise Refusal(BadCharacterFile.ITEMS_LEFT_OUT)


def _die(die: JsonField, effects: ActiveEffects, key: str) -> tuple[int, int]:
    """`key` is what effects call its parts, with `{}` for the part."""
    sides, over = die_of(effects.applied(die["sides"].required(1, 99), key.replace("{}", "sides")))
    return sides, over + effects.applied(die["modifier"].number(), key.replace("{}", "modifier"))


def _read_item(outline: Outline, item: JsonField, effects: ActiveEffects) -> None:
    name, kind, system = item["name"].name, item["type"].keyword, system_of(item)
    slug = system["swid"].name.replace("-", " ")
    if kind == "skill":
        is_placeholder = (system["die.sides"].number(), system["die.modifier"].number()) == (4, -2)
        if not (name.lower() in _UNTRAINED or slug in _UNTRAINED or (is_placeholder and not system["attribute"])):
            die = _die(system["die"], effects, f"@Skill{{{name}}}[die.{{}}]")
            outline.traits.append(ListedTrait(name, *die, system["attribute"].name, slug))
    elif kind in _FEATURES:
        severity = system["severity"].keyword
        is_major = severity == "major" if severity in ("major", "minor") else system["major"].is_true
        outline.features.append(ListedFeature(name, _FEATURES[kind], slug, is_major if kind == "hindrance" else None))
    elif kind == "power":
        outline.powers.append(ListedPower(name, slug))
        outline.arcane_skill = outline.arcane_skill or _skill_of(system)
    elif kind not in _THINGS:
        outline.unread.append(name)
    elif name.lower() not in _UNARMED or re.search(r"\d", system["damage"].text):
        outline.items.append(replace(_thing(item), slug=slug))


def _skill_of(system: JsonField) -> str:
    return (system["actions.trait"] or system["actions.skill"]).name


def _thing(item: JsonField) -> ListedItem:
    kind, system = item["type"].keyword, system_of(item)
    thing = ListedItem(
        name=item["name"].name,
        count=system["quantity"].number(1, 0, MOST_PIECES),
        pounds=system["weight"].amount(0, MOST_POUNDS) or 0,
        in_use=is_in_use(item),
        is_shield=kind == "shield",
        is_two_handed=system["equipStatus"].number() == _IN_BOTH_HANDS,
        least_strength=system["minStr"].number(least=0),
        parry=system["parry"].number() if kind in ("weapon", "shield") else 0,
    )
    if kind == "armor":
        covers = tuple(part for key, part in BODY_PARTS.items() if system[f"locations.{key}"].is_true)
        return replace(
            thing, armour=system["armor"].number(), covers=covers, is_natural=system["isNaturalArmor"].is_true
        )
    if kind != "weapon":
        return thing
    attack = ListedAttack(
        damage=system["damage"].name,
        range=system["range"].name,
        skill=_skill_of(system),
        piercing=system["ap"].number(least=0, most=999),
        rate_of_fire=system["rof"].number(1),
        shots=system["shots"].number(0, -1, 9_999),
        accuracy=(system["actions.traitMod"] or system["actions.skillMod"]).number() + system["trademark"].number(),
        is_heavy=system["isHeavyWeapon"].is_true,
        also_in_melee=system["rangeType"].number() == _MELEE_AND_RANGED,
    )
    is_natural = not thing.pounds and (system["equippable"].is_false or bool(NATURAL_WEAPON.search(thing.name)))
    return replace(thing, attacks=(attack,), is_natural=is_natural)


def _half(outline: Outline, name: str) -> int:
    """A modifier counts only past d12."""
    for trait in outline.traits:
        if name in (trait_called(trait.slug), trait_called(trait.name)):
            return (trait.sides + max(0, trait.plus) * (trait.sides == DICE[-1])) // 2
    return 0


def _movement(system: JsonField, effects: ActiveEffects) -> dict[str, int]:
    base = system["pace.base"].text or "ground"
    pace = (system[f"pace.{base}"] or system["stats.speed.value"]).number(6, least=0)
    running = (system["pace.running.die"] or system["stats.speed.runningDie"]).number(6, least=0)
    return {
        PACE: max(0, effects.applied(pace, "stats.speed.value", "pace", f"pace.{base}")),
        RUNNING_DIE: die_of(effects.applied(running or 6, "stats.speed.runningDie", "pace.running.die"))[0],
    }


def _parry(outline: Outline, system: JsonField, effects: ActiveEffects) -> int:
    if system["details.autoCalcParry"].is_false:
        return system["stats.parry.value"].number()
    held = sum(item.parry for item in outline.items if item.in_use)
    modifier = effects.applied(system["stats.parry.modifier"].number(), "stats.parry.modifier")
    return effects.applied(2 + _half(outline, FIGHTING) + held + modifier, "stats.parry.value")


def _toughness(outline: Outline, system: JsonField, effects: ActiveEffects) -> dict[str, int]:
    stored = system["stats.toughness"]
    if system["details.autoCalcToughness"].is_false:
        bracketed = re.search(r"\( ?(\d{1,2}) ?\)", stored["value"].text)
        return {
            TOUGHNESS: stored["value"].number(),
            ARMOUR: int(bracketed[1]) if bracketed else stored["armor"].number(),
        }
    armour = effects.applied(sum(armour_shares(outline.items, TORSO).values()), "stats.toughness.armor")
    modifier = effects.applied(stored["modifier"].number(), "stats.toughness.modifier")
    toughness = 2 + _half(outline, VIGOR) + outline.size + armour + modifier
    return {TOUGHNESS: effects.applied(toughness, "stats.toughness.value"), ARMOUR: armour}


def _power_points(system: JsonField, effects: ActiveEffects) -> int:
    """The largest pool, as a sheet has only one."""
    pools = system["powerPoints"].value
    keys = ["powerPoints.max", *(f"powerPoints.{pool}.max" for pool in (pools if isinstance(pools, dict) else ()))]
    return max(effects.applied(system[key].number(0, 0, 999), key) for key in keys)
