"""Which tokens stand in a token's way."""

from collections.abc import Iterable, Sequence

from app.game.board.entities import Status, Token
from app.grid.cells import Cell, Cells, Square, distance


def opponents(tokens: Iterable[Token], of: Token) -> list[Token]:
    return [token for token in tokens if token.side is not of.side]


def cells_of(tokens: Iterable[Token], but: Token) -> Cells:
    """The fallen stand in nobody's way."""
    down = Status.DOWN
    standing = [token for token in tokens if token.id != but.id and down not in token.statuses]
    large = (cell for token in standing if token.size > 1 for cell in token.square.cells)
    return frozenset([token.cell for token in standing]).union(large)


def near_to(tokens: Iterable[Token], cells: Sequence[Cell], size: int) -> list[Token]:
    """At least those that a token of this size would overlap on any of the cells."""
    columns, rows = zip(*cells, strict=True)
    left, top, right, bottom = min(columns), min(rows), max(columns) + size, max(rows) + size
    return [
        token
        for token in tokens
        if (cell := token.cell).row < bottom and top - token.size < cell.row and left - token.size < cell.column < right
    ]


def within(tokens: Iterable[Token], square: Square, reach: int = 0) -> list[Token]:
    """Those at that distance from the square or nearer."""
    corners = [square.cell.shifted(step, step) for step in (-reach - 1, reach + 1)]
    return [token for token in near_to(tokens, corners, square.size) if distance(token.square, square) <= reach]
