"""From pasted text to blocks, each with its title and entries. Lines may wrap anywhere."""

import re
from dataclasses import dataclass

from app.engine.limits import NOTE_LENGTH, PASTED_BLOCKS, PASTED_LENGTH
from app.formats.statblock.ability_lists import is_ability_name
from app.formats.statblock.details import DAMAGE
from app.formats.statblock.labels import LABEL, BlockSection, figures_alone_in, is_labelled, labels_in, section_of
from app.formats.statblock.phrases import BULLET, GLYPH, HEADING, LETTER, PAGE, D, bare, masked, pattern
from app.formats.statblock.refusals import BadStatBlock
from app.formats.statblock.tidying import tidied_text
from app.formats.statblock.titles import Preface, could_be_long_title, could_be_title, preface_of
from app.formats.statblock.vocabulary import ANY_ATTRIBUTE
from app.rules.words import Refusal


@dataclass(frozen=True)
class BlockEntry:
    section: BlockSection
    text: str
    label: str = ""


@dataclass(frozen=True)
class Block:
    preface: Preface
    entries: tuple[BlockEntry, ...]
    page_numbers: tuple[str, ...]


_LISTS = (
    *(BlockSection.ATTRIBUTES, BlockSection.SKILLS, BlockSection.EDGES, BlockSection.HINDRANCES),
    *(BlockSection.GEAR, BlockSection.ATTACKS, BlockSection.POWERS),
)
_GAP = rf"(?:[\s:.|=-]|{PAGE}\d+){{0,7}}"
_A_DIE = rf"{_GAP}1?{D}\d"
_ATTRIBUTES = pattern(
    rf"\b(?:{BlockSection.ATTRIBUTES.value})(?:[\s:{BULLET}{HEADING}{GLYPH}—-]|{PAGE}\d+){{1,9}}"
    rf"(?:{LETTER}{{1,12}}{_A_DIE}|{D}\d\d?(?:\+\d)? {ANY_ATTRIBUTE})"
)
_ONE_ATTRIBUTE = rf"\b{ANY_ATTRIBUTE}{_A_DIE}\d?(?: ?[+-] ?\d\d?)?(?: ?\(\w{{1,9}}\))?"
_ALL_FIVE = pattern(rf"(?:{_ONE_ATTRIBUTE}[\s,;|/{BULLET}]{{1,5}}){{4}}{_ONE_ATTRIBUTE}")
_AGILITY = pattern(rf"\b(?:agility|ловкость){_A_DIE}|\bagi?{_A_DIE}(?=.{{1,12}}\bsm)")
_NAMED = pattern(rf"{LETTER}[^\s:.,;]*(?: [^\s:.,;]+){{0,3}} ?:|(?:size|armou?r|размер|броня) ?\(?[+-] ?\d+\)?\.?$")
_WITH_A_DASH = re.compile(r"[A-ZА-ЯЁ][\w'/-]*(?: [\w'/+-]+){0,3} [-—] (?!\d+\W*$)")
_SENTENCE = re.compile(rf"[A-ZА-ЯЁ]{LETTER}*(?: {LETTER}+){{3}}")
_PAGE_LINE = re.compile(rf"\n*{PAGE}(\d+)\n*")
_LAST_WORDS = re.compile(r"(?<=[.)\d]) (?=[A-ZА-ЯЁ][^.:;,\d]{1,60}[.:]? ?$)")


def blocks_in(text: str) -> list[Block]:
    if len(text) > PASTED_LENGTH:
        raise Refusal(BadStatBlock.STAT_BLOCK_TOO_LONG, limit=PASTED_LENGTH)
    text = tidied_text(text)
    starts = _starts(text)
    if not starts:
        raise Refusal(BadStatBlock.NO_STAT_BLOCK)
    if len(starts) > PASTED_BLOCKS:
        raise Refusal(BadStatBlock.TOO_MANY_STAT_BLOCKS, count=len(starts), limit=PASTED_BLOCKS)
    blocks: list[Block] = []
    above = _PAGE_LINE.sub("\n", text[: starts[0]]).split("\n")
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        lines = _PAGE_LINE.sub(_page_break, text[start:end]).split("\n")
        if end and is_labelled(lines[-1]):
            lines[-1:] = _LAST_WORDS.split(lines[-1], maxsplit=1)
        early = next((place for place, line in enumerate(above) if _opens_entries(line)), len(above))
        cut = _start_of_next(lines, above[early:]) if end else len(lines)
        preface, bodies = preface_of(above[:early]), ("\n".join(lines[:cut]), "\n".join(above[early:]))
        if sum(map(len, bodies)) > NOTE_LENGTH:
            raise Refusal(BadStatBlock.ONE_BLOCK_TOO_LONG, number=len(blocks) + 1, limit=NOTE_LENGTH)
        pages = tuple(_PAGE_LINE.findall(text[start:end]))
        blocks.append(Block(preface, tuple(entry for body in bodies for entry in _entries(body)), pages))
        above = lines[cut:]
    return blocks


def _starts(text: str) -> list[int]:
    labelled = [found.span() for found in _ATTRIBUTES.finditer(text)]
    runs = [
        found.start()
        for found in _ALL_FIVE.finditer(text)
        if not labelled or (text[found.start() - 1 : found.start()] in "\n")
    ]
    covered = {place for start, end in labelled for place in range(start, end)}
    starts = sorted({start for start, _ in labelled} | (set(runs) - covered))
    by_agility = [] if labelled else [found.start() for found in _AGILITY.finditer(text)]
    return starts or by_agility


