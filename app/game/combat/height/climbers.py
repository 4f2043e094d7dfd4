"""How a token gets over changes of height, and where on a path it meets a cliff."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.engine import limits
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of
from app.grid.cells import Cell
from app.grid.heights import Climber
from app.grid.layout import Layout
from app.grid.paths import Stride
from app.rules.figures.monsters import WALKS_WALLS
from app.rules.monsters.movement import can_fly

_ANY_HEIGHT = 2 * limits.HEIGHT


class Cliff(NamedTuple):
    place: int
    """In the path: the last cell before it."""
    beyond: Cell
    rise: int
    """Below 0 for a drop."""


def climber_of(state: State, token: Token) -> Climber:
    """Nothing is a cliff to someone who can fly or walk on walls, or at a table with no referee."""
    if token.is_aloft:
        return Climber(_ANY_HEIGHT, floor=token.height)
    sheet = sheet_of(state, token.id)
    if not state.settings.referee or can_fly(sheet) or sheet.figure(WALKS_WALLS) > 0:
        return Climber(_ANY_HEIGHT)
    house = house_of(state)
    return Climber(house.stair_height, house.climb_cost)


def cliffs_on(ground: Layout, path: Sequence[Stride]) -> Iterator[Cliff]:
    """`ground` is as `ground_for` gives it."""
    for place, (here, there) in enumerate(pairwise(path) if ground.heights else ()):
        if ground.climber.is_cliff(rise := ground.heights.rise(here.cell, there.cell, ground.climber)):
            yield Cliff(place, there.cell, rise)


def without_cliffs(ground: Layout) -> Layout:
    return ground.climbed_by(ground.climber._replace(avoids_cliffs=True)) if ground.heights else ground
