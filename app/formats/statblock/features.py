"""Edges, Hindrances and special abilities. One that the rules do not know keeps its name, and does nothing."""

import re
from dataclasses import replace

from app.engine.limits import NAME_LENGTH
from app.formats.statblock import vocabulary
from app.formats.statblock.details import DAMAGE, ItemDetails, bonus_in, details_of
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.gear import item_of
from app.formats.statblock.phrases import D, as_name, is_nothing, name_and_details, number, parts_of, pattern, tidied
from app.rules.armoury import given
from app.rules.derived import SIZE
from app.rules.edges import FEATURES
from app.rules.sheet import Bonus, Feature, FeatureKind, Item, named
from app.rules.traits import ARMOUR, RUNNING_DIE

_LEAST_SIZES = {"Small": -2, "Large": 4, "Huge": 8, "Gargantuan": 11}
_RATING = r"[ :(]{0,3}([+-] ?\d{1,2}(?!\d)|\d{1,2}(?! ?[\w'\"]))\)?"
_SIZE = pattern(rf"(?:size|размер){_RATING}")
_ARMOUR = pattern(rf"(?:natural |природная |естественная )?(?:armou?r|броня){_RATING}")
_NATURAL_WEAPON = pattern(
    r"\b(?:bite|claw|slam|horn|tail|sting|kick|tentacle|fang|talon|tusk|beak|fist|jaw|gore|touch"
    r"|укус|когт|клык|рог|хвост|жало|удар|щупальц|клюв|кулак|челюст|копыт|бивн)"
)
_RUNNING_DIE = pattern(
    rf"\b{D}(4|8|10|12) (?:when running|running die|instead of (?:an? )?d6 when running|при беге)"
    rf"|(?:running die|кубик бега|при беге)[^\d.;]{{1,20}}?{D}(4|8|10|12)\b"
)


def read_features(draft: SheetDraft, text: str, kind: FeatureKind) -> None:
    for part in parts_of(text):
        known = _built_in(name_and_details(part)[0])
        draft.add(known or Feature(as_name(part), kind))
        if not known:
            draft.note_unread(part)


def _built_in(name: str) -> Feature | None:
    return named(FEATURES, vocabulary.FEATURES.of(name))


def read_ability(draft: SheetDraft, text: str) -> None:
    text = tidied(text)
    name, note = _name_and_note(text)
    if is_nothing(text):
        return
    if size := _SIZE.match(text):
        draft.size = number(size[1])
        draft.add(Feature(SIZE, FeatureKind.ABILITY, note=tidied(text[size.end() :])))
    elif armour := _ARMOUR.match(text):
        bonuses = (Bonus(ARMOUR, number(armour[1])),)
        draft.add(Feature(ARMOUR, FeatureKind.ABILITY, bonuses=bonuses, note=tidied(text[armour.end() :])))
    elif bulk := vocabulary.BULKS.of(name):
        draft.size = _LEAST_SIZES[bulk] if draft.size is None else draft.size
        draft.add(Feature(as_name(name), FeatureKind.ABILITY, note=note))
    elif vocabulary.WILD_CARD.fullmatch(name):
        draft.sheet = replace(draft.sheet, wild_card=True)
    elif known := _built_in(name):
        printed = ItemDetails(bonuses=_running_die(note))
        draft.add(replace(known, bonuses=printed.bonuses_over(known.bonuses)))
    elif not name or len(name) > NAME_LENGTH or (not note and len(name.split()) > 3):
        draft.note_unread(text)
    else:
        _read_own_ability(draft, name, note)


def _name_and_note(text: str) -> tuple[str, str]:
    name, *note = re.split(r":|\. | [-—] ", text, maxsplit=1)
    return tidied(name), tidied("".join(note))


def _running_die(text: str) -> dict[str, int]:
    found = _RUNNING_DIE.search(text)
    return {RUNNING_DIE: int(found[1] or found[2]) - 6} if found else {}


def _read_own_ability(draft: SheetDraft, name: str, note: str) -> None:
    details = details_of(note)
    if _is_weapon(name, note, details):
        # A natural weapon is always ready, so its bonuses would always count.
        item = item_of(Item(as_name(name), hands=0), replace(details, bonuses={}))
        draft.sheet = given(draft.sheet, item)
        unread = [*details.unread, *filter(bonus_in, parts_of(note))]
    else:
        details, unread = ItemDetails(), []
        for clause in parts_of(note):
            bonus = bonus_in(clause) if re.search(r"[^\d +-]", clause) else None
            found = {bonus.to: bonus.value} if bonus else _running_die(clause)
            details.bonuses |= found
            unread += [] if found else [clause]
        draft.add(Feature(as_name(name), FeatureKind.ABILITY, bonuses=details.bonuses_over(), note=note))
        unread = unread if details.bonuses else [note]
    if unread:
        draft.note_unread(name, *unread)


def _is_weapon(name: str, note: str, details: ItemDetails) -> bool:
    """Poisons, falls and auras have dice too."""
    if details.damage is None:
        return False
    leads = bool(DAMAGE.match(re.sub(r"(?i)^(?:damage|урон):? ", "", note)))
    is_natural, with_strength = bool(_NATURAL_WEAPON.search(name)), details.damage.with_strength
    return "range" in details.numbers or leads + is_natural + with_strength >= 2
