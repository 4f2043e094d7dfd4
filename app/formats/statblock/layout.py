"""From pasted text to blocks, each with its title and entries. Lines may wrap anywhere."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from itertools import takewhile

from app.engine.limits import NAME_LENGTH, NOTE_LENGTH
from app.formats.statblock.phrases import LETTER, D, masked, pattern
from app.formats.statblock.refusals import BadStatBlock
from app.formats.statblock.vocabulary import WILD_CARD
from app.rules.words import Refusal


class BlockSection(Enum):
    """Its values are the labels."""

    ATTRIBUTES = "attributes|характеристики|параметры|атрибуты"
    SKILLS = "skills|навыки"
    PACE = "pace|шаг"
    PARRY = "parry|защита"
    TOUGHNESS = "toughness|стойкость"
    CHARISMA = "charisma|харизма"
    EDGES = "edges|черты"
    HINDRANCES = "hindrances|изъяны"
    GEAR = "gear|equipment|weapons|снаряжение|экипировка|оружие"
    MAGIC = r"powers|power\s+points|силы|пункты\s+силы"
    ABILITIES = r"(?:special\s+)?abilities|особенности|(?:(?:особые|специальные)\s+)?способности"


@dataclass(frozen=True)
class BlockEntry:
    section: BlockSection
    text: str
    label: str = ""


@dataclass(frozen=True)
class Block:
    title: str
    description: tuple[str, ...]
    entries: tuple[BlockEntry, ...]


_FIGURES = (BlockSection.PACE, BlockSection.PARRY, BlockSection.TOUGHNESS)
_LISTS = (BlockSection.ATTRIBUTES, BlockSection.SKILLS, BlockSection.EDGES, BlockSection.HINDRANCES, BlockSection.GEAR)
_HEADING, _BULLET = "\x01", "•"
"""Tidied lines that were headings or bullet points begin with these."""

_LABEL = pattern(
    rf"(?<!{LETTER})(?:{'|'.join(f'(?P<{section.name}>{section.value})' for section in BlockSection)})(?!{LETTER})"
    r"(?P<colon> ?:)?"
)
_A_DIE = rf"[\s:.|-]{{0,5}}1?{D}\d"
_ATTRIBUTES = pattern(rf"\b(?:{BlockSection.ATTRIBUTES.value})[\s:•\x01—-]{{1,9}}{LETTER}{{3,12}}{_A_DIE}")
_AGILITY = pattern(rf"\b(?:agility|ловкость){_A_DIE}")
_NAMED = pattern(rf"{LETTER}[^\s:.,;]*(?: [^\s:.,;]+){{0,3}} ?:|(?:size|armou?r|размер|броня) ?\(?[+-] ?\d+\)?\.?$")
_SUBHEADING = pattern(r"(?:description|stats|statistics|stat block|описание|статистика):?$")
_SENTENCE = re.compile(rf"[A-ZА-ЯЁ]{LETTER}*(?: {LETTER}+){{3}}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
"""Chats colour a code block with these."""
_EMOJI_JOINER = "\u200d"
_PLAIN = str.maketrans({**dict.fromkeys("−–‐‑", "-"), **dict.fromkeys("●▪■◆►†", _BULLET), "”": '"', "″": '"'})


def blocks_in(text: str) -> list[Block]:
    if len(text) > NOTE_LENGTH:
        raise Refusal(BadStatBlock.STAT_BLOCK_TOO_LONG, limit=NOTE_LENGTH)
    text = "\n".join(map(_tidied_line, unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)).splitlines()))
    starts = [found.start() for found in [*_ATTRIBUTES.finditer(text)] or _AGILITY.finditer(text)]
    if not starts:
        raise Refusal(BadStatBlock.NO_STAT_BLOCK)
    blocks, preface = [], text[: starts[0]].split("\n")
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        lines = text[start:end].split("\n")
        cut = _start_of_next(lines) if end else len(lines)
        blocks.append(Block(*_title_and_description(preface), _entries("\n".join(lines[:cut]))))
        preface = lines[cut:]
    return blocks


def _tidied_line(line: str) -> str:
    # Byte order marks and soft hyphens vanish. A symbol font's bullets arrive as private characters.
    stand_ins = {"Cf": "", "Cs": "", "Cc": " ", "Co": _BULLET}
    letters = (
        letter if letter == _EMOJI_JOINER else stand_ins.get(unicodedata.category(letter), letter) for letter in line
    )
    line = " ".join("".join(letters).translate(_PLAIN).split()).lstrip("> ")
    if re.fullmatch(r"[-=_*`~]{3,}|```\w+", line):
        return ""
    is_heading = re.fullmatch(r"#.*|(\*\*|__)[^*_:]+\1", line)
    line = re.sub(r"^[-*+—·] ", _BULLET, line.strip("# "))
    line = re.sub(r" ?•[• ]*", "\n" + _BULLET, re.sub(r"[*_`\\]", "", line)).strip()
    return _HEADING + line if is_heading and line and not _LABEL.fullmatch(line) else line


def _bare(line: str) -> str:
    return line.lstrip(_HEADING + _BULLET + " ")


def _could_be_title(line: str) -> bool:
    return 0 < len(line) <= NAME_LENGTH and not re.search(rf"[:;•]|[.,!?]$|\b{D}\d|^\W*$", line, re.I)


def _start_of_next(lines: list[str]) -> int:
    """Where, in the lines between one block's attributes and the next one's, the second block begins."""
    last_entry = max(
        place
        for place, line in enumerate(lines)
        if not place or (line.startswith(_BULLET) and _bare(line)) or _is_labelled(line)
    )
    rest = range(last_entry + 1, len(lines))
    headings = [place for place in rest if lines[place].startswith(_HEADING)]
    titles = [place for place in rest if _could_be_title(lines[place]) and not _NAMED.match(lines[place])]
    last_named = max((place for place in rest if _NAMED.match(lines[place])), default=0)
    titles = [place for place in titles if place > last_named] or titles
    after_a_stop = [place for place in titles if re.search(r"(?:^|[.)\d])$", lines[place - 1])]
    return (headings or after_a_stop or titles[-1:] or [len(lines)])[0]


def _is_labelled(line: str) -> bool:
    return any(label["colon"] or _is_figure(label) for label in _LABEL.finditer(line))


def _is_figure(label: re.Match[str]) -> bool:
    return _section_of(label) in _FIGURES and bool(re.match(r"\s*(?:[-—] )?\d", label.string[label.end() :][:9]))


def _section_of(label: re.Match[str]) -> BlockSection:
    return next(section for section in BlockSection if label[section.name])


def _title_and_description(preface: list[str]) -> tuple[str, tuple[str, ...]]:
    """The heading nearest the block. In plain text, the last of the short lines at the top."""
    lines = [re.sub(r"(?i)^(?:name|имя) ?: ?", _HEADING, line) for line in preface if _bare(line)]
    headings = [line for line in lines if line.startswith(_HEADING)]
    top = list(takewhile(lambda line: _could_be_title(_bare(line).rstrip(":")), lines))
    # A line that runs on into the next begins the description.
    wraps = next((place for place, line in enumerate(lines[1:]) if line[0].islower()), len(lines))
    short = [line for line in top[:wraps] if len(WILD_CARD.sub("", line).split()) <= 4]
    names = [
        line for line in headings or short if not (WILD_CARD.fullmatch(_bare(line)) or _SUBHEADING.match(_bare(line)))
    ]
    title = names[-1] if names else next((line for line in lines if _could_be_title(_bare(line))), "")
    return _bare(title), tuple(_bare(line) for line in lines if line != title)


def _labels(text: str) -> list[re.Match[str]]:
    """A label's words also turn up in gear and abilities, where they are only words."""
    labels: list[re.Match[str]] = []
    seen: set[BlockSection] = set()
    for label in _LABEL.finditer(masked(text)):
        section, before = _section_of(label), text[: label.start()]
        starts_line, ends_line = before[-1:] in "\n" + _HEADING, text[label.end() : label.end() + 1] in "\n"
        if BlockSection.ABILITIES in seen:
            is_label = starts_line and bool(label["colon"]) and (section not in seen or section is BlockSection.GEAR)
        elif section in _FIGURES:
            is_label = section not in seen and bool(label["colon"] or _is_figure(label))
        elif section in (BlockSection.ATTRIBUTES, BlockSection.SKILLS, BlockSection.CHARISMA):
            is_label = section not in seen
        else:
            stands_alone = starts_line and ends_line and section is not BlockSection.MAGIC
            is_label = bool(label["colon"]) or stands_alone or label[0].lower().startswith("special")
        if is_label:
            labels.append(label)
            seen.add(section)
    return labels


