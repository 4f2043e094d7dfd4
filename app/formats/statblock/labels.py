"""The labels that divide a stat block into sections."""

import re
from enum import Enum

from app.formats.statblock.phrases import BULLET, HEADING, LETTER, masked, pattern


class BlockSection(Enum):
    """Its values are the labels."""

    ATTRIBUTES = "attributes|характеристики|параметры|атрибуты"
    SKILLS = "skills|навыки"
    PACE = "pace|шаг"
    PARRY = "parry|защита"
    TOUGHNESS = r"toughness|tough(?=:? \d)|стойкость"
    CHARISMA = "charisma|харизма"
    EDGES = "edges|черты"
    HINDRANCES = "hind(?:e?r)[ae]nces|изъяны"
    GEAR = "gear|equipment|weapons|снаряжение|экипировка|оружие"
    ATTACKS = r"(?:natural\s+)?attacks?|natural\s+weapons?|атак[аи]|(?:природное|естественное)\s+оружие"
    POWER_POINTS = r"power\s+points|pp|пункты\s+силы|пс"
    POWERS = "powers|spells|силы|заклинания"
    ABILITIES = r"(?:special\s+)?abilities|specials?(?= ?:)|особенности|(?:(?:особые|специальные)\s+)?способности"


FIGURE_SECTIONS = (BlockSection.PACE, BlockSection.PARRY, BlockSection.TOUGHNESS)
_MAGIC = (BlockSection.POWERS, BlockSection.POWER_POINTS)
_ARMS = (BlockSection.GEAR, BlockSection.ATTACKS)
_ONCE = (BlockSection.ATTRIBUTES, BlockSection.SKILLS, BlockSection.CHARISMA)
LABEL = pattern(
    rf"(?<!{LETTER})(?:{'|'.join(f'(?P<{section.name}>{section.value})' for section in BlockSection)})(?!{LETTER})"
    r"(?P<colon> ?:)?"
)
_COLON_AFTER_BRACKETS = re.compile(r" ?\0{1,40} ?:")


def section_of(label: re.Match[str]) -> BlockSection:
    return next(section for section in BlockSection if label[section.name])


def section_called(name: str) -> BlockSection | None:
    return section_of(label) if (label := LABEL.fullmatch(name)) else None


def _is_figure(label: re.Match[str]) -> bool:
    following = label.string[label.end() : label.end() + 9]
    return section_of(label) in FIGURE_SECTIONS and bool(re.match(r"\s*(?:[-—=] ?)?\d", following))


def is_labelled(line: str) -> bool:
    return any(label["colon"] or _is_figure(label) for label in LABEL.finditer(line))


def figures_alone_in(line: str) -> set[BlockSection]:
    """Of a line such as `Pace: 8; Parry: 7`, which holds nothing else."""
    figures = {section_of(label) for label in LABEL.finditer(line) if _is_figure(label)}
    return set() if not figures or re.search(rf"{LETTER}{{3}}|{BULLET}", LABEL.sub("", masked(line))) else figures


def labels_in(text: str) -> list[re.Match[str]]:
    """A label's words also turn up in gear and abilities, where they are only words."""
    labels: list[re.Match[str]] = []
    seen: set[BlockSection] = set()
    for label in LABEL.finditer(masked(text)):
        if _is_label(label, seen):
            labels.append(label)
            seen.add(section_of(label))
    return labels


def _is_label(label: re.Match[str], seen: set[BlockSection]) -> bool:
    text, section = label.string, section_of(label)
    before, after = text[max(0, label.start() - 3) : label.start()], text[label.end() : label.end() + 9]
    starts_line, ends_line = before[-1:] in "\n" + HEADING, after[:1] in "\n"
    starts_clause = starts_line or not before.strip(" ")[-1:].isalpha()
    has_colon = bool(label["colon"] or (section in _MAGIC and _COLON_AFTER_BRACKETS.match(text, label.end())))
    if BlockSection.ABILITIES in seen:
        is_new = section not in seen and (starts_line or (starts_clause and section not in _ONCE))
        return has_colon and (is_new or (starts_line and section in _ARMS))
    if section in FIGURE_SECTIONS:
        return section not in seen and (has_colon or _is_figure(label))
    if section in _ONCE:
        return section not in seen or (starts_line and has_colon)
    if section is BlockSection.ATTACKS:
        return (has_colon and starts_clause) or (starts_line and ends_line and label[0][0].isupper())
    if section is BlockSection.POWER_POINTS:
        return has_colon or (starts_clause and bool(re.match(r" \d", after)))
    stands_alone = starts_line and ends_line and (section is not BlockSection.POWERS or label[0][0].isupper())
    return has_colon or stands_alone or label[0].lower().startswith("special")
