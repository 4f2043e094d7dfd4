"""Maps typed as text: # rock, . floor, + door, ~ difficult ground."""

import textwrap
from itertools import takewhile

from app.formats.dungeon import carved, door_in
from app.formats.summary import Notice, Reading
from app.grid.cells import Cell, rectangle
from app.table.blueprint import check_size
from app.table.refusals import Reason, Refusal

GLYPHS = frozenset("#.+~")


def read_text_map(text: str) -> Reading:
    """Blank lines, indentation and a title are skipped. Short rows end in rock."""
    spaced = "\n".join(text.replace("\N{NO-BREAK SPACE}", " ").splitlines())
    lines = [(number, line.rstrip()) for number, line in enumerate(spaced.split("\n"), 1) if line.strip()]
    titles = list(takewhile(lambda entry: _is_title(entry[1]), lines))
    lines = lines[len(titles) :]
    if not lines:
        raise Refusal(Reason.UNKNOWN_FORMAT if titles else Reason.EMPTY_FILE)
    rows = textwrap.dedent("\n".join(line for _, line in lines)).split("\n")
    for (number, line), row in zip(lines, rows, strict=True):
        if strangers := set(row) - GLYPHS:
            column = min(map(row.index, strangers))
            raise Refusal(Reason.BAD_GLYPH, line=number, column=column + 1 + len(line) - len(row), glyph=row[column])
    columns = max(map(len, rows))
    check_size(columns, len(rows))

    def drawn_as(glyphs: str) -> frozenset[Cell]:
        return frozenset(Cell(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in glyphs)

    floor, open_floor = drawn_as(".+~"), drawn_as(".~")

    def roominess(cell: Cell) -> int:
        return len(open_floor.intersection(rectangle(cell.shifted(-1, -1), cell.shifted(1, 1))))

    blueprint = carved(columns, len(rows), floor)
    blueprint.difficult = drawn_as("~")
    # Two doors in a row may pick the edge between them.
    blueprint.walls = sorted({door_in(cell, floor, roominess) for cell in drawn_as("+")})
    return Reading(blueprint, {Notice.TITLE_LINES: len(titles)})


def _is_title(line: str) -> bool:
    return sum(glyph in GLYPHS for glyph in line) * 2 < len(line.replace(" ", ""))