def _entries(text: str) -> tuple[BlockEntry, ...]:
    labels = _labels(text)
    ends = [*(label.start() for label in labels), len(text)]
    entries = _section(BlockSection.ATTRIBUTES, "", text[: ends[0]])
    for label, end in zip(labels, ends[1:], strict=True):
        entries += _section(_section_of(label), label[0], text[label.end() : end])
    return tuple(entries)


def _section(section: BlockSection, label: str, text: str) -> list[BlockEntry]:
    """Its own text, and then whatever follows under no known label, which is taken for abilities."""
    first, *lines = text.split("\n")
    is_a_column = section in _LISTS and not first.strip()
    is_wrapped = "," in masked(text)
    texts, is_bulleted, after_gap = [first], False, False
    for line in lines:
        bare, has_bullet = _bare(line), line.startswith(_BULLET)
        is_prose = after_gap and _SENTENCE.match(bare) and not texts[-1].endswith(",")
        is_named = _NAMED.match(bare) and (after_gap or not is_bulleted)
        if not bare:
            after_gap = True
            continue
        if is_a_column and len(texts) == 1 and not is_prose:
            texts[0] += ("; " if has_bullet or not (is_wrapped or is_bulleted) else " ") + bare
            is_bulleted |= has_bullet
        elif has_bullet or is_named or is_prose or line.startswith(_HEADING):
            texts.append(bare)
            is_bulleted = has_bullet
        else:
            texts[-1] += " " + bare
        after_gap = False
    return [BlockEntry(section, texts[0], label), *(BlockEntry(BlockSection.ABILITIES, text) for text in texts[1:])]
