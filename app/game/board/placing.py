"""Finding room on the floor for tokens that are put down without walking."""

from collections.abc import Iterable
from math import dist

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.checks import check_on_board
from app.game.board.entities import Region, Scene, Terrain, Token
from app.grid.cells import Cell, Cells, Square, rectangle
from app.grid.rooms import reachable
from app.vision.geometry import OpaqueRegions, geometry_of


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


def free_cell_near(draft: Draft, scene: Scene, square: Square) -> Cell:
    """On the same side of any wall and of any hidden region's edge, even if that means sharing a cell."""
    layout = geometry_of(draft.state, scene).with_opaque_regions(_opaque_regions(draft, scene))
    taken = {cell for token in draft.state.by_id(Token, scene.id).values() for cell in token.square.cells}
    room = reachable(layout, square.cell, within=12)
    fitting = [cell for cell in room if room.issuperset(Square(cell, square.size).cells)]
    free = [cell for cell in fitting if taken.isdisjoint(Square(cell, square.size).cells)]
    return check_on_board(scene, _nearest(free or fitting, square.cell), square.size).cell


def _opaque_regions(draft: Draft, scene: Scene) -> OpaqueRegions:
    regions = draft.state.by_id(Region, scene.id).values()
    return frozenset(region.cells for region in regions if not region.revealed and not region.on_sight)


def _nearest(cells: Iterable[Cell], to: Cell) -> Cell:
    def farness(cell: Cell) -> tuple[int, int, int]:
        return (cell.column - to.column) ** 2 + (cell.row - to.row) ** 2, -cell.column, cell.row

    return min(cells, key=farness, default=to)
