"""Attributes and skills."""

import re
from dataclasses import replace

from app.formats.statblock import vocabulary
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import LETTER, SIGNED, D, as_name, is_nothing, number, parts_of, pattern, tidied
from app.rules.sheet import Feature, FeatureKind, Sheet, Trait, with_named
from app.rules.traits import DICE, SMARTS
from app.rules.words import T_

ANIMAL = Feature(T_("Animal Smarts"), FeatureKind.ABILITY)
_DIE = pattern(rf"(?<!\w)1?{D}(\d{{1,3}})(?!\d)(?: ?({SIGNED}))?(?: ?\(([^()]{{0,80}})\))?")


def read_traits(draft: SheetDraft, text: str) -> None:
    # In a column of traits, a die may stand on the line under its name.
    for part in parts_of(re.sub(rf"(?i); (?=1?{D}\d)", " ", text)):
        read_to = 0
        for die in _DIE.finditer(part):
            _read_trait(draft, tidied(part[read_to : die.start()].strip(" -—")), die)
            read_to = die.end()
        if not is_nothing(part[read_to:]):
            draft.note_unread(part[read_to:])


def _read_trait(draft: SheetDraft, printed: str, die: re.Match[str]) -> None:
    known = vocabulary.TRAITS.of(printed)
    name, sides, remark = known or as_name(printed), int(die[1]), die[3]
    is_usable = sides in DICE and re.match(LETTER, name) and not draft.sheet.trait(name)
    if is_usable:
        trait = Trait(name, sides, number(die[2]), None if known else vocabulary.LINKED.of(name))
        draft.sheet = replace(draft.sheet, traits=with_named(draft.sheet.traits, trait))
    if is_usable and name == SMARTS and vocabulary.key(remark or "") in ("a", "animal", "а", "ж", "жив"):
        draft.add(ANIMAL)
    elif remark or not is_usable:
        draft.note_unread(f"{printed} {die[0]}")


def without_edge_bonuses(sheet: Sheet) -> Sheet:
    """`Notice d6+2` beside Alertness is the Edge's +2, which must not count twice."""

    def own(trait: Trait) -> Trait:
        from_edges = sum(modifier.value for modifier in sheet.bonuses_to(trait.name))
        is_included = trait.sides < DICE[-1] and 0 < from_edges <= trait.plus
        return replace(trait, plus=trait.plus - from_edges) if is_included else trait

    return replace(sheet, traits=tuple(map(own, sheet.traits)))
