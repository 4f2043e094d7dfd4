"""What a creature's hits carry besides damage: poison, paralysis, disease, a stunning blow or a grip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from app.rules.figures import monsters as figures
from app.rules.figures.attacks import MELEE, NATURAL_WEAPON, UNARMED
from app.rules.figures.registry import KINDS
from app.rules.monsters.defences import giver_of
from app.rules.monsters.materials import Words
from app.rules.sheet import Sheet


class AfflictionKind(StrEnum):
    TIRING_POISON = "tiring_poison"
    WOUNDING_POISON = "wounding_poison"
    SLEEPING_POISON = "sleeping_poison"
    PARALYSING_POISON = "paralysing_poison"
    LETHAL_POISON = "lethal_poison"
    PARALYSIS = "paralysis"
    INFECTION = "infection"
    DRAIN = "drain"
    STUN = "stun"
    GRAB = "grab"

    @property
    def is_poison(self) -> bool:
        return self.value.endswith("poison")

    @property
    def needs_harm(self) -> bool:
        """The victim must be Shaken or wounded, and not only hit."""
        return self not in (AfflictionKind.STUN, AfflictionKind.GRAB)


@dataclass(frozen=True)
class Affliction:
    """Steps store it: a new field needs a default."""

    kind: AfflictionKind
    name: str
    modifier: int = 0
    """Of the victim's Vigor roll."""


_KINDS = {
    figures.TIRING_POISON: AfflictionKind.TIRING_POISON,
    figures.WOUNDING_POISON: AfflictionKind.WOUNDING_POISON,
    figures.SLEEPING_POISON: AfflictionKind.SLEEPING_POISON,
    figures.PARALYSING_POISON: AfflictionKind.PARALYSING_POISON,
    figures.LETHAL_POISON: AfflictionKind.LETHAL_POISON,
    figures.PARALYSES: AfflictionKind.PARALYSIS,
    figures.INFECTS: AfflictionKind.INFECTION,
    figures.DRAINS: AfflictionKind.DRAIN,
    figures.STUNS: AfflictionKind.STUN,
    figures.GRABS: AfflictionKind.GRAB,
}
_IMMUNITIES = {
    AfflictionKind.SLEEPING_POISON: figures.IMMUNE_TO_SLEEP,
    AfflictionKind.PARALYSING_POISON: figures.IMMUNE_TO_PARALYSIS,
    AfflictionKind.PARALYSIS: figures.IMMUNE_TO_PARALYSIS,
    AfflictionKind.INFECTION: figures.IMMUNE_TO_DISEASE,
    AfflictionKind.STUN: figures.IMMUNE_TO_STUN,
    AfflictionKind.GRAB: figures.PASSES_SOLIDS,
}
_POISON = "poison"
_MARKS = Words(
    {
        _POISON: r"poison\w*|venom\w*|яд|ядовит\w+",
        AfflictionKind.PARALYSIS: r"paraly\w+|парали\w+",
        AfflictionKind.INFECTION: r"disease|infection|болезнь|заражение",
        AfflictionKind.DRAIN: r"nausea|drain|тошнота|высасывание",
        AfflictionKind.STUN: r"stun|оглушение",
        AfflictionKind.GRAB: r"grab|constrict|хватка|удушение",
    }
)
"""A weapon's trapping that says which ability it carries, as in Bite: Str+d6; Poison."""


def _marks_among(words: Iterable[str]) -> set[str]:
    typed = (_POISON if word == figures.POISONED else word for word in words)
    return {mark for word in typed if word not in KINDS for mark in _MARKS.found_in(word)}


def _carries(attacker: Sheet, kind: AfflictionKind, circumstances: tuple[str, ...]) -> bool:
    """The weapons that are marked with it do. If none is, its natural ones do, or else any in melee."""
    mark = _POISON if kind.is_poison else kind
    if mark in _marks_among(word for item in attacker.gear for weapon in item.weapons for word in weapon.trappings):
        return mark in _marks_among(circumstances)
    has_natural = any(weapon.is_melee for item in attacker.ready if not item.hands for weapon in item.weapons)
    return MELEE in circumstances and (NATURAL_WEAPON in circumstances or UNARMED in circumstances or not has_natural)


def afflictions_of(attacker: Sheet, circumstances: tuple[str, ...]) -> Iterator[Affliction]:
    for source in attacker.sources:
        held = (bonus for bonus in source.bonuses if bonus.to in _KINDS and bonus.value > 0)
        for kind in dict.fromkeys(_KINDS[bonus.to] for bonus in held if {*bonus.when} <= {*circumstances}):
            if _carries(attacker, kind, circumstances):
                modifier = sum(bonus.value for bonus in source.bonuses if bonus.to == figures.VICTIMS_ROLL)
                yield Affliction(kind, source.name, modifier)


def immunity_to_affliction(kind: AfflictionKind, victim: Sheet) -> str:
    """The name of what protects the victim, if anything does."""
    knacks = (*[figures.IMMUNE_TO_POISON] * kind.is_poison, *filter(None, [_IMMUNITIES.get(kind)]))
    return next(filter(None, (giver_of(victim, knack) for knack in knacks)), "")
