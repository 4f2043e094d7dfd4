"""The map editor: walls and ground."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import dist
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import CellName, Height, Reference, Spot, Stroke
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.blueprint import check_walls
from app.game.board.checks import check_on_board
from app.game.board.entities import Terrain, Wall
from app.game.board.selection import CellSelection
from app.grid.cells import UNIT, Cell, Point, rectangle
from app.grid.heights import without_cells
from app.grid.late_import import LateImport
from app.grid.walls import Segment, WallKind, outline, without
from app.rules.words import Refusal
from app.vision.knowledge import viewed_scene

if TYPE_CHECKING:
    import shapely
else:
    shapely = LateImport("shapely")

GRAB_DISTANCE = UNIT // 4


class AddWalls(Command):
    """A line through the points. It replaces walls that it lies along, so a door can be drawn into one."""

    type: Literal["add_walls"] = "add_walls"
    points: Annotated[list[Spot], Field(min_length=2, max_length=limits.WAYPOINTS)]
    kind: WallKind = WallKind.WALL
    snap: bool = False

    def segments(self, draft: Draft) -> list[Segment]:
        walls = _walls(draft)
        points = [_snapped(point, walls, self.snap) for point in self.points]
        return [Segment.between(*ends) for ends in pairwise(points) if ends[0] != ends[1]]

    def run(self, draft: Draft) -> Result:
        return {"walls": [_draw(draft, segment, self.kind).id for segment in self.segments(draft)]}


class AddRoom(Command):
    """Floor between two corner cells, with a wall wherever it doesn't meet rock or an existing wall."""

    type: Literal["add_room"] = "add_room"
    cells: tuple[CellName, CellName]

    def run(self, draft: Draft) -> None:
        scene = viewed_scene(draft)
        cells = frozenset(rectangle(*(check_on_board(scene, cell).cell for cell in self.cells)))
        terrain = draft.state.get(Terrain, scene.id)
        draft.put(terrain := replace(terrain, rock=terrain.rock - cells))
        sides = outline(cells)
        for standing in [*outline(terrain.rock), *(wall.segment for wall in _walls(draft))]:
            sides = [rest for side in sides for rest in without(side, standing)]
        for side in sides:
            _draw(draft, side, WallKind.WALL)


class MoveWall(Command):
    """Drags the joint at `start` with every wall that ends there, or else the whole wall under it."""

    type: Literal["move_wall"] = "move_wall"
    start: Spot
    end: Spot
    snap: bool = False

    def moved(self, draft: Draft) -> list[Wall]:
        walls = _walls(draft)
        grabbed = wall_at(draft, self.start)
        joint = min(grabbed.segment.ends, key=lambda end: dist(end, self.start))
        if dist(joint, self.start) <= min(GRAB_DISTANCE, grabbed.segment.length / 3):
            target = _snapped(self.end, [wall for wall in walls if joint not in wall.segment.ends], self.snap)
            return [
                replace(
                    wall,
                    segment=Segment.between(*(target if end == joint else end for end in wall.segment.ends)),
                )
                for wall in walls
                if joint in wall.segment.ends
            ]
        carried = Point(joint.x + self.end.x - self.start.x, joint.y + self.end.y - self.start.y)
        target = _snapped(carried, [wall for wall in walls if wall is not grabbed], self.snap)
        ends = (Point(x + target.x - joint.x, y + target.y - joint.y) for x, y in grabbed.segment.ends)
        return [replace(grabbed, segment=Segment.between(*ends))]

    def run(self, draft: Draft) -> None:
        moved = self.moved(draft)
        draft.put(*moved)
        draft.remove(*(wall for wall in moved if not wall.segment.length))
        check_walls(wall.segment for wall in _walls(draft))


class EditWall(Command):
    type: Literal["edit_wall"] = "edit_wall"
    wall: Reference
    kind: WallKind | None = None
    locked: bool | None = None

    def run(self, draft: Draft) -> None:
        wall = self.applied_to(draft.state.get(Wall, self.wall), "kind", "locked")
        is_kept = self.kind is None
        stays_open = wall.open and wall.kind is WallKind.DOOR and not wall.locked
        draft.put(
            replace(wall, open=stays_open, guessed=wall.guessed and is_kept, is_object=wall.is_object and is_kept)
        )


class SettlePortals(Command):
    """Says what the open portals of an imported map were: windows, or open doors."""

    type: Literal["settle_portals"] = "settle_portals"
    kind: Literal["door", "window"]

    def run(self, draft: Draft) -> None:
        kind = WallKind(self.kind)
        draft.put(
            *(replace(w, kind=kind, open=kind is WallKind.DOOR, guessed=False) for w in _walls(draft) if w.guessed)
        )


