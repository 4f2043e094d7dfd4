"""Attributes and skills."""

import re
from dataclasses import replace

from app.formats.statblock import vocabulary
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import LETTER, SIGNED, D, as_name, is_nothing, number, parts_of, pattern, tidied
from app.formats.statblock.refusals import BadStatBlock
from app.formats.statblock.summary import Adjusted
from app.rules.catalogue.on_sheets import with_feature
from app.rules.editions.skills import in_edition
from app.rules.figures.conditions import DIE_STEPS
from app.rules.names import key
from app.rules.sheet import Feature, FeatureKind, Sheet, Trait, named
from app.rules.traits import ATTRIBUTES, DICE, SMARTS
from app.rules.words import T_, Refusal

ANIMAL = Feature(T_("Animal Smarts"), FeatureKind.ABILITY)
_DIE = pattern(rf"(?<!\w)1?{D}(\d{{1,3}})(?!\d)(?: ?({SIGNED}))?(?: ?\(([^()]{{0,80}})\))?")
_DIE_FIRST = pattern(rf"^(1?{D}\d{{1,2}}(?:{SIGNED})?) ({LETTER}[^\d]*)$")
_GLUED = pattern(r"(?<=[^\W\d_]{3})(?=d(?:4|6|8|10|12)\b)")
_PAGE_FURNITURE = re.compile(r"(.+?) ((?:\d{1,3}|[A-ZА-ЯЁ]{3,})\b.*)")


def read_traits(draft: SheetDraft, text: str) -> None:
    # In a column of traits, a die may stand on the line under its name.
    for listed in parts_of(
        re.sub(rf"(?i)(?<=[^\d)]); (?=1?{D}\d)", " ", _GLUED.sub(" ", text)), r"[,;]|\.(?=\s(?!\w\d))"
    ):
        part, read_to = _DIE_FIRST.sub(r"\2 \1", listed), 0
        for die in _DIE.finditer(part):
            _read_trait(draft, tidied(re.sub(r"^ ?(?:and|и) ", "", part[read_to : die.start()]).strip(" -—=/")), die)
            read_to = die.end()
        if not is_nothing(part[read_to:]):
            draft.note_unread(part[read_to:])


def _known(draft: SheetDraft, printed: str) -> str | None:
    known, split = vocabulary.trait_called(printed), _PAGE_FURNITURE.fullmatch(printed)
    is_furniture = split and (re.search(r"\d", split[2]) or not split[1].isupper())
    if not known and split and is_furniture and (known := vocabulary.trait_called(split[1])):
        draft.adjust(Adjusted.PAGE_NUMBER, split[2])
    return known


def _read_trait(draft: SheetDraft, printed: str, die: re.Match[str]) -> None:
    known = _known(draft, printed)
    name, sides, remark = known or as_name(printed), int(die[1]), die[3]
    is_usable = sides in DICE and re.match(LETTER, name) and not named(draft.sheet.traits, name)
    if is_usable and (name in ATTRIBUTES or draft.has_room(draft.sheet.traits, f"{printed} {die[0]}")):
        trait = Trait(name, sides, number(die[2]), None if known else vocabulary.LINKED.of(name))
        draft.sheet = replace(draft.sheet, traits=(*draft.sheet.traits, trait))
    if is_usable and name == SMARTS and key(remark or "") in ("a", "animal", "а", "ж", "жив"):
        draft.sheet = with_feature(draft.sheet, ANIMAL)
    elif remark or not is_usable:
        draft.note_unread(f"{printed} {die[0]}")


def settle_traits(draft: SheetDraft) -> None:
    """Attributes first, then the skills under the names that the table's edition gives them."""
    own = {trait.name: _without_bonuses(trait, draft.sheet) for trait in draft.sheet.traits}
    if missing := [attribute for attribute in ATTRIBUTES if attribute not in own]:
        raise Refusal(BadStatBlock.NO_ATTRIBUTE, term=missing[0])
    traits = (*[own.pop(attribute) for attribute in ATTRIBUTES], *own.values())
    draft.sheet, renamings = in_edition(replace(draft.sheet, traits=traits), draft.house.edition)
    for was, now in renamings:
        draft.adjust(Adjusted.SKILL, was, *now)


def _without_bonuses(trait: Trait, sheet: Sheet) -> Trait:
    """`Notice d6+2` beside Alertness is the Edge's +2, which must not count twice. Nor must the step lost to age."""
    from_edges = sheet.figure(trait.name)
    if trait.sides < DICE[-1] and (0 < from_edges <= trait.plus or trait.plus <= from_edges < 0):
        trait = replace(trait, plus=trait.plus - from_edges)
    steps = sum(modifier.value for modifier in sheet.bonuses_only_to(DIE_STEPS, trait.name))
    return trait.stepped(-steps) if steps else trait
