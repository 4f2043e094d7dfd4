"""From a block's entries to a character."""

from dataclasses import dataclass, replace

from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.features import read_ability, read_features
from app.formats.statblock.figures import as_printed, read_figure
from app.formats.statblock.gear import read_gear, with_ammunition
from app.formats.statblock.layout import Block, BlockEntry, BlockSection
from app.formats.statblock.phrases import as_name, is_nothing
from app.formats.statblock.refusals import BadStatBlock
from app.formats.statblock.traits import read_traits, without_edge_bonuses
from app.formats.statblock.vocabulary import WILD_CARD
from app.rules.house import House
from app.rules.sheet import FeatureKind, Sheet
from app.rules.traits import ATTRIBUTES, PACE, PARRY, TOUGHNESS
from app.rules.words import Refusal

_FIGURES = {BlockSection.PACE: PACE, BlockSection.PARRY: PARRY, BlockSection.TOUGHNESS: TOUGHNESS}
_KINDS = {BlockSection.EDGES: FeatureKind.EDGE, BlockSection.HINDRANCES: FeatureKind.HINDRANCE}


@dataclass(frozen=True)
class StatBlock:
    name: str
    """Empty if the block has no title."""
    sheet: Sheet
    not_understood: tuple[str, ...]
    """Whatever has no effect in play. It is in the sheet's notes too, under the description."""


def character_of(block: Block, house: House) -> StatBlock:
    draft = SheetDraft()
    for entry in block.entries:
        _read_entry(draft, entry)
    for attribute in ATTRIBUTES:
        if not draft.sheet.trait(attribute):
            raise Refusal(BadStatBlock.NO_ATTRIBUTE, term=attribute)
    unread = tuple(dict.fromkeys(filter(None, draft.unread)))
    is_marked = WILD_CARD.search(block.title) or any(WILD_CARD.fullmatch(line.strip(".")) for line in block.description)
    skills = (trait for trait in draft.sheet.traits if trait.name not in ATTRIBUTES)
    sheet = replace(
        draft.sheet,
        traits=(*map(draft.sheet.die, ATTRIBUTES), *skills),
        wild_card=draft.sheet.wild_card or bool(is_marked),
        size=draft.size or 0,
        notes="\n\n".join(filter(None, (" ".join(block.description), "\n".join(unread)))),
    )
    sheet = as_printed(with_ammunition(without_edge_bonuses(sheet)), draft.figures, house)
    name = as_name(WILD_CARD.sub("", block.title).strip(" -—"))
    return StatBlock(name, sheet, unread)


def _read_entry(draft: SheetDraft, entry: BlockEntry) -> None:
    if entry.section in (BlockSection.ATTRIBUTES, BlockSection.SKILLS):
        read_traits(draft, entry.text)
    elif entry.section in _FIGURES:
        read_figure(draft, _FIGURES[entry.section], entry.label, entry.text)
    elif entry.section in _KINDS:
        read_features(draft, entry.text, _KINDS[entry.section])
    elif entry.section is BlockSection.GEAR:
        read_gear(draft, entry.text)
    elif entry.section is BlockSection.ABILITIES:
        read_ability(draft, entry.text)
    elif not is_nothing(entry.text):
        draft.note_unread(entry.label, entry.text)
