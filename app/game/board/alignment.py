"""Keeping everything in its place on a scene's picture when the grid over the picture changes."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, dist, floor
from typing import NamedTuple

import numpy as np

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.state import State
from app.game.board.blueprint import check_walls
from app.game.board.entities import (
    Art,
    Darkness,
    Drawing,
    GroundItem,
    LastMove,
    Light,
    Pin,
    Prop,
    Region,
    Scene,
    Stairs,
    Template,
    Terrain,
    Token,
    Wall,
)
from app.game.combat.entities import Hiding
from app.grid.cells import UNIT, Box, Cell, Cells, Point, Square, rectangle
from app.grid.heights import cells_by_height
from app.grid.layout import WallArray
from app.grid.lines import as_array, blocked
from app.grid.walls import Segment, ties_to_edge
from app.rules.words import Refusal

_UNCOVERED = 0.25
"""How much of a cell of a region's art may be left outside it: as much as shows beyond a seen wall."""
_SEARCHED = 3
"""How many cells a token may be moved from its place, to stay in its room."""


class _Axis(NamedTuple):
    """From the old grid to the new, in cells."""

    scale: float
    shift: float
    old_length: int
    length: int

    def at(self, old: float) -> float:
        return old * self.scale + self.shift

    def cells(self, old: int, *, covering: bool) -> range:
        """Those with their centres in the old cell, or all that are needed to cover it. Edge cells fill the margin."""
        start = 0 if old == 0 else self.at(old)
        end = self.length if old == self.old_length - 1 else self.at(old + 1)
        first, past = floor(start + 0.5), floor(end + 0.5)
        if covering:
            spare = _UNCOVERED * min(1, self.scale)
            first, past = floor(start + spare), ceil(end - spare)
        return range(max(0, first), min(self.length, past))


class _Regridding(NamedTuple):
    across: _Axis
    down: _Axis

    def point(self, old: Point) -> Point:
        return Point.from_cells(self.across.at(old.x / UNIT), self.down.at(old.y / UNIT))

    def square(self, old: Square) -> Square:
        half = old.size * UNIT // 2
        x, y = self.point(old.centre)
        column, row = Point(x - half, y - half).nearest_intersection.cell
        last_column, last_row = self.across.length - old.size, self.down.length - old.size
        return Square(Cell(max(0, min(column, last_column)), max(0, min(row, last_row))), old.size)

    def cell(self, old: Cell) -> Cell:
        return self.square(Square(old)).cell

    def cells(self, old: Cells, *, covering: bool = False) -> Cells:
        columns = [self.across.cells(column, covering=covering) for column in range(self.across.old_length)]
        rows = [self.down.cells(row, covering=covering) for row in range(self.down.old_length)]
        return frozenset(Cell(x, y) for column, row in old for x in columns[column] for y in rows[row])


def _regridding(scene: Scene, old: Art, new: Art) -> _Regridding:
    def axis(index: int, length: int, old_art: int, new_art: int) -> _Axis:
        shift = (old.original_offset[index] - new.original_offset[index]) / new.original_cell
        scale = old.original_cell / new.original_cell
        # A board that the GM has cropped or widened keeps its edge.
        fitted = new_art if length == old_art else ceil(length * scale + shift - 0.05)
        return _Axis(scale, shift, length, max(1, min(limits.MAP_SIDE, fitted)))

    return _Regridding(axis(0, scene.columns, old.columns, new.columns), axis(1, scene.rows, old.rows, new.rows))


def align(draft: Draft, scene: Scene, art: Art) -> None:
    """Props keep their size on the picture. Other sizes and radii stay as they are: they are rules, in cells."""
    if scene.art is None:
        raise Refusal(Reason.NO_PICTURE)
    state, to = draft.state, _regridding(scene, scene.art, art)
    draft.put(replace(scene, art=art, columns=to.across.length, rows=to.down.length))
    _move_walls(draft, scene, to)
    terrain = state.get(Terrain, scene.id)
    levels = {cell: height for height, cells in cells_by_height(terrain.heights).items() for cell in to.cells(cells)}
    terrain = replace(terrain, heights=frozenset(levels.items()))
    draft.put(replace(terrain, rock=to.cells(terrain.rock), difficult=to.cells(terrain.difficult)))
    for region in state.by_id(Region, scene.id).values():
        cells = to.cells(region.cells, covering=not region.revealed)
        draft.put(replace(region, cells=cells or frozenset(map(to.cell, region.cells))))
    _move_tokens(draft, state, scene.id, to)
    draft.put(*_moved_overlays(draft.state, scene.id, to))
    for prop in state.by_id(Prop, scene.id).values():
        size = min(limits.PROP_SIDE, max(0.25, round(prop.size * to.across.scale, 2)))
        draft.put(replace(prop, point=to.point(prop.point), size=size))
    draft.remove(*(move for move in state.every(LastMove) if move.scene == scene.id))


