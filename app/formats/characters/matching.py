"""From a file's outline to a sheet, matched to the catalogue and fitted to its figures as a stat block is."""

import re
from dataclasses import replace

from app.engine.limits import NOTE_LENGTH
from app.formats.characters.gear import read_items
from app.formats.characters.notices import FileNotice
from app.formats.characters.outline import TORSO, ListedFeature, ListedPower, ListedTrait, Outline, armour_shares
from app.formats.characters.refusals import BadCharacterFile
from app.formats.statblock import StatBlock
from app.formats.statblock.abilities import known_ability
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.features import known_feature
from app.formats.statblock.figures import AS_PRINTED, settle_figures
from app.formats.statblock.gear import settle_ammunition
from app.formats.statblock.phrases import as_name
from app.formats.statblock.powers import read_power, settle_powers
from app.formats.statblock.summary import Adjusted
from app.formats.statblock.traits import ANIMAL, settle_traits
from app.formats.statblock.vocabulary import attribute_called, trait_called
from app.rules import derived
from app.rules.armoury import given
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import MAJOR, MINOR
from app.rules.catalogue.money import money
from app.rules.catalogue.on_sheets import features_of, with_feature
from app.rules.catalogue.powers import power_named
from app.rules.dice import total_of
from app.rules.figures.edges import CHARISMA
from app.rules.house import House
from app.rules.powers.points import ARCANE_SKILLS
from app.rules.sheet import Feature, FeatureKind, Ledger, Trait, named
from app.rules.traits import ARMOUR, ATTRIBUTES, DICE, PARRY, TOUGHNESS
from app.rules.words import T_, Refusal, Wording

_AS_IN_FILE = T_("From the file")
_ARCANE_BACKGROUND = re.compile(r"arcane background|мистический дар", re.I)
_FOR_FILES: dict[Wording, Wording] = {
    Adjusted.POWER_POINTS: FileNotice.POWER_POINTS,
    Adjusted.AMMUNITION: FileNotice.AMMUNITION,
    Adjusted.FIGURE: FileNotice.FIGURE,
}


def character_from(outline: Outline, house: House) -> StatBlock:
    draft = SheetDraft(house, figures={figure: [value] for figure, value in outline.figures.items()})
    if house.is_adventure:
        draft.figures.pop(CHARISMA, None)
    draft.sheet = replace(
        draft.sheet, wild_card=outline.wild_card, size=outline.size, ledger=Ledger(advances=outline.advances)
    )
    for feature in outline.features:
        _read_feature(draft, feature, outline)
    if outline.is_animal:
        draft.sheet = with_feature(draft.sheet, ANIMAL)
    _read_traits(draft, outline.traits)
    for power in outline.powers:
        _read_power(draft, power)
    settle_powers(draft)
    grips = read_items(draft, outline.items)
    if outline.money > 0:
        draft.sheet = given(draft.sheet, money(outline.money))
    settle_ammunition(draft)
    settle_figures(draft, [replace(draft.sheet, hands=grip.hands) for grip in grips])
    _report_modifiers(draft, outline.traits)
    for figure in (PARRY, TOUGHNESS):
        if outline.figures[figure] == 0:
            draft.adjust(FileNotice.ZERO, figure)
    unread = tuple(dict.fromkeys(filter(None, (*draft.unread, *outline.unread))))
    notices = (one._replace(wording=_FOR_FILES.get(one.wording, one.wording)) for one in draft.adjustments)
    features = tuple(replace(one, name=_AS_IN_FILE) if one.name == AS_PRINTED else one for one in draft.sheet.features)
    sheet = replace(draft.sheet, features=features, notes="\n".join(unread)[:NOTE_LENGTH])
    return StatBlock(outline.name, sheet, unread, tuple(draft.listed), tuple(dict.fromkeys(notices)))


def _read_feature(draft: SheetDraft, listed: ListedFeature, outline: Outline) -> None:
    if not (as_name(listed.name) and draft.has_room(draft.sheet.features, listed.name)):
        return
    known = _known(draft, listed)
    if _ARCANE_BACKGROUND.match(listed.slug or listed.name) and not (known and _arcane_skills(known)):
        known = _background_for(draft, listed, outline.arcane_skill) or known
    if known is None:
        draft.note_unread(listed.name)
    elif known.id in CATALOGUE and (level := _level(known, listed, outline)) != known.level:
        known = CATALOGUE[known.id].feature(draft.house.edition, level, known.detail)
    own = Feature(as_name(listed.name), listed.kind)
    draft.add(known or replace(own, level=_level(own, listed, outline)))


