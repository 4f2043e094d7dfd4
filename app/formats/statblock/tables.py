"""Tables, in Markdown or with tabs, rewritten as the lines of an ordinary stat block."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from app.formats.statblock.labels import BlockSection, section_called
from app.formats.statblock.phrases import D, is_nothing, pattern
from app.formats.statblock.vocabulary import attribute_called, trait_called

Row = list[str]
_DIE = pattern(rf"1?{D}\d{{1,2}}(?: ?[+−-] ?\d{{1,2}})?(?: ?\([^()]*\))?")
_NAME = pattern(r"name|creature|monster|имя|название|существо")
_CAPTION = pattern(
    r"attributes?|skills?|traits?|stats?|statistics?|derived(?: stats?)?|di[c]?e(?: type)?|values?|rating|level|field"
    r"|ability|edge|hindrance|name|description|effects?|notes?|details"
    r"|характеристик[аи]|параметры?|навыки?|кость|кубик|значение|особенность|название|описание|"
)
_ARMS = pattern(r"damage|dmg|урон")
_SELF_EVIDENT = pattern(r"notes?|special|примечани[ея]|")


def without_tables(lines: list[str]) -> Iterator[str]:
    for is_table, group in groupby(lines, lambda line: "|" in line or "\t" in line.strip()):
        run = list(group)
        rows = [row for row in map(_cells, run) if any(cell.strip("-:= ") for cell in row)] if is_table else []
        yield from _plain(rows) if rows and _is_a_table(run, rows) else run


def _cells(line: str) -> Row:
    line = re.sub(r"(?i)<br ?/?>", " • ", re.sub(r"[*_`]", "", line)).strip("> ")
    cells = line.strip().removeprefix("|").removesuffix("|").split("|") if "|" in line else line.split("\t")
    return [cell.strip() for cell in cells]


def _is_a_table(lines: list[str], rows: list[Row]) -> bool:
    """Tabs and bars also stand for plain spaces and semicolons."""
    is_drawn = all(line.lstrip("> ").startswith("|") for line in lines) or len(rows) < len(lines)
    return is_drawn or (len(rows) > 1 and (_is_header(rows[0]) or _is_key(rows[0][0]) or _is_key(rows[1][0])))


def _is_key(cell: str) -> bool:
    return ":" not in cell and bool(trait_called(cell) or section_called(cell) or _NAME.fullmatch(cell))


def _is_header(row: Row) -> bool:
    has_values = any(re.search(r"\d", cell) for cell in row)
    return not has_values and sum(map(_is_key, row)) > 1 and not all(map(_CAPTION.fullmatch, row))


def _plain(rows: list[Row]) -> Iterator[str]:
    header, *body = rows
    if body and any(map(_ARMS.fullmatch, header)):
        yield "Gear: " + ", ".join(_weapon(header, row) for row in body)
    elif body and _is_header(header):
        yield from _under_headers(rows)
    elif _has_a_creature_a_column(rows):
        yield from _under_headers([list(row) for row in zip_longest(["Name", *header[1:]], *body, fillvalue="")])
    else:
        is_captioned = body and all(map(_CAPTION.fullmatch, header))
        yield from _lines([pair for row in (body if is_captioned else rows) for pair in _pairs(row)])


def _weapon(header: Row, row: Row) -> str:
    cells = zip_longest(header[1:], row[1:], fillvalue="")
    details = (cell if _SELF_EVIDENT.fullmatch(key) else f"{key} {cell}" for key, cell in cells if not is_nothing(cell))
    return f"{row[0]} ({', '.join(details)})"


def _has_a_creature_a_column(rows: list[Row]) -> bool:
    dice = [row[1:] for row in rows[1:] if attribute_called(row[0])]
    corner, *names = rows[0]
    has_names = _CAPTION.fullmatch(corner) and not any(_CAPTION.fullmatch(one) or _DIE.search(one) for one in names)
    return bool(has_names and names and dice) and all(_DIE.fullmatch(die) for row in dice for die in row)


def _under_headers(rows: list[Row]) -> Iterator[str]:
    header = rows[0]
    for row in rows[1:]:
        if _is_header(row):
            header = row
        else:
            keys = ["Name" if not (place or key) else key for place, key in enumerate(header)]
            yield from _lines([pair for pair in zip_longest(keys, row, fillvalue="") if pair[1]])


def _pairs(row: Row) -> Iterator[tuple[str, str]]:
    """A cell with a colon or a number says all by itself. Any other is the key of the next."""
    cells = [cell for cell in row if cell]
    while cells:
        cell = cells.pop(0)
        is_key = cells and (cell.endswith(":") or not re.search(r":|(?<![+−\d-])\d", cell))
        yield (cell.rstrip(": "), cells.pop(0)) if is_key else ("", cell)


def _lines(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """Attributes and skills may be side by side in a table, so each kind is gathered on the line of its first."""
    lines: list[list[str]] = []
    gathered: dict[str, list[str]] = {}
    for key, value in pairs:
        if _NAME.fullmatch(key):
            lines.insert(0, [f"# {value}"])
        elif key and _DIE.fullmatch(value) and section_called(key) in (None, BlockSection.SKILLS):
            label = "Attributes:" if attribute_called(key) else "Skills:"
            if label not in gathered:
                lines.append(gathered.setdefault(label, [label]))
            gathered[label].append(f"{key} {value},")
        else:
            lines.append([f"{key}: {value}" if key else value])
    return map(" ".join, lines)
