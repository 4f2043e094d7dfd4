"""Walls of the six kinds, and ways of making and joining segments."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from math import gcd, hypot
from typing import NamedTuple

from app.grid.cells import SIDES, UNIT, Box, Cell, Cells, Point


class WallKind(StrEnum):
    WALL = "wall"
    DOOR = "door"
    SECRET = "secret"
    WINDOW = "window"
    CURTAIN = "curtain"
    LOW = "low"


_SEEN_THROUGH = frozenset({WallKind.WINDOW, WallKind.LOW})
_WALKED_THROUGH = frozenset({WallKind.CURTAIN, WallKind.LOW})


class Segment(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int

    @classmethod
    def between(cls, one: Point, other: Point) -> "Segment":
        """Ends in a fixed order, so that the direction of drawing leaves no trace."""
        return cls(*min(one, other), *max(one, other))

    @property
    def ends(self) -> tuple[Point, Point]:
        return Point(self.x1, self.y1), Point(self.x2, self.y2)

    @property
    def middle(self) -> Point:
        return Point((self.x1 + self.x2) // 2, (self.y1 + self.y2) // 2)

    @property
    def box(self) -> Box:
        return Box(min(self.x1, self.x2), min(self.y1, self.y2), max(self.x1, self.x2), max(self.y1, self.y2))

    @property
    def length(self) -> float:
        return hypot(self.x2 - self.x1, self.y2 - self.y1)

    def along(self, point: Point) -> float:
        """Where the point falls on the segment's line: 0 at its first end, 1 at its second."""
        dx, dy = self.x2 - self.x1, self.y2 - self.y1
        return ((point.x - self.x1) * dx + (point.y - self.y1) * dy) / (dx * dx + dy * dy)

    def side(self, point: Point) -> float:
        """The signed distance from the segment's line."""
        dx, dy = self.x2 - self.x1, self.y2 - self.y1
        return (dx * (point.y - self.y1) - dy * (point.x - self.x1)) / self.length

    def nearest(self, point: Point) -> Point:
        share = min(1.0, max(0.0, self.along(point)))
        return Point(round(self.x1 + share * (self.x2 - self.x1)), round(self.y1 + share * (self.y2 - self.y1)))


class Barrier(NamedTuple):
    """A wall as geometry sees it. Only a door has an id and can be open."""

    segment: Segment
    kind: WallKind = WallKind.WALL
    open: bool = False
    id: str = ""

    @property
    def stops_sight(self) -> bool:
        return not self.open and self.kind not in _SEEN_THROUGH

    @property
    def stops_movement(self) -> bool:
        return not self.open and self.kind not in _WALKED_THROUGH


def edge(cell: Cell, side: tuple[int, int]) -> Segment:
    """The cell's edge towards one of `SIDES`."""
    x = (cell.column + (side[0] > 0)) * UNIT
    y = (cell.row + (side[1] > 0)) * UNIT
    return Segment(x, y, x + UNIT * abs(side[1]), y + UNIT * abs(side[0]))


def outline(cells: Cells) -> list[Segment]:
    """
    >>> len(outline(frozenset({Cell(0, 0), Cell(1, 0)})))
    4
    """
    return merged(
        edge(cell, side) for cell in cells for side in SIDES if (cell[0] + side[0], cell[1] + side[1]) not in cells
    )


def merged(segments: Iterable[Segment]) -> list[Segment]:
    """Joins segments that lie on one line and touch, in an order that depends on nothing else."""
    lines: defaultdict[tuple[int, int, int], list[tuple[int, int, int, int]]] = defaultdict(list)
    for segment in segments:
        x1, y1, x2, y2 = segment
        # Most walls are level or upright, and every move joins hundreds of their marks.
        if y1 == y2 and x1 < x2:
            lines[1, 0, y1].append(segment)
        elif x1 == x2 and y1 < y2:
            lines[0, 1, -x1].append(segment)
        elif step := gcd(x2 - x1, y2 - y1):
            if (x2, y2) < (x1, y1):
                x1, y1, x2, y2 = x2, y2, x1, y1
            dx, dy = (x2 - x1) // step, (y2 - y1) // step
            lines[dx, dy, dx * y1 - dy * x1].append((x1, y1, x2, y2))
    joined: list[Segment] = []
    for line in lines.values():
        line.sort()
        left, top, right, bottom = line[0]
        for x1, y1, x2, y2 in line:
            if x1 > right if left < right else y1 > bottom:
                joined.append(Segment(left, top, right, bottom))
                left, top, right, bottom = x1, y1, x2, y2
            elif x2 > right if left < right else y2 > bottom:
                right, bottom = x2, y2
        joined.append(Segment(left, top, right, bottom))
    return sorted(joined)