def _move_walls(draft: Draft, scene: Scene, to: _Regridding) -> None:
    walls = draft.state.by_id(Wall, scene.id).values()
    moved = [replace(wall, segment=Segment.between(*map(to.point, wall.segment.ends))) for wall in walls]
    draft.put(*moved)
    draft.remove(*(wall for wall in moved if not wall.segment.length))
    segments = [wall.segment for wall in moved if wall.segment.length]
    old_board = Box(*to.point(Point(0, 0)), *to.point(Point(scene.columns * UNIT, scene.rows * UNIT)))
    ties = ties_to_edge(segments, old_board, Box(0, 0, to.across.length * UNIT, to.down.length * UNIT))
    check_walls([*segments, *ties])
    draft.put(*(Wall(id=draft.new_id(), scene=scene.id, segment=tie) for tie in ties))


def _move_tokens(draft: Draft, before: State, scene_id: str, to: _Regridding) -> None:
    """Each to the nearest cell in the same regions and on the same side of the walls, and a free one if possible."""
    scene, rock = draft.state.get(Scene, scene_id), draft.state.get(Terrain, scene_id).rock
    walls = WallArray(wall.barrier for wall in draft.state.by_id(Wall, scene_id).values())
    regions = [(old.cells, draft.state.get(Region, key).cells) for key, old in before.by_id(Region, scene_id).items()]
    taken: set[Cell] = set()

    def place(token: Token) -> Square:
        spot, (column, row) = to.point(token.square.centre), to.square(token.square).cell
        near = rectangle(Cell(column - _SEARCHED, row - _SEARCHED), Cell(column + _SEARCHED, row + _SEARCHED))
        squares = [square for cell in near if scene.holds(square := Square(cell, token.size))]
        if not squares:
            raise Refusal(Reason.TOKENS_IN_THE_WAY, name=token.name)
        was_outside = [old.isdisjoint(token.square.cells) for old, _ in regions]
        nearby = walls.near(Box(*spot, *spot).grown((_SEARCHED + 1) * UNIT))
        walled_off = blocked(as_array((square.centre for square in squares), 2), np.array(spot), nearby).tolist()

        def unfitness(square: Square, is_walled_off: bool) -> tuple[bool, bool, bool, bool, float, Square]:
            cells = square.cells
            strays = was_outside != [new.isdisjoint(cells) for _, new in regions]
            in_rock, is_taken = not rock.isdisjoint(cells), not taken.isdisjoint(cells)
            return is_walled_off, strays, in_rock, is_taken, dist(square.centre, spot), square

        return min(map(unfitness, squares, walled_off))[-1]

    # Hidden ones last, or they would push the others aside.
    tokens = before.by_id(Token, scene_id).values()
    moved = []
    for token in sorted(tokens, key=lambda token: (not token.owner, token.hidden, token.id)):
        square = place(token)
        taken.update(square.cells)
        moved.append(replace(token, cell=square.cell))
    draft.put(*moved)


def _moved_overlays(
    state: State, scene: str, to: _Regridding
) -> Iterator[Light | Pin | Drawing | Template | Hiding | Darkness | GroundItem | Stairs]:
    yield from (replace(light, point=to.point(light.point)) for light in state.by_id(Light, scene).values())
    yield from (replace(pin, point=to.point(pin.point)) for pin in state.by_id(Pin, scene).values())
    yield from (replace(one, points=tuple(map(to.point, one.points))) for one in state.by_id(Drawing, scene).values())
    yield from (replace(one, last_seen=to.cell(one.last_seen)) for one in state.by_id(Hiding, scene).values())
    yield from (replace(one, cell=to.cell(one.cell)) for one in state.by_id(GroundItem, scene).values())
    yield from (replace(one, cell=to.cell(one.cell)) for one in state.by_id(Stairs, scene).values())
    for darkness in state.by_id(Darkness, scene).values():
        area = darkness.area._replace(origin=to.point(darkness.area.origin))
        yield replace(darkness, area=area, cells=frozenset(map(to.cell, darkness.cells)))
    for template in state.by_id(Template, scene).values():
        area = template.area
        user = to.square(area.user) if area.user else None
        origin = user.centre if user and area.shape.is_aimed else to.point(area.origin)
        yield replace(template, area=area._replace(origin=origin, user=user), source=to.cell(template.source))
