"""Special abilities: the catalogue's, natural weapons, and the block's own."""

import re
from dataclasses import replace
from functools import lru_cache

from app.engine.limits import NAME_LENGTH
from app.formats.statblock.ability_lists import abilities_in
from app.formats.statblock.details import DAMAGE, ItemDetails, bonus_in, details_of, running_die_in
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.gear import read_natural_weapon
from app.formats.statblock.phrases import D, as_name, masked, number, parts_of, pattern, tidied
from app.formats.statblock.summary import Adjusted, Listing
from app.formats.statblock.vocabulary import DEFENCES, NATURAL_WEAPON, WILD_CARD
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import CatalogueEntry
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.on_sheets import has_feature, with_feature
from app.rules.figures.monsters import OWN_SCALE, OWN_SIZE
from app.rules.house import Edition
from app.rules.sheet import Bonus, Feature, FeatureKind
from app.rules.traits import RUNNING_DIE

_LEAST_SIZES = {-6: -4, -4: -3, -2: -2, 2: 4, 4: 8, 6: 12}
"""By Scale."""
_RATED = pattern(
    r"(size|размер|(?:natural |природная |естественная )?(?:armou?r|броня))"
    r"[ :(]{0,3}([+-] ?\d{1,2}(?!\d)|\d{1,2}(?! ?[\w'\"]))\)?"
)
_RATING_FIRST = pattern(r"^([+-]\d{1,2}) (size|(?:natural )?armou?r)\b")
_BREATH = pattern(r"(?P<source>\w+ )?(?P<name>breath|дыхание)(?: weapon| attack)?")
_DAMAGE_DICE = pattern(rf"\b\d{D}\d+ (?:\w+ )?(?:damage|урона)")
_SUBHEADING = pattern(r"derived(?: stat(?:istic)?s| traits)?|производные(?: параметры)?")
_LONGEST_WORDING = 400


def read_abilities(draft: SheetDraft, text: str) -> None:
    for ability in abilities_in(text):
        if not _SUBHEADING.fullmatch(ability) and draft.has_room(draft.sheet.features, ability):
            _read_ability(draft, _RATING_FIRST.sub(r"\2 \1", ability))


def _read_ability(draft: SheetDraft, text: str) -> None:
    name, note = _name_and_note(text)
    if WILD_CARD.fullmatch(name):
        draft.sheet = replace(draft.sheet, wild_card=not re.fullmatch(r"(?i)no|false|нет", note))
        draft.wordings += [text] * bool(note)
        return
    known = known_ability(name, note, draft.house.edition)
    weapon, printed = _as_weapon(name, note)
    if _is_weapon(weapon, printed) and (not known or NATURAL_WEAPON.search(weapon)):
        read_natural_weapon(draft, weapon, printed)
        # `Paralysing Touch: Str+d4` is both a weapon and an ability, and `Gore: Str+d6` only a weapon.
        if known and not NATURAL_WEAPON.fullmatch(weapon):
            draft.sheet = with_feature(draft.sheet, known)
    elif known:
        draft.add(_with_running_die(known, note))
        if _ignores_damage(known, note):
            draft.note_unread(text)
        elif note not in known.detail:
            draft.wordings.append(text)
    elif not name or len(name) > NAME_LENGTH or (not note and len(name.split()) > 3):
        draft.note_unread(text)
    else:
        _read_own_ability(draft, name, note)


def _name_and_note(text: str) -> tuple[str, str]:
    if rated := _RATED.match(text):
        rest = text[rated.end() :]
        return f"{rated[1]} {number(rated[2]):+}", tidied(re.sub(r"^ [-—] ", "", rest))
    cut = re.search(r":|(?<!\bimp)\. | [-—] (?!\d+$)|—", masked(text), re.I)
    return (tidied(text[: cut.start()]), tidied(text[cut.end() :])) if cut else (text, "")


def known_ability(name: str, note: str, edition: Edition) -> Feature | None:
    found = find_feature(name, edition, FeatureKind.ABILITY)
    has_dice = re.search(rf"\d{D}\d", f"{name} {note}", re.I)
    plain_name, _, bracketed = (part.strip(" )") for part in name.partition("("))
    for form in (*DEFENCES, *[_BREATH] * bool(has_dice)):
        if not found and (parts := form.fullmatch(plain_name)):
            found = find_feature(parts["name"].lower().replace("resistant", "resistance"), edition, FeatureKind.ABILITY)
            found = found and replace(found, detail=", ".join(filter(None, (tidied(parts["source"] or ""), bracketed))))
    if found is None or found.id not in CATALOGUE:
        return found
    return _described(found.id, found.level, found.detail, note[:_LONGEST_WORDING], edition)


