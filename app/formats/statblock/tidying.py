"""Undoing what Markdown, chats and PDFs do to a text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from app.formats.statblock.labels import LABEL
from app.formats.statblock.phrases import BULLET, GLYPH, HEADING, LETTER, PAGE, pattern
from app.formats.statblock.tables import without_tables

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
"""Chats colour a code block with these."""
_EMOJI_JOINER = "\u200d"
_FIRST_EMOJI = "\U0001f300"
_PLAIN = {
    **dict.fromkeys("−–‐‑‒", "-"),
    **dict.fromkeys("●▪■◦○‣∙", BULLET),
    **dict.fromkeys("◆►†", BULLET + GLYPH),
    **dict.fromkeys("”″", '"'),
    "：": ":",
    _EMOJI_JOINER: _EMOJI_JOINER,
}
# Byte order marks and soft hyphens vanish. A symbol font's glyphs arrive as private characters.
_BY_CATEGORY = {"Cf": "", "Cs": "", "Cc": " ", "Co": BULLET + GLYPH}
_PAGE_NUMBER = pattern(
    rf"[{BULLET}{HEADING}]?(?:page |p\. ?|стр\.? ?|страница )?(\d{{1,3}})(?: (?:of|из) \d+)?(?: [—-])?"
)
_WANTS_A_NUMBER = pattern(
    r"(?:[:+/(×-]|\b(?:pace|parry|toughness|size|armou?r|ap|reach|rof|shots|points|pp|range|of|within|or|and|with"
    r"|шаг|защита|стойкость|размер|броня|бб|силы|или|и))$"
)
_BROKEN_WORD = re.compile(rf"(?<!\w)({LETTER}{{2,30}})-\n+((?:{PAGE}\d+\n+)?)({LETTER}{{2,30}}[^\n]*)")
_COMPOUND = pattern(r"one|two|half|semi|self|non|medium|man|mind|fleet|low")
_KEY_WORDS = ("attributes", "skills", "parry", "toughness", "hindrances", "abilities", "agility", "str", "стойкость")
_SPACED_WORD = pattern(rf"(?<![\w'’])(?:{'|'.join(map('(?:-? )?'.join, _KEY_WORDS))})\b")


def tidied_text(text: str) -> str:
    """Headings, bullet points and page numbers begin with their marks."""
    text = re.sub("\u00ad(?=[\r\n])", "-", unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)))
    lines = (line and _tidied_line(line) for line in without_tables(text.lstrip("\ufeff").splitlines()))
    text = "\n".join(_with_pages_marked(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).split("\n")))
    # The pattern takes the rest of the line, which may end in the next broken word.
    for _pass in range(4):
        text = _BROKEN_WORD.sub(_rejoined, text)
    return _SPACED_WORD.sub(lambda word: re.sub("[- ]", "", word[0]), text)


@lru_cache(maxsize=2000)
def _plain(letter: str) -> str:
    return _PLAIN.get(letter) or _BY_CATEGORY.get(unicodedata.category(letter), letter)


def _is_glyph(letter: str) -> bool:
    return letter in "@§¤" or (unicodedata.category(letter) in ("So", "Sm") and "→" <= letter < _FIRST_EMOJI)


def _tidied_line(line: str) -> str:
    line = " ".join("".join(map(_plain, line)).split()).lstrip("> ")
    if re.fullmatch(r"[-=_*`~]{3,}|```\w+", line):
        return ""
    is_heading = re.fullmatch(r"#.*|(\*\*|__)[^*_:]+\1", line)
    line = re.sub(r"[*_`\\]", "", re.sub(r"^(?:[-*+—·]|\d{1,2}[.)](?= [*A-ZА-ЯЁ])) ", BULLET, line.strip("# "))).strip()
    if line and _is_glyph(line[0]):
        line = BULLET + GLYPH + line[1:].lstrip("\ufe0f\ufe0e ").replace(f" {line[0]}", BULLET)
    line = re.sub(rf"(?<= )@ ?(?={LETTER})", BULLET, line)
    line = re.sub(rf" ?{BULLET}[{BULLET} ]*({GLYPH}?)[{BULLET}{GLYPH} ]*", rf"\n{BULLET}\1", line).strip()
    is_heading = is_heading if line and not LABEL.fullmatch(line) else None
    return HEADING + line.removeprefix(BULLET) if is_heading else line


def _with_pages_marked(lines: list[str]) -> Iterator[str]:
    """A number alone on its line is a page's, unless the line before it waits for one."""
    before = ""
    for place, line in enumerate(lines):
        if found := _PAGE_NUMBER.fullmatch(line):
            after = next(filter(None, lines[place + 1 : place + 6]), "")
            is_awaited = _WANTS_A_NUMBER.search(before[-12:]) and not re.search(rf"{LETTER}-$", before[-2:])
            is_a_count = before.endswith(",") and after[:1].islower() and not re.match(r"\w+ [dкд]\d", after)
            if not line.isdigit() or not (is_a_count or (is_awaited and not re.match(r"[+-]?\d", after))):
                yield PAGE + found[1]
                continue
        before = line or before
        yield line


def _rejoined(found: re.Match[str]) -> str:
    start, page, rest = found.groups()
    keeps_hyphen = _COMPOUND.fullmatch(start) or (rest[0].isupper() and not start.isupper())
    return start + "-" * bool(keeps_hyphen) + rest + f"\n{page.strip()}" * bool(page)
