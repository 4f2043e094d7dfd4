"""Finding room on the floor for tokens that are put down without walking."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import dist

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.checks import check_on_board
from app.game.board.entities import Region, Scene, Terrain, Token
from app.game.board.occupancy import near_to
from app.grid.cells import Cell, Cells, Square, rectangle
from app.grid.layout import Layout
from app.grid.rooms import reachable
from app.vision.geometry import OpaqueRegions, geometry_of

_FARTHEST = 12


def arrival_cell(draft: Draft, scene: Scene, wanted: Cell | None) -> Cell:
    """The floor nearest to that cell, or else to the middle and, if it can be, outside hidden regions."""
    if wanted:
        return _floor_near(draft.state, scene, check_on_board(scene, wanted).cell) or wanted
    middle, hidden = Cell(scene.columns // 2, scene.rows // 2), frozenset[Cell]().union(*_opaque_regions(draft, scene))
    return _floor_near(draft.state, scene, middle, hidden) or arrival_cell(draft, scene, middle)


def _floor_near(state: State, scene: Scene, cell: Cell, avoiding: Cells = frozenset()) -> Cell | None:
    rock = state.get(Terrain, scene.id).rock
    for span in (4, 16, scene.columns + scene.rows):
        first = Cell(max(0, cell.column - span), max(0, cell.row - span))
        last = Cell(min(scene.columns - 1, cell.column + span), min(scene.rows - 1, cell.row + span))
        floor = frozenset(rectangle(first, last)) - rock - avoiding
        if floor and dist(nearest := _nearest(floor, cell), cell) <= span:
            return nearest
    return None


@lru_cache(2)
def _room_around(layout: Layout, cell: Cell) -> Cells:
    """Kept, as a group is put down one by one around the same cell."""
    return reachable(layout, cell, within=_FARTHEST)


def free_cell_near(draft: Draft, scene: Scene, square: Square) -> Cell:
    """On the same side of any wall and of any hidden region's edge, even if that means sharing a cell."""
    layout = geometry_of(draft.state, scene).with_opaque_regions(_opaque_regions(draft, scene))
    room = _room_around(layout, square.cell)
    corners = [square.cell.shifted(step, step) for step in (-_FARTHEST, _FARTHEST)]
    near = near_to(draft.state.by_id(Token, scene.id).values(), corners, 1)
    taken = {cell for token in near for cell in token.square.cells}
    cells = _holding(room - taken, square.size) or _holding(room, square.size)
    return check_on_board(scene, _nearest(cells, square.cell), square.size).cell


def _holding(floor: Cells, size: int) -> Collection[Cell]:
    """Where a token of that size stands wholly on this floor."""
    return floor if size == 1 else [cell for cell in floor if floor.issuperset(Square(cell, size).cells)]


def _opaque_regions(draft: Draft, scene: Scene) -> OpaqueRegions:
    regions = draft.state.by_id(Region, scene.id).values()
    return frozenset(region.cells for region in regions if not region.revealed and not region.on_sight)


def _nearest(cells: Iterable[Cell], to: Cell) -> Cell:
    def farness(cell: Cell) -> tuple[int, int, int]:
        return (cell.column - to.column) ** 2 + (cell.row - to.row) ** 2, -cell.column, cell.row

    return min(cells, key=farness, default=to)