def without(segment: Segment, cut: Segment) -> list[Segment]:
    """What is left of a segment once another, if it lies along it, is taken out.

    >>> without(Segment(0, 0, 900, 0), Segment(300, 0, 600, 0))
    [Segment(x1=0, y1=0, x2=300, y2=0), Segment(x1=600, y1=0, x2=900, y2=0)]
    """
    near, far = sorted(cut.ends, key=segment.along)
    start, end = segment.ends
    lies_along = all(abs(segment.side(point)) <= UNIT / 16 for point in (near, far))
    if not lies_along or segment.along(far) <= 0 or segment.along(near) >= 1:
        return [segment]
    rests = [(start, near)] * (segment.along(near) > 0) + [(far, end)] * (segment.along(far) < 1)
    return [Segment.between(*ends) for ends in rests]


def ties_to_edge(segments: Iterable[Segment], inner: Box, board: Box) -> list[Segment]:
    """Walls straight out to the board's edge, from those that reach the edge of a smaller map lying on it.

    Without them, sight and steps would pass through the margin from one room to the next.

    >>> ties_to_edge([Segment(500, 100, 500, 600)], Box(0, 100, 900, 900), Box(0, 0, 900, 900))
    [Segment(x1=500, y1=0, x2=500, y2=100)]
    """
    return merged(
        Segment.between(end, outside)
        for segment in segments
        for end in segment.ends
        if board.holds(end)
        for is_at_edge, outside in (
            (end.x <= inner.left, Point(board.left, end.y)),
            (end.x >= inner.right, Point(board.right, end.y)),
            (end.y <= inner.top, Point(end.x, board.top)),
            (end.y >= inner.bottom, Point(end.x, board.bottom)),
        )
        if is_at_edge
    )


def merged_barriers(barriers: Iterable[Barrier]) -> list[Barrier]:
    """`merged`, kind by kind. Doors stay as they are."""
    doors: set[Barrier] = set()
    by_kind: defaultdict[WallKind, list[Segment]] = defaultdict(list)
    for barrier in barriers:
        if barrier.id:
            doors.add(barrier)
        else:
            by_kind[barrier.kind].append(barrier.segment)
    walls = (Barrier(segment, kind) for kind, segments in by_kind.items() for segment in merged(segments))
    return sorted([*doors, *walls])


def disguised(barriers: Iterable[Barrier]) -> list[Barrier]:
    """Walls as players may see them: a secret door is part of the wall that it stands in."""
    return merged_barriers(without_secret_doors(barriers))


def without_secret_doors(barriers: Iterable[Barrier]) -> list[Barrier]:
    """As `disguised`, but not yet merged."""
    barriers = list(barriers)
    walls = {barrier.segment: barrier for barrier in barriers if barrier.kind is WallKind.WALL}
    secrets = sorted(barrier.segment for barrier in barriers if barrier.kind is WallKind.SECRET)
    at_joints: dict[tuple[int, ...], set[Segment]] = {joint: set() for secret in secrets for joint in secret.ends}

    def note(wall: Segment) -> None:
        for end in (wall[:2], wall[2:]):
            if end in at_joints:
                at_joints[end].add(wall)

    for wall in walls:
        note(wall)
    for secret in secrets:
        for joint in secret.ends:
            secret = _absorb_wall_at(joint, secret, sorted(filter(walls.__contains__, at_joints[joint])), walls)
        walls[secret] = Barrier(secret)
        note(secret)
    others = (barrier for barrier in barriers if barrier.kind not in (WallKind.WALL, WallKind.SECRET))
    return [*others, *walls.values()]


def _absorb_wall_at(joint: Point, secret: Segment, joined: list[Segment], walls: dict[Segment, Barrier]) -> Segment:
    # In a slanted wall, rounding leaves the door's ends a unit off the line, which `merged` would keep.
    far = next(end for end in secret.ends if end != joint)
    for wall in joined:
        beyond = next(end for end in wall.ends if end != joint)
        whole = Segment.between(far, beyond)
        if far != beyond and abs(whole.side(joint)) <= 1.5 and 0 < whole.along(joint) < 1:
            del walls[wall]
            return whole
    return secret