class SettleObjects(Command):
    """Says what the objects of an imported map are: walls, low walls, or no obstacle at all."""

    type: Literal["settle_objects"] = "settle_objects"
    kind: Literal["wall", "low", "none"]

    def run(self, draft: Draft) -> None:
        objects = [wall for wall in _walls(draft) if wall.is_object]
        if self.kind == "none":
            draft.remove(*objects)
        else:
            draft.put(*(replace(wall, kind=WallKind(self.kind), is_object=False) for wall in objects))


class EraseWalls(Command):
    """Every wall that the stroke crosses, or the one under a single point."""

    type: Literal["erase_walls"] = "erase_walls"
    points: Stroke

    def erased(self, draft: Draft) -> list[Wall]:
        walls = _walls(draft)
        if walls and len(self.points) > 1:
            lines = shapely.linestrings([wall.segment.ends for wall in walls])
            hits = shapely.intersects(lines, shapely.LineString(self.points))
            if crossed := [wall for wall, hit in zip(walls, hits.tolist(), strict=True) if hit]:
                return crossed
        return [wall_at(draft, self.points[-1], self.points)]

    def run(self, draft: Draft) -> None:
        draft.remove(*self.erased(draft))


class RemoveWall(Command):
    type: Literal["remove_wall"] = "remove_wall"
    wall: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Wall, self.wall))


class PaintGround(Command, CellSelection):
    type: Literal["paint_ground"] = "paint_ground"
    ground: Literal["rock", "floor", "difficult"]

    def run(self, draft: Draft) -> None:
        terrain, cells = draft.state.get(Terrain, viewed_scene(draft).id), self.selected(draft)
        nothing: frozenset[Cell] = frozenset()
        rock = terrain.rock - cells | (cells if self.ground == "rock" else nothing)
        difficult = terrain.difficult - cells | (cells if self.ground == "difficult" else nothing)
        draft.put(replace(terrain, rock=rock, difficult=difficult))


class PaintHeight(Command, CellSelection):
    """Whoever stands there goes up or down with the ground, unhurt."""

    type: Literal["paint_height"] = "paint_height"
    height: Height = Field(description="In cells. All ground starts at 0.")

    def run(self, draft: Draft) -> None:
        terrain, cells = draft.state.get(Terrain, viewed_scene(draft).id), self.selected(draft)
        painted = ((cell, self.height) for cell in cells if self.height)
        draft.put(replace(terrain, heights=without_cells(terrain.heights, cells).union(painted)))


def _walls(draft: Draft) -> list[Wall]:
    return list(draft.state.by_id(Wall, viewed_scene(draft).id).values())


def wall_at(draft: Draft, point: Point, stroke: Sequence[Point] = ()) -> Wall:
    gaps = ((dist(wall.segment.nearest(point), point), wall.id, wall) for wall in _walls(draft))
    gap, _, wall = min(gaps, default=(UNIT, "", None))
    if wall is None or gap > 1.5 * GRAB_DISTANCE:
        cells = (
            Point(x + dx, y + dy).cell
            for x, y in (point, *stroke)
            for dx, dy in product((-GRAB_DISTANCE, GRAB_DISTANCE), repeat=2)
        )
        is_rock = not draft.state.get(Terrain, viewed_scene(draft).id).rock.isdisjoint(cells)
        raise Refusal(Reason.NO_WALL_HERE, *([Refusal(Reason.ROCK_IS_GROUND)] if is_rock else []))
    return wall


def _snapped(point: Point, walls: list[Wall], to_grid: bool) -> Point:
    """A nearby wall end always attracts, since a hairline gap would leak sight."""
    joint = min((end for wall in walls for end in wall.segment.ends), key=lambda end: dist(end, point), default=None)
    if joint and dist(joint, point) <= (GRAB_DISTANCE if to_grid else GRAB_DISTANCE / 3):
        return joint
    return point.nearest_intersection if to_grid else point


def _draw(draft: Draft, segment: Segment, kind: WallKind) -> Wall:
    for wall in _walls(draft):
        rests = without(wall.segment, segment)
        if rests != [wall.segment]:
            draft.remove(wall)
            draft.put(*(replace(wall, id=draft.new_id(), segment=rest) for rest in rests))
    wall = Wall(id=draft.new_id(), scene=viewed_scene(draft).id, segment=segment, kind=kind)
    draft.put(wall)
    check_walls(wall.segment for wall in _walls(draft))
    return wall