def _page_break(found: re.Match[str]) -> str:
    """The gap around a page number stays only after the end of a sentence."""
    return "\n\n" if found.string[found.start() - 1 : found.start()] == "." and found[0].count("\n") > 2 else "\n"


def _opens_entries(line: str) -> bool:
    """Above the attributes, where the rest is a title and a description."""
    label = LABEL.match(bare(line))
    is_section = label and label["colon"] and section_of(label) is not BlockSection.ATTRIBUTES
    return bool(is_section or figures_alone_in(bare(line)))


def _start_of_next(lines: list[str], early: list[str]) -> int:
    """Where, in the lines between one block's attributes and the next one's, the second block begins."""
    lines = lines[: _figures_of_next(lines, early)]
    last_entry = max(place for place, line in enumerate(lines) if not place or _is_entry(line))
    if _is_marked_title(lines, last_entry):
        return last_entry
    rest = range(last_entry + 1, len(lines))
    headings = [place for place in rest if lines[place].startswith(HEADING) or lines[place] == BULLET + GLYPH]
    titles = [place for place in rest if _is_title(lines, place) and not _NAMED.match(lines[place])]
    last_named = max((place for place in rest[:-1] if _NAMED.match(lines[place])), default=0)
    titles = [place for place in titles if place > last_named] or titles
    after_a_stop = [place for place in titles if re.search(r"(?:^|[.)\d])$", lines[place - 1][-1:])]
    on_its_line = [place for place in rest[-1:] if lines[place].endswith(" ")]
    return (headings or after_a_stop or titles[-1:] or on_its_line or [len(lines)])[0]


def _is_entry(line: str) -> bool:
    return (line.startswith(BULLET) and bool(bare(line))) or is_labelled(line)


def _is_title(lines: list[str], place: int) -> bool:
    line = lines[place]
    if lines[place - 1] and is_ability_name(line) and any(lines[place + 1 : place + 4]):
        return False
    return could_be_title(line) or (not lines[place - 1] and ". " not in line and could_be_long_title(line))


def _is_marked_title(lines: list[str], place: int) -> bool:
    """A glyph marks a Wild Card, unless it is one more of a list's bullets."""
    if not (place and GLYPH in lines[place] and could_be_title(bare(lines[place]))):
        return False
    is_in_a_list = GLYPH in lines[place - 1] or LABEL.fullmatch(lines[place - 1])
    return not (is_in_a_list and any(map(could_be_title, lines[place + 1 :])))


def _figures_of_next(lines: list[str], early: list[str]) -> int:
    """Where the next block's Pace, Parry and Toughness begin, if they stand above its attributes."""
    seen = {figure for line in early for figure in figures_alone_in(bare(line))}
    last_heading = max((place for place, line in enumerate(lines) if line.startswith(HEADING)), default=0)
    for place, line in enumerate(lines):
        figures = figures_alone_in(line)
        if figures and place > last_heading:
            under_a_title = place > 2 and not lines[place - 2] and could_be_title(lines[place - 1])
            is_titled = under_a_title or last_heading == place - 1 > 0
            if figures & seen or (is_titled and not any(map(could_be_title, lines[place + 1 :]))):
                return place
        seen |= figures
    return len(lines)


def _entries(text: str) -> tuple[BlockEntry, ...]:
    labels = labels_in(text)
    ends = [*(label.start() for label in labels), len(text)]
    entries = _section(BlockSection.ATTRIBUTES, "", text[: ends[0]])
    for label, end in zip(labels, ends[1:], strict=True):
        entries += _section(section_of(label), label[0], text[label.end() : end])
    return tuple(entries)


def _section(section: BlockSection, label: str, text: str) -> list[BlockEntry]:
    """Its own text, and then whatever follows under no known label, which is taken for abilities."""
    first, *lines = text.split("\n")
    is_a_column = section not in (BlockSection.ABILITIES, BlockSection.CHARISMA) and not first.strip()
    is_wrapped = section not in _LISTS or "," in masked(text)
    texts, is_bulleted, after_gap = [[first]], False, False
    for line in lines:
        words, has_bullet = bare(line), line.startswith(BULLET)
        if not words:
            after_gap = True
            continue
        last, among_abilities = texts[-1][-1], section not in _LISTS or len(texts) > 1
        is_prose = after_gap and _SENTENCE.match(words) and not last.endswith(",")
        may_be_new = among_abilities and words[0].isupper() and not last.endswith((",", ";", ":"))
        is_listed = (may_be_new and is_ability_name(words)) or _is_dashed(words, may_be_new, section)
        is_named = (after_gap or not is_bulleted) and (_NAMED.match(words) or is_listed)
        if is_a_column and len(texts) == 1 and not is_prose and (section in _LISTS or len(texts[0]) == 1):
            texts[0].append("; " * (has_bullet or not (is_wrapped or is_bulleted)) + words)
            is_bulleted |= has_bullet
        elif has_bullet or is_named or is_prose or line.startswith(HEADING):
            texts.append([words])
            is_bulleted = has_bullet
        else:
            texts[-1].append(words)
        after_gap = False
    own, *others = (" ".join(parts).replace(" ; ", "; ").replace(GLYPH, "").replace(HEADING, "") for parts in texts)
    return [BlockEntry(section, own, label), *(BlockEntry(BlockSection.ABILITIES, other) for other in others)]


def _is_dashed(words: str, may_be_new: bool, section: BlockSection) -> bool:
    """`Revolver — 10/20/40, 2d6` on a line of its own. `Stealth — d6` is one more skill."""
    found = _WITH_A_DASH.match(words)
    damage = found and section is BlockSection.SKILLS and DAMAGE.search(words, found.end())
    return bool(found and (may_be_new or (damage and not re.match(rf"1?{D}", damage[0]))))
