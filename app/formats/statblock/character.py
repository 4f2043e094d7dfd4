"""From a block's entries to a character."""

from dataclasses import dataclass, replace

from app.engine.limits import NOTE_LENGTH
from app.formats.statblock.abilities import read_abilities, settle_abilities
from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.features import read_features
from app.formats.statblock.figures import read_charisma, read_figure, settle_figures
from app.formats.statblock.gear import read_gear, settle_ammunition
from app.formats.statblock.labels import BlockSection, section_called
from app.formats.statblock.layout import Block, BlockEntry
from app.formats.statblock.phrases import as_name, tidied
from app.formats.statblock.powers import read_power_points, read_powers, settle_powers
from app.formats.statblock.summary import Adjusted, Adjustment, Listing
from app.formats.statblock.titles import Preface
from app.formats.statblock.traits import read_traits, settle_traits
from app.formats.statblock.vocabulary import WILD_CARD
from app.rules.house import House
from app.rules.sheet import FeatureKind, Sheet
from app.rules.traits import PACE, PARRY, TOUGHNESS

_FIGURES = {BlockSection.PACE: PACE, BlockSection.PARRY: PARRY, BlockSection.TOUGHNESS: TOUGHNESS}
_KINDS = {BlockSection.EDGES: FeatureKind.EDGE, BlockSection.HINDRANCES: FeatureKind.HINDRANCE}
_AMONG_ABILITIES = (*_KINDS, BlockSection.GEAR, BlockSection.ATTACKS, BlockSection.POWERS, BlockSection.POWER_POINTS)
"""These are also printed as bullet points."""


@dataclass(frozen=True)
class StatBlock:
    name: str
    """Empty if the block has no title."""
    sheet: Sheet
    not_understood: tuple[str, ...]
    """It is in the sheet's notes too, under the description."""
    listed: tuple[Listing, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()


def character_of(block: Block, house: House) -> StatBlock:
    draft = SheetDraft(house)
    name, description = _read_preface(draft, block.preface)
    for entry in block.entries:
        _read_entry(draft, entry)
    if block.page_numbers:
        draft.adjust(Adjusted.PAGE_NUMBER, ", ".join(block.page_numbers))
    for settle in (settle_abilities, settle_traits, settle_powers, settle_ammunition, settle_figures):
        settle(draft)
    unread = tuple(dict.fromkeys(filter(None, draft.unread)))
    notes = "\n\n".join(filter(None, (description, "\n".join(unread), "\n".join(draft.wordings))))
    if draft.wordings:
        draft.adjust(Adjusted.WORDING)
    if len(notes) > NOTE_LENGTH:
        draft.adjust(Adjusted.LONG_NOTES, "", str(NOTE_LENGTH))
    sheet = replace(draft.sheet, notes=notes[:NOTE_LENGTH])
    return StatBlock(name, sheet, unread, tuple(draft.listed), tuple(dict.fromkeys(draft.adjustments)))


def _read_preface(draft: SheetDraft, preface: Preface) -> tuple[str, str]:
    """Gives the name and the description."""
    title, description = tidied(WILD_CARD.sub("", preface.title).strip(" -—")), " ".join(preface.description)
    is_called = WILD_CARD.search(preface.title) or any(
        WILD_CARD.fullmatch(one.strip(".")) for one in preface.description
    )
    draft.sheet = replace(draft.sheet, wild_card=bool(is_called or preface.has_glyph))
    if preface.has_glyph and not is_called:
        draft.adjust(Adjusted.WILD_CARD)
    if len(as_name(title)) < len(title):
        draft.adjust(Adjusted.LONG_NAME)
        description = f"{title}\n\n{description}".strip()
    return as_name(title), description


def _read_entry(draft: SheetDraft, entry: BlockEntry) -> None:
    label, _, rest = entry.text.partition(":")
    if entry.section is BlockSection.ABILITIES and (section := section_called(label.strip())) in _AMONG_ABILITIES:
        entry = BlockEntry(section, rest, label) if rest else entry
    if entry.section in (BlockSection.ATTRIBUTES, BlockSection.SKILLS):
        read_traits(draft, entry.text)
    elif entry.section in _FIGURES:
        read_figure(draft, _FIGURES[entry.section], entry.label, entry.text)
    elif entry.section in _KINDS:
        read_features(draft, entry.text, _KINDS[entry.section])
    elif entry.section in (BlockSection.GEAR, BlockSection.ATTACKS):
        read_gear(draft, entry.text)
    elif entry.section is BlockSection.POWERS:
        read_powers(draft, entry.text)
    elif entry.section is BlockSection.POWER_POINTS:
        read_power_points(draft, entry.label, entry.text)
    elif entry.section is BlockSection.CHARISMA:
        read_charisma(draft, entry.label, entry.text)
    else:
        read_abilities(draft, entry.text)
