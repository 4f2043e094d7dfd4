"""The skills of each edition, and which of one edition's stands for which of the other's."""

from dataclasses import replace
from typing import NamedTuple

from app.rules import traits
from app.rules.house import Edition, House, Ruleset
from app.rules.sheet import Sheet, Trait
from app.rules.traits import ATHLETICS, CLIMBING, COMMON_KNOWLEDGE, SMARTS, SURVIVAL, SWIMMING, THROWING
from app.rules.words import T_

CORE_SKILLS = (ATHLETICS, COMMON_KNOWLEDGE, traits.NOTICE, traits.PERSUASION, traits.STEALTH)
"""In Adventure Edition everyone starts with a d4 in these."""

_FIELDS = {
    T_("Knowledge (Academics)"): T_("Academics"),
    T_("Knowledge (Battle)"): T_("Battle"),
    T_("Knowledge (Electronics)"): T_("Electronics"),
    T_("Knowledge (Computers)"): T_("Hacking"),
    T_("Knowledge (Language)"): T_("Language"),
    T_("Knowledge (Arcana)"): T_("Occult"),
    T_("Knowledge (Science)"): T_("Science"),
}
_RENAMED = {
    **dict.fromkeys((THROWING, CLIMBING, SWIMMING), ATHLETICS),
    traits.LOCKPICKING: traits.THIEVERY,
    T_("Investigation"): T_("Research"),
    traits.TRACKING: SURVIVAL,
    **_FIELDS,
}
"""From Deluxe's name to Adventure Edition's."""
_IN_BOTH = (
    *(traits.FIGHTING, traits.SHOOTING, traits.NOTICE, traits.STEALTH, traits.INTIMIDATION, traits.TAUNT),
    *(traits.PERSUASION, traits.HEALING, SURVIVAL, traits.REPAIR, traits.GAMBLING),
    *(traits.RIDING, traits.DRIVING, traits.BOATING, traits.PILOTING),
    *(traits.SPELLCASTING, traits.FAITH, traits.PSIONICS, traits.WEIRD_SCIENCE),
)
EDITION_SKILLS = {
    Edition.DELUXE: tuple(sorted({*_IN_BOTH, *_RENAMED, traits.STREETWISE})),
    Edition.ADVENTURE: tuple(
        sorted({*_IN_BOTH, *_RENAMED.values(), COMMON_KNOWLEDGE, traits.PERFORMANCE, traits.FOCUS})
    ),
}
_ARENA_SKILLS = tuple(name for name in traits.SKILLS if name not in (traits.MUTANT_LORE, traits.ANOMALY_LORE))


def skills_of(house: House) -> tuple[str, ...]:
    """Those that a table offers. A sheet may have any other too."""
    if house.ruleset.is_by_the_book:
        return EDITION_SKILLS[house.edition]
    return tuple(traits.SKILLS) if house.ruleset is Ruleset.SURVIVAL else _ARENA_SKILLS


def names_in(edition: Edition, skill: str) -> tuple[str, ...]:
    """What that edition calls a skill.

    >>> names_in(Edition.ADVENTURE, "Throwing"), names_in(Edition.DELUXE, "Athletics")
    (('Athletics',), ('Throwing', 'Climbing', 'Swimming'))
    """
    if edition is Edition.ADVENTURE:
        return (_RENAMED.get(skill, skill),)
    return (skill,) if skill in _IN_BOTH else _older_names(skill) or (skill,)


def _older_names(skill: str) -> tuple[str, ...]:
    return tuple(old for old, new in _RENAMED.items() if new == skill)


def _strength(trait: Trait) -> int:
    return trait.sides + trait.plus


def skill_rolled(sheet: Sheet, skill: str, house: House) -> str:
    """The trait that this sheet rolls when a rule or a weapon asks for that skill, whichever edition named it."""
    if not house.ruleset.is_by_the_book or sheet.trait(skill):
        return skill
    own = names_in(house.edition, skill)
    other = _older_names(own[0]) if house.is_adventure else (_RENAMED.get(skill, skill),) * (skill != traits.TRACKING)
    if known := [trait for name in (*own, *other) if (trait := sheet.trait(name))]:
        return max(known, key=_strength).name
    return SMARTS if skill == COMMON_KNOWLEDGE and not house.is_adventure else own[0]


class Renaming(NamedTuple):
    was: str
    now: tuple[str, ...]


def in_edition(sheet: Sheet, edition: Edition) -> tuple[Sheet, tuple[Renaming, ...]]:
    """The sheet with its skills as that edition names them, and what was renamed. Of two that merge, the better stays.

    A skill that the edition lacks, such as Streetwise or Performance, is kept as it is.
    """
    kept: dict[str, Trait] = {}
    renamings = []
    for trait in sheet.traits:
        if (names := names_in(edition, trait.name)) != (trait.name,):
            renamings.append(Renaming(trait.name, names))
        for name in names:
            renamed = trait if name == trait.name else replace(trait, name=name, linked=None)
            kept[name] = max(kept.get(name, renamed), renamed, key=_strength)
    return replace(sheet, traits=tuple(kept.values())), tuple(renamings)


def with_core_skills(sheet: Sheet) -> Sheet:
    return replace(sheet, traits=(*sheet.traits, *(Trait(name, 4) for name in CORE_SKILLS if not sheet.trait(name))))


def suited_to(sheet: Sheet, house: House) -> Sheet:
    """A ready or blank sheet, as the table's edition would have made it."""
    return with_core_skills(in_edition(sheet, Edition.ADVENTURE)[0]) if house.is_adventure else sheet