def _known(draft: SheetDraft, listed: ListedFeature) -> Feature | None:
    """The slug says which entry it is, and the name gives its level and detail."""

    def called(name: str) -> Feature | None:
        if listed.kind is FeatureKind.ABILITY:
            return known_ability(name, "", draft.house.edition)
        return known_feature(draft, name, listed.kind)

    by_name, by_slug = called(listed.name), called(listed.slug) if listed.slug else None
    if by_slug is None or (by_name and by_slug.id in (by_name.id, getattr(CATALOGUE.get(by_name.id), "improves", ""))):
        return by_name
    ending = re.search(r"\(.*|[+−-]?\d+$", listed.name)
    return (called(f"{listed.slug} {ending[0]}") if ending else None) or by_slug


def _level(known: Feature, listed: ListedFeature, outline: Outline) -> int | None:
    """A file may keep an entry's number apart from its name."""
    if known.kind is FeatureKind.HINDRANCE:
        is_graded = listed.is_major is None or re.search(r"(?i)major|minor", listed.name)
        return known.level if is_graded else MAJOR if listed.is_major else MINOR
    if known.id == "size":
        return outline.size
    if known.id == "armor":
        return max(0, outline.figures[ARMOUR] - sum(armour_shares(outline.items, TORSO).values()))
    return known.level


def _arcane_skills(feature: Feature) -> list[str]:
    return [skill for skill, knack in ARCANE_SKILLS.items() if any(bonus.to == knack for bonus in feature.bonuses)]


def _background_for(draft: SheetDraft, listed: ListedFeature, skill: str) -> Feature | None:
    """A setting's own Background is played as the built-in one that casts with the same skill."""
    casting = (one for one in features_of(draft.house.edition) if trait_called(skill) in _arcane_skills(one))
    if found := next(casting, None):
        draft.adjust(Adjusted.SKILL, listed.name, found.name)
    return found


def _read_traits(draft: SheetDraft, listed: list[ListedTrait]) -> None:
    for one in listed:
        known = _trait_called(one)
        name = known or as_name(one.name)
        if not name or one.sides not in DICE or named(draft.sheet.traits, name):
            draft.note_unread(f"{one.name} d{one.sides}")
        elif name in ATTRIBUTES or draft.has_room(draft.sheet.traits, f"{name} d{one.sides}"):
            trait = Trait(
                name, one.sides, _own_plus(draft, name, one), None if known else attribute_called(one.attribute)
            )
            draft.sheet = replace(draft.sheet, traits=(*draft.sheet.traits, trait))
    if missing := [name for name in ATTRIBUTES if not named(draft.sheet.traits, name)]:
        raise Refusal(BadCharacterFile.BAD_CHARACTER_FIELD, path=f"attributes.{missing[0].lower()}")
    settle_traits(draft)


def _trait_called(listed: ListedTrait) -> str | None:
    """Language (Elvish) and Language (Orcish) may share a slug, and are two skills."""
    return (None if "(" in listed.name else trait_called(listed.slug)) or trait_called(listed.name)


def _own_plus(draft: SheetDraft, name: str, listed: ListedTrait) -> int:
    """A printed d12+2 is taken for a die, but a file's modifier includes the Edges' bonuses even there."""
    from_edges = draft.sheet.figure(name)
    is_included = 0 < from_edges <= listed.plus or listed.plus <= from_edges < 0
    return listed.plus - from_edges * (is_included and listed.sides == DICE[-1])


def _read_power(draft: SheetDraft, listed: ListedPower) -> None:
    if not (as_name(listed.name) and draft.has_room(draft.sheet.powers, listed.name)):
        return
    by_slug, by_name = (
        power_named(name.partition(" (")[0], draft.house.edition) for name in (listed.slug, listed.name)
    )
    is_renamed = by_slug and not (by_name and by_name.id == by_slug.id)
    read_power(draft, f"{by_slug.name} ({listed.name})" if by_slug and is_renamed else listed.name)


def _report_modifiers(draft: SheetDraft, listed: list[ListedTrait]) -> None:
    shown = {}
    for one in listed:
        name = _trait_called(one) or as_name(one.name)
        if one.shown_plus and one.shown_plus != total_of(derived.attempt(draft.sheet, name, draft.house).modifiers):
            shown[name] = f"{name} d{one.sides}{one.shown_plus:+}"
    if shown:
        draft.note_unread(", ".join(shown.values()))
        draft.adjust(FileNotice.OTHER_MODIFIERS, "", *shown)
