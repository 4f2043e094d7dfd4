"""Maps typed as text: # rock, . floor, + door, ~ difficult ground."""

import textwrap
from itertools import takewhile

from app.formats.dungeon import carved, door_in
from app.formats.summary import Notice, Reading
from app.grid.cells import SIDES, Cell, Cells, rectangle
from app.table.blueprint import check_size
from app.table.refusals import Reason, Refusal

GLYPHS = frozenset("#.+~")
_AS_TYPED = str.maketrans({"\N{NO-BREAK SPACE}": " ", "…": "..."})
"""Editors and phones put these in by themselves."""


def read_text_map(text: str) -> Reading:
    """Blank lines, indentation and a title are skipped. Whatever is left blank outside the walls is rock."""
    typed = text.translate(_AS_TYPED).splitlines()
    lines = [(number, line.rstrip()) for number, line in enumerate(typed, 1) if line.strip()]
    titles = list(takewhile(lambda entry: _is_title(entry[1]), lines))
    lines = lines[len(titles) :]
    if not lines:
        raise Refusal(Reason.UNKNOWN_FORMAT if titles else Reason.EMPTY_FILE)
    rows = textwrap.dedent("\n".join(line for _, line in lines)).split("\n")

    def place(cell: Cell) -> dict[str, int]:
        number, line = lines[cell.row]
        return {"line": number, "column": cell.column + 1 + len(line) - len(rows[cell.row])}

    for y, row in enumerate(rows):
        if strangers := set(row) - GLYPHS - {" "}:
            x = min(map(row.index, strangers))
            glyph = row[x] if row[x].isprintable() else f"U+{ord(row[x]):04X}"
            raise Refusal(Reason.BAD_GLYPH, **place(Cell(x, y)), glyph=glyph)
    columns = max(map(len, rows))
    check_size(columns, len(rows))

    def drawn_as(glyphs: str) -> frozenset[Cell]:
        return frozenset(Cell(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in glyphs)

    floor, open_floor = drawn_as(".+~"), drawn_as(".~")
    if doubtful := _spaces_indoors(drawn_as(" "), drawn_as("#.+~ "), floor):
        raise Refusal(Reason.SPACE_INDOORS, **place(min(doubtful, key=lambda cell: (cell.row, cell.column))))

    def roominess(cell: Cell) -> int:
        return len(open_floor.intersection(rectangle(cell.shifted(-1, -1), cell.shifted(1, 1))))

    blueprint = carved(columns, len(rows), floor)
    blueprint.difficult = drawn_as("~")
    # Two doors in a row may pick the edge between them.
    blueprint.walls = sorted({door_in(cell, floor, roominess) for cell in drawn_as("+")})
    return Reading(blueprint, {Notice.TITLE_LINES: len(titles)})


def _spaces_indoors(spaces: Cells, typed: Cells, floor: Cells) -> set[Cell]:
    """Those that may mean floor: shut in beside it, or set between its signs as in “# . . #”."""

    def beside(cell: Cell) -> list[Cell]:
        return [cell.shifted(*side) for side in SIDES]

    outdoors = [cell for cell in spaces if not typed.issuperset(beside(cell))]
    enclosed = set(spaces).difference(outdoors)
    for cell in outdoors:
        reached = enclosed.intersection(beside(cell))
        enclosed -= reached
        outdoors.extend(reached)
    between = {cell for cell in spaces if cell.shifted(-1, 0) in floor and cell.shifted(1, 0) in floor}
    return between | {cell for cell in enclosed if not floor.isdisjoint(beside(cell))}


def _is_title(line: str) -> bool:
    return sum(glyph in GLYPHS for glyph in line) * 2 < len(line.replace(" ", ""))
