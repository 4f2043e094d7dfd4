"""Which of the lines above a block is its title."""

import re
from itertools import takewhile
from typing import NamedTuple

from app.engine.limits import NAME_LENGTH
from app.formats.statblock.phrases import GLYPH, HEADING, LETTER, D, bare, pattern
from app.formats.statblock.vocabulary import WILD_CARD

_LONGEST = 200
_SUBHEADING = pattern(
    r"(?:description|stats|statistics|stat block|attributes|traits|описание|статистика|характеристики|параметры):?$"
)
_OPENING = re.compile(
    r"(.{2,80}?)(?:(?<!\b(?:Dr|Mr|Ms|St|Lt))(?<!\b(?:Mrs|Sgt|Col|Gen))(?<!\bCapt)\.|:| [-—])(?: (.*)|$)"
)


class Preface(NamedTuple):
    title: str
    description: tuple[str, ...]
    has_glyph: bool


def _is_in_title_case(line: str) -> bool:
    words = re.findall(rf"{LETTER}{{4,}}", line)
    return len(words) > 1 and sum(word[0].isupper() for word in words) > 0.7 * len(words) and not line.isupper()


def could_be_title(line: str, longest: int = NAME_LENGTH) -> bool:
    fits = len(line) <= longest or (len(line) <= _LONGEST and _is_in_title_case(line))
    return fits and not re.search(rf"[:;•]|[.,!?]$|\b{D}\d|^\W*$", line, re.I)


def could_be_long_title(line: str) -> bool:
    return could_be_title(line, _LONGEST)


def preface_of(above: list[str]) -> Preface:
    """The heading nearest the block. In plain text, the last of the short lines at the top."""
    marked = {bare(line) or bare(after) for line, after in zip(above, [*above[1:], ""], strict=False) if GLYPH in line}
    lines = [re.sub(r"(?i)^(?:name|имя) ?: ?", HEADING, line) for line in above if bare(line)]
    title = _title_line(lines)
    description = [bare(line) for line in lines if line != title]
    name = bare(title)
    if not title and lines and (opening := _OPENING.fullmatch(description[0])) and _could_open(opening):
        title, name, description = lines[0], opening[1], [*filter(None, [opening[2]]), *description[1:]]
    return Preface(name, tuple(description), bool(name) and bare(title) in marked)


def _could_open(opening: re.Match[str]) -> bool:
    """`Orc. Big and green`, as a block on one line begins."""
    words = WILD_CARD.sub("", opening[1]).split()
    return not _SUBHEADING.match(opening[1]) and (len(words) <= 3 or _is_in_title_case(opening[1]))


def _title_line(lines: list[str]) -> str:
    def is_name(line: str) -> bool:
        return not (WILD_CARD.fullmatch(bare(line)) or _SUBHEADING.match(bare(line)))

    headings = [line for line in lines if line.startswith(HEADING) or (GLYPH in line and could_be_title(bare(line)))]
    top = list(takewhile(lambda line: could_be_title(bare(line).rstrip(":")), lines))
    # A line that runs on into the next begins the description.
    wraps = next((place for place, line in enumerate(lines[1:]) if line[0].islower()), len(lines))
    short = [line for line in top[:wraps] if len(WILD_CARD.sub("", line).split()) <= 4 or _is_in_title_case(line)]
    if names := [*filter(is_name, headings)] or [*filter(is_name, short)]:
        return names[-1]
    first = [line for line in lines[: min(1, wraps)] if could_be_long_title(bare(line)) and ". " not in line]
    others = (line for line in lines if could_be_title(bare(line)) and ". " not in line[4:])
    return next(filter(is_name, (*first, *others)), "")