@lru_cache(maxsize=2000)
def _described(entry_id: str, level: int | None, bracketed: str, note: str, edition: Edition) -> Feature:
    """A detail is as short as a name, so it is the part of the block's words that the entry reads."""
    entry: CatalogueEntry = CATALOGUE[entry_id]

    def meaning(words: list[str]) -> list[tuple[Bonus, ...]]:
        return [entry.feature(each, level, " ".join(words)).bonuses for each in Edition]

    whole = ", ".join(filter(None, (bracketed, note)))
    feature, words = entry.feature(edition, level, whole), whole.split()
    meant = meaning(words)
    if feature.is_played and meaning(bracketed.split()) == meant:
        words = bracketed.split()
    elif feature.is_played:
        least = words
        while len(least) > 1 and meaning(least[:-1]) == meant:
            least = least[:-1]
        while len(least) > 1 and meaning(least[1:]) == meant:
            least = least[1:]
        if len(least) == 1 and re.search(r"\d", least[0]):
            words = [least[0].strip("(),.;")]
        elif len(whole) > NAME_LENGTH:
            words = least
    detail = tidied(" ".join(words))
    return replace(feature, detail=detail[:1] + as_name(detail)[1:])


def _ignores_damage(known: Feature, note: str) -> bool:
    """`Venom: 2d6 damage each round` is not the catalogue's Poison, and the GM must hear of it."""
    other = _DAMAGE_DICE.sub(lambda dice: "9d4 damage" if "9" not in dice[0] else "8d6 damage", note)
    if other == note or known.id not in CATALOGUE:
        return False
    entry: CatalogueEntry = CATALOGUE[known.id]
    as_printed, altered = (entry.feature(known.edition, known.level, one) for one in (note, other))
    return as_printed.bonuses == altered.bonuses


def _with_running_die(feature: Feature, note: str) -> Feature:
    steps = running_die_in(note)
    if steps is None or any(bonus == Bonus(RUNNING_DIE, steps) for bonus in feature.bonuses):
        return feature
    others = (bonus for bonus in feature.bonuses if bonus.to != RUNNING_DIE)
    return replace(feature, bonuses=(*others, Bonus(RUNNING_DIE, steps)))


def _as_weapon(name: str, note: str) -> tuple[str, str]:
    """Its damage may stand in the name: `Claws (Str+d4)`, `Bite Str+d6`."""
    start = DAMAGE.search(name)
    cut = min(start.start() if start else len(name), (name + "(").index("("))
    printed = "; ".join(filter(None, (tidied(re.sub(r"[()]", ";", name[cut:])), note)))
    return (tidied(name[:cut]), printed) if cut else (name, note)


def _is_weapon(name: str, printed: str) -> bool:
    """Poisons, falls and auras have dice too."""
    details = details_of(printed)
    if details.damage is None or not name or len(name) > NAME_LENGTH:
        return False
    leads = bool(DAMAGE.match(re.sub(r"(?i)^(?:damage|урон):? ", "", printed)))
    is_natural, with_strength = bool(NATURAL_WEAPON.search(name)), details.damage.with_strength
    return "range" in details.numbers or leads + is_natural + with_strength >= 2


def _read_own_ability(draft: SheetDraft, name: str, note: str) -> None:
    details, unread = ItemDetails(), []
    for clause in parts_of(note):
        if bonus := bonus_in(clause) if re.search(r"[^\d +-]", clause) else None:
            details.bonuses[bonus.to] = bonus.value
        elif (steps := running_die_in(clause)) is not None:
            details.bonuses[RUNNING_DIE] = steps
        else:
            unread.append(clause)
    feature = Feature(as_name(name), FeatureKind.ABILITY, bonuses=details.bonuses_over(), note=note[:_LONGEST_WORDING])
    draft.sheet = with_feature(draft.sheet, feature)
    draft.listed.append(Listing(feature, feature.is_played, is_unread=not feature.is_played))
    if unread or not feature.is_played:
        draft.note_unread(name, *(unread if feature.is_played else [note]))


def settle_abilities(draft: SheetDraft) -> None:
    """Once all is read: Size, and what a weapon names but the block doesn't list."""
    for rider in draft.riders:
        if not has_feature(draft.sheet, rider):
            draft.add(rider)
    given = {bonus.to: (one, bonus.value) for one in draft.sheet.features for bonus in one.bonuses}
    if OWN_SIZE in given:
        draft.sheet = replace(draft.sheet, size=given[OWN_SIZE][1])
    elif OWN_SCALE in given:
        bulk, scale = given[OWN_SCALE]
        draft.sheet = replace(draft.sheet, size=_LEAST_SIZES[scale])
        draft.adjust(Adjusted.SIZE, bulk.name, f"{draft.sheet.size:+}")
