"""How far up and down a template reaches."""

from collections.abc import Iterable
from math import ceil

from app.engine.state import State
from app.game.board.entities import Token
from app.game.combat.entities import Hiding
from app.grid.areas import CONE_AXIS, CONE_RADIUS, LINE_LENGTH, Area, Shape, cells_around
from app.grid.cells import Cell, Cells, Square, height_gap
from app.grid.layout import Layout

_LENGTHS = {Shape.CONE: CONE_AXIS + CONE_RADIUS, Shape.LINE: LINE_LENGTH}


def burst_heights(state: State, layout: Layout, tokens: Iterable[Token], area: Area) -> set[int]:
    """A burst goes off level with whoever is in the open at its centre, or else on the ground there."""
    around = set(cells_around(area.origin))
    there = (one for one in tokens if not around.isdisjoint(one.square.cells))
    heights = {one.height for one in there if not (one.hidden or state.find(Hiding, one.id))}
    return heights or {layout.heights.at(cell) for cell in around}


def burst_square(state: State, layout: Layout, tokens: Iterable[Token], area: Area, cell: Cell, user: Token) -> Square:
    """What the range to a burst on that cell is measured to."""
    heights = burst_heights(state, layout, tokens, area)
    return Square(cell).at_height(min(heights, key=lambda height: (abs(height - user.height), height)))


def tokens_under(state: State, layout: Layout, tokens: Iterable[Token], area: Area, cells: Cells) -> list[Token]:
    """A burst reaches as far up and down as its radius. A cone or a line may be pointed up or down."""
    tokens = list(tokens)
    under = [one for one in tokens if not cells.isdisjoint(one.square.cells)]
    if area.shape.is_aimed:
        user = next((one for one in tokens if one.square.at_height(0) == area.user), None)
        heights, reach = {user.height if user else layout.heights.at(area.origin.cell)}, _LENGTHS[area.shape]
    else:
        heights, reach = burst_heights(state, layout, tokens, area), area.radius
    sources = [Square(area.origin.cell).at_height(height) for height in heights]
    return [one for one in under if any(height_gap(source, one.square) <= ceil(reach) for source in sources)]
