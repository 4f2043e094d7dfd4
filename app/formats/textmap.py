"""Maps typed as text: # rock, . floor, + door, ~ difficult ground."""

import re
import textwrap

from app.engine.refusals import Reason
from app.formats.dungeon import carved, door_in
from app.formats.summary import ImportNotice, ParsedMap
from app.game.board.blueprint import check_size
from app.grid.cells import SIDES, Cell, Cells, rectangle
from app.rules.words import Refusal

GLYPHS = frozenset("#.+~")
_AS_TYPED = str.maketrans({"\N{NO-BREAK SPACE}": " ", "…": "..."})
"""Editors and phones put these in by themselves."""
_LEGEND_ENTRY = re.compile(r"[#.+~]\s*[-–—=:]\s*[^\W\d]|[#.+~]\s+[^\W\d]{2}")


def read_text_map(text: str) -> ParsedMap:
    """Blank lines, indentation, a title and a legend are skipped. Whatever is left blank outside the walls is rock."""
    typed = text.translate(_AS_TYPED).splitlines()
    written = [(number, line.rstrip()) for number, line in enumerate(typed, 1) if line.strip()]
    drawn = _drawn_lines([line.strip() for _, line in written])
    if not drawn:
        raise Refusal(Reason.UNKNOWN_FORMAT if written else Reason.EMPTY_FILE)
    lines = written[drawn[0] : drawn[-1] + 1]
    rows = textwrap.dedent("\n".join(line for _, line in lines)).split("\n")

    def place(cell: Cell) -> dict[str, int]:
        number, line = lines[cell.row]
        return {"line": number, "column": cell.column + 1 + len(line) - len(rows[cell.row])}

    for y, row in enumerate(rows):
        if strangers := set(row) - GLYPHS - {" "}:
            x = min(map(row.index, strangers))
            if row[x] == "\N{REPLACEMENT CHARACTER}":
                raise Refusal(Reason.NOT_UTF8)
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
    return ParsedMap(
        blueprint, {ImportNotice.TITLE_LINES: drawn[0], ImportNotice.LEGEND_LINES: len(written) - drawn[-1] - 1}
    )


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


def _drawn_lines(lines: list[str]) -> list[int]:
    """The indexes of the lines that are neither text nor a heading's underline."""

    def is_underline(index: int) -> bool:
        line = lines[index]
        if index == 0 or set(line) != {"~"} or not _is_text(lines[index - 1]):
            return False
        # A river along the top of an open map is as wide as the row below it, which doesn't start with rock.
        below = lines[index + 1] if index + 1 < len(lines) and not _is_text(lines[index + 1]) else ""
        return len(line) != len(below) or below[0] == below[-1] == "#" or len(line) == len(lines[index - 1])

    return [index for index, line in enumerate(lines) if not _is_text(line) and not is_underline(index)]


def _is_text(line: str) -> bool:
    """A row with a mistyped sign is still a row, so that it is refused and not dropped."""
    signs = line.replace(" ", "")
    if _LEGEND_ENTRY.match(line):
        return True
    if len(signs) > 2 and line[0] == line[-1] == "#" and " " not in line:
        return False
    return sum(sign in GLYPHS for sign in signs) * 2 < len(signs)
