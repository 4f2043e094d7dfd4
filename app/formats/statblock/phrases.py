"""Small pieces of a stat block's text: brackets, lists, names and dice."""

import re

from app.engine.limits import NAME_LENGTH

LETTER = r"[^\W\d_]"
D = r"[dkкд] ?"
SIGNED = r"[+-] ?\d{1,2}(?!\d)"
HEADING, BULLET, GLYPH, PAGE = "\x01", "•", "\x02", "\x03"
"""What a tidied line begins with if it was a heading, a bullet point, marked with a symbol, or a page number."""
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOTHING = re.compile(r"\W*(?:none|no|n/a|нет|[+-]?0)?\W*", re.I)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.I | re.M)


def bare(line: str) -> str:
    return line.lstrip(HEADING + BULLET + GLYPH + " ").rstrip()


def masked(text: str) -> str:
    """The same length, with whatever is in brackets blanked out."""
    for _depth in range(3):
        text = _BRACKETS.sub(lambda found: "\0" * len(found[0]), text)
    return text


def tidied(text: str) -> str:
    # The point in `.38 revolver` stays.
    return re.sub(r"^(?:[ ,;:|]|\.(?!\d))+", "", " ".join(text.split()).rstrip(" ,;.:|"))


def is_nothing(text: str) -> bool:
    return not re.search(r"\w", text) or _NOTHING.fullmatch(text) is not None


def parts_of(text: str, separator: str = r"[,;]|(?<!vs)(?<!str)\.(?=\s)") -> list[str]:
    """Split outside brackets only."""
    cuts = [edge for found in re.finditer(separator, masked(text), re.I) for edge in found.span()]
    edges = [0, *cuts, len(text)]
    parts = (tidied(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if not is_nothing(part)]


def name_and_details(text: str) -> tuple[str, str]:
    """Of `Spear (Str+d6)` or `Spear: Str+d6`."""
    name, *details = re.split(r"[(\[:]| [-—] (?!\d+\b)", text, maxsplit=1)
    return tidied(name), tidied(re.sub(r"[()\[\]]", ";", "".join(details)))


def as_name(text: str) -> str:
    """One that is too long is cut between words."""
    name = tidied(text)
    name = name[:1].upper() + name[1:]
    return name if len(name) <= NAME_LENGTH else tidied(name[: NAME_LENGTH + 1].rsplit(" ", 1)[0][:NAME_LENGTH])


def number(text: str | None) -> int:
    return int(text.replace(" ", "")) if text else 0
