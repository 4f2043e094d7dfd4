"""Closing the hairline gaps that map makers leave between walls, through which sight would leak."""

from collections import Counter
from math import dist
from typing import TYPE_CHECKING

from app.game.board.blueprint import WallPlan
from app.game.board.entities import PictureFrame
from app.grid.cells import UNIT, Box, Point
from app.grid.late_import import LateImport
from app.grid.walls import Segment, WallKind, ties_to_edge

if TYPE_CHECKING:
    import shapely
else:
    shapely = LateImport("shapely")

HAIRLINE = UNIT // 10


def close_gaps(walls: list[WallPlan], columns: int, rows: int) -> tuple[list[WallPlan], int]:
    """Moves each loose end onto what it nearly touches; a wall's end moves before a door's. Adds no wall."""
    if not walls:
        return walls, 0
    ends = [list(wall.segment.ends) for wall in walls]
    uses = Counter(end for pair in ends for end in pair)
    tree = shapely.STRtree(shapely.linestrings([wall.segment.ends for wall in walls]))
    closed = 0
    for index in sorted(range(len(walls)), key=lambda index: walls[index].kind is not WallKind.WALL):
        for which, end in enumerate(ends[index]):
            if uses[end] > 1:
                continue
            far = ends[index][1 - which]
            near = tree.query(shapely.Point(end), predicate="dwithin", distance=HAIRLINE).tolist()
            others = [Segment(*ends[other][0], *ends[other][1]) for other in sorted(near) if other != index]
            # A short wall's neighbour is within reach of both its ends.
            target = _meeting(end, far, [other for other in others if far not in other.ends])
            target = target or _on_edge(end, columns, rows)
            if target not in (end, far):
                ends[index][which] = target
                uses[target] += 1
                closed += 1
    return [wall._replace(segment=Segment.between(*pair)) for wall, pair in zip(walls, ends, strict=True)], closed


def ties_across_margin(walls: list[WallPlan], frame: PictureFrame, columns: int, rows: int) -> list[WallPlan]:
    """Walls that reach the edge of a picture go on to the edge of the board, if that is further."""
    left, top, across, down = frame
    drawn = Box(*Point.from_cells(left, top), *Point.from_cells(left + across, top + down))
    board = Box(0, 0, columns * UNIT, rows * UNIT)
    if drawn == board:
        return []
    return list(map(WallPlan, ties_to_edge([wall.segment for wall in walls], drawn.grown(-HAIRLINE), board)))


def _meeting(end: Point, far: Point, others: list[Segment]) -> Point | None:
    if not others:
        return None
    joint = min((joint for other in others for joint in other.ends), key=lambda joint: dist(joint, end))
    if dist(joint, end) <= HAIRLINE:
        return joint
    wall = min(others, key=lambda other: abs(other.side(end)))
    if wall.side(end) * wall.side(far) <= 0:
        return end
    x, y = wall.nearest(end)
    # The nearest whole point may fall short of a slanted wall; one beside it will not.
    around = (Point(x + dx, y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1))
    return next((point for point in around if wall.side(point) * wall.side(far) <= 0), end)


def _on_edge(end: Point, columns: int, rows: int) -> Point:
    def pulled(value: int, cells: int) -> int:
        return 0 if 0 < value <= HAIRLINE else cells * UNIT if 0 < cells * UNIT - value <= HAIRLINE else value

    return Point(pulled(end.x, columns), pulled(end.y, rows))
